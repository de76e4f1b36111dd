"""Wording that the terminal, the overlay and the pages share."""

import re

from sheetscan.rules.findings import REVIEW_CODES, Finding
from sheetscan.rules.sheet import Sheet

_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

STATUS_WORDS = {"ok": "OK", "illegal": "ILLEGAL MARKS", "review": "NEEDS REVIEW"}


def printable(text: str) -> str:
    """A user's text without control characters, or bytes that are not UTF-8."""
    return re.sub(_UNPRINTABLE, "\N{REPLACEMENT CHARACTER}", text)


def variant_title(sheet: Sheet) -> str:
    return sheet.rules.name + (f", sheet {sheet.letter}" if sheet.letter else "")


def illegal_boxes(sheet: Sheet) -> set[str]:
    return {box for f in sheet.findings if f.severity == "error" for box in f.boxes}


def finding_label(sheet: Sheet, finding: Finding) -> str:
    """While a sheet is in review, a broken rule may be a misreading, and is worded as one."""
    if finding.code in REVIEW_CODES and not sheet.accepted:
        return "Check"
    if finding.severity == "error":
        return "If read right" if sheet.status == "review" else "Illegal"
    return finding.severity.capitalize()
