"""The project's own printable sheets."""
