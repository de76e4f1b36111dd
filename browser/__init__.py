"""Builds the table page as a static site that scores inside the browser. Not in the wheel."""
