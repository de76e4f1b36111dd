"""Says what ink lies on a sheet, as probabilities. Nothing is decided here."""
