"""A tournament as CSV, XLSX and HTML. Names stay text in all of them."""
