"""What everybody with a link may do: hand in photos, and look."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from sheetscan.errors import NotFoundError
from sheetscan.inputs import limits
from sheetscan.inputs.formats import ZIP_START, extension_for
from sheetscan.tournament.exports.pictures import name_jpeg, reading_jpeg, straightened
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.text import catalogue, say
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.photos import SentFile
from sheetscan.web.api_routes import read_upload
from sheetscan.web.event.receipts import receipt_view
from sheetscan.web.event.served import Served, as_json, language_of
from sheetscan.web.event.views import player_view, result_view, standings_view, variants_view
from sheetscan.web.scorer.photos import picture_view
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
    def setup(request: Request) -> Response:
        about = {"role": request.state.role, "upload_bytes": limits.UPLOAD_BYTES}
        language = language_of(request)
        words = {"variants": variants_view(language), "words": catalogue(language)}
        return as_json(request, about | words)

    @router.get("/standings")
    def standings(request: Request) -> Response:
        return served.polled(request, standings_view)

    @router.get("/player")
    def player(request: Request, name: str) -> Response:
        return as_json(request, player_view(served.event(), name))

    @router.post("/upload")
    async def upload(request: Request) -> Response:
        language = language_of(request)
        return as_json(
            request, await queue.handle(request, lambda u: _hand_in(served, u, language))
        )

    @router.get("/receipts/{digest}")
    def receipt(request: Request, digest: str) -> Response:
        return as_json(request, receipt_view(served.event(), digest, language_of(request)))

    @router.post("/receipts/{digest}")
    def name_sheets(request: Request, digest: str, owners: Owners) -> Response:
        """Only whoever has the photo knows its digest."""
        with served.open() as service:
            service.photos.name_sheets(digest, owners.places)
        return receipt(request, digest)

    @router.get("/sheets/{number}")
    def sheet(request: Request, number: int) -> Response:
        event = served.event()
        return as_json(request, result_view(event, event.result(number), language_of(request)))

    @router.get("/sheets/{number}/picture")
    async def picture(request: Request, number: int) -> Response:
        def paint(service: Service) -> dict[str, Any] | None:
            flat = straightened(service.log, service.event().result(number))
            return picture_view(flat.picture, flat.outlines) if flat else None

        return as_json(request, await served.painted(paint))

    @router.get("/sheets/{number}/name")
    async def name(number: int) -> Response:
        return jpeg_response(
            await served.painted(lambda s: name_jpeg(s.log, s.event().result(number)))
        )

    @router.get("/sheets/{number}/photo")
    async def photo(number: int) -> Response:
        def paint(service: Service) -> bytes | None:
            event = service.event()
            reading = event.result(number).paper.readings[number]
            return reading_jpeg(service.log, event.state.paths(reading.act.digest), reading)

        return jpeg_response(await served.painted(paint))

    return router


def jpeg_response(content: bytes | None) -> Response:
    if content is None:
        raise NotFoundError("There is no picture to show.")
    return Response(content, media_type="image/jpeg")


def _hand_in(served: Served, upload: Upload, language: str) -> dict[str, Any]:
    said = Place(upload.number("round"), upload.number("table"), upload.text("player"))
    digest = upload.digest
    with served.open() as service:
        if upload.photo.startswith(ZIP_START):
            file = SentFile(upload.photo, digest, ".zip")
            note = say(
                "{file}. Pictures in it: {n}. They reach the standings as they are read.",
                n=service.photos.hand_in_archive(file, said, upload.name),
                file=upload.name,
            )
            return {"photo": digest, "archive": True, "sheets": [], "notes": [note]}
        file = SentFile(upload.photo, digest, extension_for(upload.photo) or ".jpg")
        service.photos.hand_in(file, said, lambda job: read_upload(upload, job))
        return receipt_view(service.event(), digest, language, said)
