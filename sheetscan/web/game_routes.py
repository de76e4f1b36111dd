"""Scoring at the table. The page holds the game; the server keeps nothing."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, FiniteFloat

from sheetscan.batch.job import Job
from sheetscan.errors import UsageError
from sheetscan.inputs import limits
from sheetscan.report.straighten import straighten
from sheetscan.rules.corrections import accepted, corrected
from sheetscan.rules.findings import Finding
from sheetscan.rules.record import from_record, to_record
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.table import at_one_table
from sheetscan.rules.variants import find_variant
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.web.api_routes import options_of, read_upload
from sheetscan.web.page_data import picture_view, sheet_view
from sheetscan.web.uploads import Upload, UploadQueue

_Number = Annotated[int, Field(ge=-999, le=999)]


class Reading(BaseModel):
    """What `to_record` made, back from the page."""

    variant: str
    numbers: list[list[int]]
    letter: str | None
    template: str
    corners: list[tuple[FiniteFloat, FiniteFloat]]
    marked: list[str]
    doubtful: list[str]
    written: dict[str, _Number | None] | None
    findings: list[Finding]
    label: str | None


class GameSheet(BaseModel):
    name: str = Field(max_length=100)
    reading: Reading
    answers: dict[str, bool] = Field(default_factory=dict)
    accepted: bool = False


class Game(BaseModel):
    sheets: list[GameSheet] = Field(max_length=limits.SHEETS_PER_PICTURE)
    lock_after: int | None = None
    complete: bool = True


def _read(upload: Upload) -> dict[str, Any]:
    found: list[dict[str, Any]] = []

    def keep(page: Page, sheets: list[Sheet], _: Options) -> dict[str, bytes]:
        for sheet in sheets[: limits.SHEETS_PER_PICTURE - len(found)]:
            found.append(
                {"reading": to_record(sheet), "picture": picture_view(straighten(page, sheet))}
            )
        return {}

    pages = read_upload(upload, Job(options_of(upload), (keep,)))
    if not found and pages[0].error:
        raise pages[0].error
    return {"photo": upload.digest, "sheets": found}


def _sheets(game: Game) -> Iterator[Sheet]:
    for entry in game.sheets:
        rules, reading = find_variant(entry.reading.variant), entry.reading
        if list(map(sorted, reading.numbers)) != list(map(sorted, rules.numbers)):
            raise UsageError(f"These are not the numbers of a {rules.name} sheet.")
        sheet = from_record(reading.model_dump(), game.lock_after)
        if not set(sheet.written or {}) <= set(sheet.score.to_dict()):
            raise UsageError("A written total has an unknown name.")
        mark = [box for box, crossed in entry.answers.items() if crossed]
        sheet = corrected(sheet, mark, entry.answers.keys() - mark)
        yield accepted(sheet) if entry.accepted else sheet


def _judge(game: Game) -> dict[str, Any]:
    sheets, names = list(_sheets(game)), [entry.name for entry in game.sheets]
    if len(sheets) > 1:
        sheets = at_one_table(sheets, names, game.complete)
    best = max((sheet.score.total for sheet in sheets), default=0)
    return {
        "sheets": [sheet_view(sheet) for sheet in sheets],
        "winners": [n for n, sheet in zip(names, sheets, strict=True) if sheet.score.total == best],
        "best": best,
        "provisional": any(sheet.status == "review" for sheet in sheets),
    }


def game_routes(queue: UploadQueue) -> APIRouter:
    router = APIRouter()

    @router.post("/page/read")
    async def read(request: Request) -> dict[str, Any]:
        return await queue.handle(request, _read)

    router.post("/page/game")(_judge)
    return router
