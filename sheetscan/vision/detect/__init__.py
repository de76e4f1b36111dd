"""Finds each sheet by its printed grid, and tells its variant and layout."""
