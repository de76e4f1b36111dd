"""Wording that the terminal, the overlay and the pages share."""

import re

from sheetscan.report.result import PageResult
from sheetscan.rules.findings import REVIEW_CODES, Finding
from sheetscan.rules.sheet import Sheet

_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

STATUS_WORDS = {"ok": "OK", "illegal": "ILLEGAL MARKS", "review": "NEEDS REVIEW"}


def printable(text: str) -> str:
    """A user's text without control characters, or bytes that are not UTF-8."""
    return re.sub(_UNPRINTABLE, "\N{REPLACEMENT CHARACTER}", text)


def points_text(points: int) -> str:
    return f"{points} point{'s' * (abs(points) != 1)}"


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


def reading_key(sheet: Sheet, answer: str) -> str:
    """A reading is named by its key, or by the letter that the terminal shows."""
    keys = {chr(ord("A") + n): reading.key for n, reading in enumerate(sheet.readings)}
    return keys.get(answer.upper(), answer)


def reading_lines(sheet: Sheet) -> list[str]:
    return [
        f"Reading {chr(ord('A') + n)}: {points_text(sheet.total_of(reading))} if {reading.text()}."
        for n, reading in enumerate(sheet.readings)
    ]


def unread_lines(result: PageResult) -> list[str]:
    """Where each thing lies that looks like a sheet, and what to do about it."""
    lines = []
    for corners in result.unread:
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        lines.append(
            f"Something {_place(x, y, result.size)} looks like a sheet, and could not be read. "
            "If it is one, photograph it on its own."
        )
    return lines


def _place(x: float, y: float, size: tuple[int, int] | None) -> str:
    if size is None:
        return f"at pixel {x:.0f}, {y:.0f}"
    across = ("left", "", "right")[min(max(int(3 * x / size[0]), 0), 2)]
    down = ("top", "", "bottom")[min(max(int(3 * y / size[1]), 0), 2)]
    return f"at the {' '.join(filter(None, (down, across)))}" if down or across else "in the middle"
