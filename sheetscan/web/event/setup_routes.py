"""The roster, the options, the seating and the printing."""

import json
from typing import Annotated, Any, Literal

import segno
from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from sheetscan.errors import UsageError
from sheetscan.tournament.ledger.settings import (
    MOST_ROUNDS,
    TieBreak,
    parse_placings,
    with_variants,
)
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.people.roster import AmbiguousRosterError, roster_from_bytes
from sheetscan.tournament.people.roster_tables import LARGEST_FILE
from sheetscan.tournament.service.base import ConflictError
from sheetscan.tournament.service.rounds import TieError
from sheetscan.vision.template.model import parse_template
from sheetscan.web.event.served import Served, as_json, download, language_of, outcome
from sheetscan.web.guard import Access

Round = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class Options(BaseModel):
    """What is not sent stays as it is."""

    title: str | None = None
    rounds: int | None = None
    table_size: int = 4
    placings: str = ""
    tie_breaks: list[TieBreak] = []
    lock_after: int | None = None
    variants: dict[str, str] = {}
    template: str | None = None


class Attendance(BaseModel):
    action: Literal["add", "join", "withdraw", "absent", "return", "remove"]
    player: str
    round: Round


class Renaming(BaseModel):
    old: str
    new: str


class NextRound(BaseModel):
    round: Round
    """The one that the organiser means, so that a second tap seats no further one."""
    by: Literal["mix", "standings"] = "mix"
    top: int | None = None
    semi_finals: bool = False
    chosen: list[str] = []


class SeatChange(BaseModel):
    round: Round
    player: str
    other: str | None = None
    table: int = 0


def setup_routes(served: Served, access: Access) -> APIRouter:
    router = APIRouter()

    @router.post("/roster")
    def roster(
        request: Request,
        file: UploadFile,
        name_column: Annotated[str | None, Form()] = None,
        confirm: Annotated[bool, Form()] = False,
    ) -> Response:
        """Shows how the file is read, and takes it in only when that is confirmed."""
        try:
            read = roster_from_bytes(*_content(file), name_column)
        except AmbiguousRosterError as error:
            if not error.candidates:
                raise
            return as_json(
                request, {"names": [], "notes": [], "choices": list(map(vars, error.candidates))}
            )
        if confirm:
            with served.open(request) as service:
                return outcome(request, service, service.setup.take_roster(read))
        choices = {"column": read.column, "choices": list(map(vars, read.choices))}
        return as_json(request, {"names": read.names, "notes": read.summary(), **choices})

    @router.post("/options")
    def options(request: Request, sent: Options) -> Response:
        with served.open(request) as service:
            service.setup.configure(**_changes(sent))
            return outcome(request, service)

    @router.post("/attendance")
    def attendance(request: Request, change: Attendance) -> Response:
        with served.open(request) as service:
            if change.action == "add":
                service.setup.add_player(change.player, change.round)
            elif change.action == "remove":
                service.setup.remove_player(change.player)
            else:
                service.setup.set_attendance(change.action, change.player, change.round)
            return outcome(request, service)

    @router.post("/rename")
    def rename(request: Request, names: Renaming) -> Response:
        with served.open(request) as service:
            service.setup.rename(names.old, names.new)
            return outcome(request, service)

    @router.post("/rounds/next")
    def next_round(request: Request, wish: NextRound) -> Response:
        with served.open(request) as service:
            if service.event().next_round != wish.round:
                raise ConflictError(say("Round {n} has been seated meanwhile.", n=wish.round))
            try:
                if wish.top is None:
                    plan = service.rounds.plan(wish.by)
                else:
                    plan = service.rounds.plan_final(wish.top, wish.semi_finals, wish.chosen)
            except TieError as tie:
                asked = {"tied": tie.tied, "seats": tie.seats}
                return as_json(request, {"decisions": [], "notes": [], "tie": asked})
            service.rounds.seat(plan)
            return outcome(request, service, plan.notes)

    @router.post("/rounds/{number}/import")
    def import_seating(request: Request, number: int, file: UploadFile) -> Response:
        with served.open(request) as service:
            replacing = number != service.event().next_round
            plan = service.rounds.plan_from(*_content(file), number if replacing else None)
            service.rounds.seat(plan, replacing)
            return outcome(request, service, plan.notes)

    @router.post("/seats")
    def change_seats(request: Request, change: SeatChange) -> Response:
        with served.open(request) as service:
            if change.other:
                service.rounds.swap(change.player, change.other, change.round)
            else:
                service.rounds.move(change.player, change.table, change.round)
            return outcome(request, service)

    @router.get("/rounds/{number}/pdf")
    def pdf(
        request: Request,
        number: int,
        paper: Literal["a4", "letter"] = "a4",
        per_page: Annotated[int, Query(ge=1, le=6)] = 4,
        spare: Annotated[int, Query(ge=0, le=500)] = 0,
    ) -> Response:
        with served.open() as service:
            content = service.rounds.pdf(
                service.rounds.seating(number), paper, per_page, spare, language_of(request)
            )
        return download(content, f"round-{number}.pdf")

    @router.get("/print-warnings")
    def print_warnings(request: Request) -> Response:
        with served.open() as service:
            return as_json(request, service.rounds.print_warnings())

    @router.get("/invitations")
    def invitations(request: Request) -> Response:
        """The players' link and its QR code, for each of the machine's addresses."""
        links = (access.link("player", each, request.url.port or 80) for each in access.addresses)
        codes = {link: segno.make_qr(link).svg_data_uri(light="white") for link in links}
        return as_json(request, [{"link": link, "code": code} for link, code in codes.items()])

    return router


def _content(file: UploadFile) -> tuple[bytes, str]:
    return file.file.read(LARGEST_FILE + 1), (file.filename or "file")[:200]


def _changes(sent: Options) -> dict[str, Any]:
    changes = sent.model_dump(exclude_unset=True)
    if "placings" in changes:
        changes["placings"] = parse_placings(sent.placings)
    if "variants" in changes:
        by_round = [f"{number}={key}" for number, key in sent.variants.items() if number != "all"]
        changes["variants"] = with_variants({}, sent.variants.get("all"), by_round)
    if "template" in changes:
        try:
            changes["template"] = (
                sent.template and parse_template(json.loads(sent.template)).to_json()
            )
        except (ValueError, RecursionError) as error:
            raise UsageError(f"This is no template: {error}") from None
    return changes
