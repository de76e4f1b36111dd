"""What everybody with a link may do: hand in photos, and look."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from sheetscan.errors import NotFoundError
from sheetscan.inputs import limits
from sheetscan.inputs.formats import ZIP_START, extension_for
from sheetscan.rules.qr_label import parse_label
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.event import Event
from sheetscan.tournament.names import name_key
from sheetscan.tournament.paths import Place, place_of
from sheetscan.tournament.pictures import photo_jpeg, straightened
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.photos import SentFile
from sheetscan.web.api_routes import read_upload
from sheetscan.web.event.served import Served, as_json
from sheetscan.web.event.views import entry_view, lines_of, picture_view, standings_view
from sheetscan.web.uploads import Upload, UploadQueue


class Owners(BaseModel):
    """Whose each of a photo's sheets is."""

    round: int | None = None
    table: int | None = None
    players: dict[int, str | None]

    @property
    def places(self) -> dict[int, Place]:
        return {n: Place(self.round, self.table, name) for n, name in self.players.items()}


def player_routes(served: Served, queue: UploadQueue) -> APIRouter:
    router = APIRouter()

    @router.get("/setup")
    async def setup(request: Request) -> Response:
        variants = {
            v.key: {"name": v.name, "letters": v.letters, "grid": v.grid, "lines": lines_of(v)}
            for v in all_variants().values()
        }
        about = {"role": request.state.role, "upload_bytes": limits.UPLOAD_BYTES}
        return as_json(about | {"variants": variants})

    @router.get("/standings")
    def standings(request: Request) -> Response:
        return served.polled(request, standings_view)

    @router.post("/upload")
    async def upload(request: Request) -> Response:
        return as_json(await queue.handle(request, lambda sent: _hand_in(served, sent)))

    @router.get("/receipts/{digest}")
    def receipt(digest: str) -> Response:
        with served.open() as service:
            return as_json(_receipt(service.event(), digest))

    @router.post("/receipts/{digest}")
    def name_sheets(digest: str, owners: Owners) -> Response:
        """Only whoever has the photo knows its digest."""
        with served.open() as service:
            service.photos.name_sheets(digest, owners.places)
            return as_json(_receipt(service.event(), digest, owners.places))

    @router.get("/sheets/{number}")
    def sheet(number: int) -> Response:
        with served.open() as service:
            event = service.event()
        return as_json(entry_view(event, event.entry(number)))

    @router.get("/sheets/{number}/picture")
    async def picture(number: int) -> Response:
        def paint(service: Service) -> dict[str, Any] | None:
            flat = straightened(service, service.event().entry(number))
            return picture_view(flat) if flat else None

        return as_json(await served.painted(paint))

    @router.get("/sheets/{number}/photo")
    async def photo(number: int) -> Response:
        def paint(service: Service) -> bytes | None:
            entry = service.event().entry(number)
            files = (service.folder / file for file in entry.files)
            return next(
                (photo_jpeg(file, entry.page, [entry.sheet.corners]) for file in files), None
            )

        return jpeg_response(await served.painted(paint))

    return router


def jpeg_response(content: bytes | None) -> Response:
    if content is None:
        raise NotFoundError("There is no picture to show.")
    return Response(content, media_type="image/jpeg")


def _hand_in(served: Served, upload: Upload) -> dict[str, Any]:
    said = Place(upload.number("round"), upload.number("table"), upload.text("player"))
    digest = upload.digest
    with served.open() as service:
        if upload.photo.startswith(ZIP_START):
            # What the form holds may be meant for an earlier photo, but the file's name is its own.
            named = place_of(f"{upload.name.replace('/', ' ')}/photo.jpg", {})
            file = SentFile(upload.photo, digest, ".zip")
            count = service.photos.hand_in_archive(file, named, upload.name)
            pictures = f"{count} picture{'s' * (count > 1)}"
            note = f"{upload.name}, with {pictures}. They reach the standings as they are read."
            return {"photo": digest, "archive": True, "sheets": [], "notes": [note]}
        file = SentFile(upload.photo, digest, extension_for(upload.photo) or ".jpg")
        service.photos.hand_in(file, said, lambda job: read_upload(upload, job))
        event = service.event()
    own = [entry.id for entry in event.entries if entry.digest == digest]
    if len(own) > 1:
        said = Place(said.round, said.table)
    return _receipt(event, digest, dict.fromkeys(own, said))


def _receipt(event: Event, digest: str, said: dict[int, Place] | None = None) -> dict[str, Any]:
    own = [entry for entry in event.entries if entry.digest == digest]
    notes = [_overruled(event, entry, (said or {}).get(entry.id, Place())) for entry in own]
    notes += [problem.message for problem in event.problems if problem.key.startswith(f"{digest} ")]
    return {
        "photo": digest,
        "sheets": [entry_view(event, entry) for entry in own],
        "notes": list(dict.fromkeys(filter(None, notes))),
    }


def _overruled(event: Event, entry: Entry, said: Place) -> str | None:
    """Why the sheet was not filed as its sender said."""
    place, label = entry.place, parse_label(entry.sheet.label)
    meant = said.player and [*event.roster.matching(said.player), said.player][0]
    pairs = [(said.round, place.round), (said.table, place.table)]
    other_player = meant and place.player and name_key(meant) != name_key(place.player)
    if not other_player and all(None in pair or pair[0] == pair[1] for pair in pairs):
        return None
    if any(decision.action == "assign" for decision in entry.decisions):
        return f"The organiser has filed it as {entry.title}. Ask them to change that."
    if label and label.seat:
        return "Printed sheets go by their own round and table, not by the form."
    return f"It is filed as {entry.title}, as the seating says."
