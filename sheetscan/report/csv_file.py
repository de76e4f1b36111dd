"""CSV that a spreadsheet opens as it is meant: accents intact, and no text run as a formula."""

import csv
import io
import re
from collections.abc import Iterable

from sheetscan.errors import UsageError
from sheetscan.report.words import printable

Cell = str | int | float | None

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t"}
_FORMULA = re.compile(r"""(^|[,;|])(?=[\s"]*[-=+@])""")
"""Also inside a text, where a spreadsheet that expects another separator would start a cell."""


def csv_separator(text: str) -> str:
    separator = _SEPARATORS.get(text.lower(), text)
    if separator not in (",", ";", "\t", "|"):
        raise UsageError(f"--csv-separator takes comma, semicolon, tab or |, not {text!r}.")
    return separator


def csv_bytes(rows: Iterable[Iterable[Cell]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_as_data, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_data(cell: Cell) -> Cell:
    return _FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
