"""CSV and XLSX."""

import csv
import io
import re

from sheetscan.errors import UsageError
from sheetscan.report.words import printable
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports.tables import (
    Cell,
    decisions_table,
    findings_table,
    games_table,
    headline,
    standings_table,
)

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_XML = re.compile("[\ufffe\uffff]")
_WIDEST = 90
_SHEETS = {
    "Standings": standings_table,
    "Games": games_table,
    "Findings": findings_table,
    "Decisions": decisions_table,
}


def csv_separator(text: str) -> str:
    separator = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}.get(text.lower(), text)
    if separator not in (",", ";", "\t", "|"):
        raise UsageError(f"--csv-separator takes comma, semicolon, tab or |, not {text!r}.")
    return separator


def to_csv(event: Event, separator: str = ",") -> bytes:
    """The standings. An apostrophe keeps a spreadsheet from running a name as a formula."""

    def safe(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell

    text = io.StringIO()
    header, *rows = standings_table(event)
    writer = csv.writer(text, delimiter=separator)
    writer.writerow([*header, "provisional"])
    writer.writerows([*map(safe, row), "yes" if event.provisional else "no"] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(event: Event) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, make in _SHEETS.items():
        sheet, table = book.create_sheet(name), make(event)
        for column, values in enumerate(zip(*table, strict=True), 1):
            for row, value in enumerate(values, 1):
                cell = sheet.cell(row, column)
                if isinstance(value, str):  # openpyxl would take "=1+1" for a formula
                    cell.value, cell.data_type = _NOT_XML.sub("\ufffd", printable(value)), "s"
                else:
                    cell.value = value
            widest = max(len(str(value or "")) for value in values)
            sheet.column_dimensions[cell.column_letter].width = min(widest + 3, _WIDEST)
        if name == "Standings" and (event.provisional or event.closed):
            sheet.cell(1, len(table[0]) + 2, headline(event))
        for cell in sheet[1]:
            cell.font = Font(bold=True)
        sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()
