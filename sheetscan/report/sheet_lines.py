"""A sheet as one line of a spreadsheet. docs/reference.md describes the columns."""

from dataclasses import dataclass

from sheetscan.report.csv_file import Cell
from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.scoring import row_crosses
from sheetscan.rules.sheet import Sheet

COLUMNS = (
    *("file", "page", "sheet", "photo_time", "player", "variant", "status"),
    *(*COLOURS, "bonus", "penalties", "total", "total_as_marked"),
    *(*(f"{row}_crosses" for row in COLOURS), "locks"),
    *("findings", "messages", "doubtful", "marked"),
)


@dataclass(frozen=True)
class SheetPlace:
    """What the paper itself does not say."""

    file: str | None
    page: int | None
    sheet: int
    photo_time: str | None
    player: str | None


def sheet_line(sheet: Sheet, place: SheetPlace) -> dict[str, Cell]:
    """By the names of COLUMNS, in their order."""
    rules, counted = sheet.rules, sheet.verdict.counted
    return {
        **vars(place),
        "variant": sheet.variant,
        "status": sheet.status,
        **sheet.score.to_dict(),
        "total_as_marked": sheet.total_as_marked,
        **{f"{row.id}_crosses": row_crosses(rules, row, counted) for row in rules.rows},
        "locks": sum(row.lock in counted for row in rules.rows),
        "findings": " ".join(each.code for each in sheet.findings),
        "messages": " ".join(each.text() for each in sheet.findings),
        "doubtful": " ".join(sheet.doubtful),
        "marked": " ".join(sheet.marked),
    }
