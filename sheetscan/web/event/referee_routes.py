"""The referee's decisions."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from sheetscan.tournament.exports.pictures import photo_jpeg
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.base import ConflictError
from sheetscan.web.event.player_routes import Owners, jpeg_response
from sheetscan.web.event.served import Served, outcome, undone
from sheetscan.web.event.views import organiser_view, version_of


class Ruling(BaseModel):
    action: Literal[
        "mark", "clear", "choose", "variant", "total", "stand",
        "uphold", "accept", "void", "restore", "keep",
        "take", "decline", "confirm", "merge", "split",
    ]  # fmt: skip
    version: str | None = None
    """Of the sheet as the referee saw it."""
    boxes: list[str] = []
    key: str = ""
    """Of a reading or a variant."""
    letter: str | None = None
    points: int = 0
    other: int = 0
    """A sheet to merge or to split off."""


class Entering(BaseModel):
    player: str
    round: int
    table: int | None = None
    points: int | None = None
    marked: list[str] = []
    variant: str | None = None
    letter: str | None = None


class Adjusting(BaseModel):
    player: str
    round: int
    points: int
    reason: str


class Dismissal(BaseModel):
    key: str


class Closing(BaseModel):
    force: bool = False


class Undoing(BaseModel):
    decisions: list[int] = []


def referee_routes(served: Served) -> APIRouter:
    router = APIRouter()

    @router.get("/review")
    def review(request: Request) -> Response:
        return served.polled(request, organiser_view)

    @router.post("/sheets/{number}")
    def rule(request: Request, number: int, ruling: Ruling) -> Response:
        with served.open(request) as service:
            with service.changing() as event:
                if ruling.version not in (None, version_of(event.result(number))):
                    raise ConflictError(
                        say("Sheet #{n} has changed meanwhile. Look at it again.", n=number)
                    )
                _apply(service, number, ruling)
            return outcome(request, service)

    @router.post("/assign")
    def assign(request: Request, owners: Owners) -> Response:
        with served.open(request) as service:
            service.papers.assign(owners.places)
            return outcome(request, service)

    @router.post("/confirm")
    def confirm(request: Request) -> Response:
        with served.open(request) as service:
            service.papers.confirm()
            return outcome(request, service)

    @router.post("/enter")
    def enter(request: Request, sheet: Entering) -> Response:
        place = Place(sheet.round, sheet.table, sheet.player)
        with served.open(request) as service:
            if sheet.points is None:
                service.referee.enter(place, sheet.marked, sheet.variant, sheet.letter)
            else:
                service.referee.enter_total(place, sheet.points)
            return outcome(request, service)

    @router.post("/adjust")
    def adjust(request: Request, change: Adjusting) -> Response:
        with served.open(request) as service:
            service.referee.adjust(change.player, change.round, change.points, change.reason)
            return outcome(request, service)

    @router.post("/dismiss")
    def dismiss(request: Request, dismissal: Dismissal) -> Response:
        with served.open(request) as service:
            service.referee.dismiss([dismissal.key])
            return outcome(request, service)

    @router.get("/problem")
    async def problem_photo(key: str) -> Response:
        def paint(service: Service) -> bytes | None:
            own = (problem for problem in service.event().problems if problem.key == key)
            return next(
                (photo_jpeg(service.folder / p.file, p.page, [p.corners]) for p in own), None
            )

        return jpeg_response(await served.painted(paint))

    @router.post("/close")
    def close(request: Request, closing: Closing) -> Response:
        with served.open(request) as service:
            service.photos.note_files()  # a photo that was just copied in must not be shut out
            service.history.close(closing.force)
            return outcome(request, service)

    @router.post("/undo")
    def undo(request: Request, undoing: Undoing) -> Response:
        with served.open(request) as service:
            history = service.history
            steps = history.undo(undoing.decisions) if undoing.decisions else history.undo_latest()
            return undone(request, service.event(), steps)

    return router


def _apply(service: Service, number: int, ruling: Ruling) -> None:
    referee = service.referee
    match ruling.action:
        case "mark":
            referee.set_boxes(number, mark=ruling.boxes)
        case "clear":
            referee.set_boxes(number, clear=ruling.boxes)
        case "choose":
            referee.choose_reading(number, ruling.key)
        case "variant":
            referee.set_variant(number, ruling.key, ruling.letter)
        case "total":
            referee.set_total(number, ruling.points)
        case "stand":
            referee.let_stand(number, ruling.boxes)
        case "uphold":
            referee.uphold(number)
        case "accept":
            referee.accept(number)
        case "void":
            referee.void(number)
        case "restore":
            referee.restore(number)
        case "keep":
            referee.keep(number)
        case "take" | "decline":
            service.papers.answer(number, take=ruling.action == "take")
        case "confirm":
            service.papers.confirm([number])
        case "merge":
            service.papers.merge(number, ruling.other)
        case "split":
            service.papers.split(number, ruling.other)
