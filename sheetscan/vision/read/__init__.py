"""Says what is printed and what ink lies on a sheet, as probabilities. Nothing is decided here."""
