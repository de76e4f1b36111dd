"""Score a paper Qwixx sheet from a photo. The names in `__all__` are the whole public API."""

import os
from typing import TYPE_CHECKING

from sheetscan.api.calls import check_table, combine, learn_template, scan, scan_pages
from sheetscan.api.scanned import ScannedPage, ScannedSheet
from sheetscan.errors import SheetscanError
from sheetscan.rules.checks import check
from sheetscan.rules.findings import Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.verdict import Score, Verdict

if TYPE_CHECKING:
    from sheetscan.tournament.service.public import StoredEvent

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
    "combine",
    "learn_template",
    "open_event",
    "scan",
    "scan_pages",
]


def open_event(folder: str | os.PathLike[str]) -> "StoredEvent":
    """A tournament as its log has it. No photo is read, and nothing is written."""
    from sheetscan.tournament.service.public import stored_event

    return stored_event(folder)
