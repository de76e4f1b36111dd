"""Score a paper Qwixx sheet from a photo. The names in `__all__` are the whole public API."""

from sheetscan.api.calls import check_table, learn_template, scan, scan_pages
from sheetscan.api.scanned import ScannedPage, ScannedSheet
from sheetscan.errors import SheetscanError
from sheetscan.rules.checks import check
from sheetscan.rules.findings import Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.verdict import Score, Verdict

__version__ = "0.2.0"

__all__ = [
    "Finding",
    "ScannedPage",
    "ScannedSheet",
    "Score",
    "Sheet",
    "SheetscanError",
    "Verdict",
    "__version__",
    "check",
    "check_table",
    "learn_template",
    "scan",
    "scan_pages",
]
