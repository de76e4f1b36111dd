"""Rosters, names, and who is present."""
