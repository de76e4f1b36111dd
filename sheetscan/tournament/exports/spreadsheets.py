"""CSV and XLSX."""

import io
import re
from collections.abc import Mapping

from sheetscan.report.csv_file import Cell, csv_bytes
from sheetscan.report.words import printable
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports import tables
from sheetscan.tournament.exports.tables import Table
from sheetscan.tournament.ledger.text import translated
from sheetscan.tournament.ranking.season import Season

_NOT_XML = re.compile("[\ufffe\uffff]")
_WIDEST = 90


def standings_csv(event: Event, separator: str) -> bytes:
    return _csv(tables.standings_table(event), bool(event.provisional), separator)


def season_csv(season: Season, separator: str) -> bytes:
    return _csv(tables.season_table(season), season.provisional, separator)


def _csv(table: Table, provisional: bool, separator: str) -> bytes:
    """A spreadsheet that expects semicolons also expects decimal commas."""

    def local(cell: Cell) -> Cell:
        return str(cell).replace(".", ",") if isinstance(cell, float) and separator == ";" else cell

    header, *rows = table
    rows = [[*map(local, row), "yes" if provisional else "no"] for row in rows]
    return csv_bytes([[*header, "provisional"], *rows], separator)


def event_xlsx(event: Event) -> bytes:
    sheets = {
        "Standings": tables.standings_table(event),
        "Games": tables.games_table(event),
        "Findings": tables.findings_table(event),
        "Decisions": tables.decisions_table(event),
    }
    return _xlsx(sheets, tables.headline(event) if event.provisional or event.closed else "")


def season_xlsx(season: Season) -> bytes:
    return _xlsx({"Season": tables.season_table(season)}, " ".join(season.notes))


def _xlsx(sheets: Mapping[str, Table], note: str) -> bytes:
    """The note stands beside the first sheet's header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    def put(row: int, column: int, value: Cell) -> None:
        cell = sheet.cell(row, column)
        if isinstance(value, str):  # openpyxl would take "=1+1" for a formula
            cell.value, cell.data_type = _NOT_XML.sub("\ufffd", printable(value)), "s"
        else:
            cell.value = value

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for column, values in enumerate(zip(*translated(table, "en"), strict=True), 1):
            for row, value in enumerate(values, 1):
                put(row, column, value)
            widest = max(len(str(value or "")) for value in values)
            sheet.column_dimensions[sheet.cell(1, column).column_letter].width = min(
                widest + 3, _WIDEST
            )
        if note and len(book.worksheets) == 1:
            put(1, len(table[0]) + 2, str(note))
        for cell in sheet[1]:
            cell.font = Font(bold=True)
        sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()
