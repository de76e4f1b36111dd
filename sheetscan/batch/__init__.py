"""Scores many files, so that no single one can stop the rest."""
