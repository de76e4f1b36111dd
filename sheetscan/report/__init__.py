"""Presents finished results. Nothing here decides a mark or adds up a score."""
