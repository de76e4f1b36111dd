"""CSV and XLSX."""

import csv
import io

from sheetscan.errors import UsageError
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports.tables import (
    Cell,
    findings_table,
    games_table,
    headline,
    standings_table,
)

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        tables = {"Standings": standings_table, "Games": games_table, "Findings": findings_table}
        for name, make in tables.items():
            sheet, table = book.add_worksheet(name), make(event)
            for row, cells in enumerate(table):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, cell, None if row else bold)
                    elif cell is not None:
                        sheet.write_number(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
            if name == "Standings" and event.provisional:
                sheet.write_string(0, len(table[0]) + 1, headline(event), bold)
    return file.getvalue()
