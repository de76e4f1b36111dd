"""A tournament's pages. Each request opens the same service that the command line uses."""

from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from sheetscan.errors import UsageError
from sheetscan.inputs.folders import extension_for
from sheetscan.report.words import printable
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.event import entry_dict
from sheetscan.tournament.exports.html import to_html
from sheetscan.tournament.exports.spreadsheets import csv_separator, to_csv, to_xlsx
from sheetscan.tournament.exports.tables import headline, standings_table
from sheetscan.tournament.paths import Place
from sheetscan.tournament.pictures import straightened
from sheetscan.tournament.service import Service
from sheetscan.tournament.sync import job_for
from sheetscan.web.api_routes import read_upload
from sheetscan.web.guard import require_organiser
from sheetscan.web.page_data import picture_view, sheet_view
from sheetscan.web.uploads import Upload, UploadQueue

_MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Decision(BaseModel):
    action: Literal["mark", "clear", "accept", "void", "assign", "variant"]
    box: str = ""
    player: str | None = None
    round: int | None = Field(None, ge=1, le=999)
    table: int | None = Field(None, ge=1, le=9999)
    variant: str = ""
    letter: str | None = None


class Attendance(BaseModel):
    action: Literal["join", "withdraw", "absent"]
    player: str
    round: int = Field(ge=1, le=999)


def _entry_view(entry: Entry) -> dict[str, Any]:
    about = {"file": printable(entry.source), "title": entry.title}
    return entry_dict(entry) | about | {"sheet": sheet_view(entry.sheet)}


def _submit(folder: Path, upload: Upload) -> dict[str, Any]:
    with Service(folder) as service:
        place = Place(upload.number("round"), upload.number("table"), upload.text("player"))
        place, settings = service.known_place(place), service.settings()
        pages = read_upload(upload, job_for(settings, settings.variant_of(place.round)))
        if pages[0].error and not any(page.sheets for page in pages):
            raise pages[0].error
        digest = upload.digest
        service.submit(upload.photo, digest, extension_for(upload.photo) or ".jpg", place, pages)
        return {"sheets": [_entry_view(e) for e in service.event().entries if e.digest == digest]}


def player_routes(folder: Path, queue: UploadQueue) -> APIRouter:
    router = APIRouter(prefix="/page")

    @router.post("/upload")
    async def upload(request: Request) -> dict[str, Any]:
        return await queue.handle(request, lambda photo: _submit(folder, photo))

    @router.get("/standings")
    def standings() -> dict[str, Any]:
        with Service(folder) as service:
            event = service.event()
        return {
            "headline": headline(event),
            "provisional": bool(event.provisional),
            "table": standings_table(event),
            "players": event.players,
            "waiting": len(event.waiting),
        }

    @router.get("/sheets/{number}/picture")
    def picture(number: int) -> dict[str, Any] | None:
        with Service(folder) as service:
            flat = straightened(service, service.entry(number))
        return picture_view(flat) if flat else None

    return router


def organiser_routes(folder: Path) -> APIRouter:
    router = APIRouter(prefix="/page", dependencies=[Depends(require_organiser)])

    @router.get("/review")
    def review() -> dict[str, Any]:
        with Service(folder) as service:
            event = service.event()
        return {
            "waiting": [entry.id for entry in event.waiting],
            "sheets": [
                {"id": e.id, "title": e.title, "state": e.state, "total": e.sheet.score.total}
                for e in event.listed
            ],
            "missing": event.missing,
            "problems": [printable(problem.message) for problem in event.problems],
        }

    @router.get("/sheets/{number}")
    def sheet(number: int) -> dict[str, Any]:
        with Service(folder) as service:
            return _entry_view(service.entry(number))

    @router.post("/sheets/{number}")
    def decide(number: int, decision: Decision) -> None:
        with Service(folder) as service:
            match decision.action:
                case "mark":
                    service.set_boxes(number, mark=[decision.box])
                case "clear":
                    service.set_boxes(number, clear=[decision.box])
                case "accept":
                    service.accept(number)
                case "void":
                    service.void(number)
                case "assign":
                    service.assign(number, Place(decision.round, decision.table, decision.player))
                case "variant":
                    service.set_variant(number, decision.variant, decision.letter)

    @router.post("/attendance")
    def attendance(change: Attendance) -> None:
        with Service(folder) as service:
            service.set_attendance(change.action, change.player, change.round)

    @router.post("/undo")
    def undo() -> dict[str, Any]:
        with Service(folder) as service:
            edit = service.undo()
        return {"sheet": edit.sheet, "undone": str(edit)}

    @router.get("/export/{kind}")
    def export(kind: str, separator: str = ",") -> Response:
        if kind not in _MEDIA_TYPES:
            raise UsageError("The exports are csv, xlsx and html.")
        with Service(folder) as service:
            event = service.event()
            if kind == "html":
                content = to_html(service, event)
            else:
                content = (
                    to_xlsx(event) if kind == "xlsx" else to_csv(event, csv_separator(separator))
                )
        saved_as = {"Content-Disposition": f'attachment; filename="standings.{kind}"'}
        return Response(content, headers=saved_as, media_type=_MEDIA_TYPES[kind])

    return router
