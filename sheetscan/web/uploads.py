"""Takes a photo from a request, and works on it away from the event loop."""

import asyncio
import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from sheetscan.errors import UsageError
from sheetscan.inputs.formats import extension_for
from sheetscan.tournament.intake.reading import DOCUMENT_EXTENSIONS

T = TypeVar("T")

MOST_WAITING = 96

_MOST_DOCUMENTS = 64


@dataclass(frozen=True)
class Upload:
    photo: bytes
    name: str
    """As the phone calls it: for messages only, never for a path."""
    fields: dict[str, str]

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.photo).hexdigest()

    def text(self, field: str) -> str | None:
        return self.fields.get(field, "").strip() or None

    def number(self, field: str, lowest: int = 1) -> int | None:
        text = self.text(field)
        if text and not (text.isdecimal() and len(text) < 4 and int(text) >= lowest):
            raise UsageError(f"The {field} must be a number from {lowest} to 999.")
        return int(text) if text else None


class _Lane:
    def __init__(self, workers: int, most_waiting: int) -> None:
        self.threads, self.free = ThreadPoolExecutor(workers, "score"), workers + most_waiting


class UploadQueue:
    """Files wait in nameless temporary files, so only those being read are in memory.

    Documents have a lane of their own, so that no photo waits behind one. An upload takes a place
    in its lane only once it has arrived whole, so that a stalled one holds up nobody.
    """

    def __init__(self, workers: int, most_waiting: int = MOST_WAITING) -> None:
        self.photos, self.documents = _Lane(workers, most_waiting), _Lane(1, _MOST_DOCUMENTS)

    async def handle(self, request: Request, work: Callable[[Upload], T]) -> T:
        try:
            async with request.form(max_files=1, max_fields=10) as form:
                photo = form.get("photo")
                if not isinstance(photo, UploadFile):
                    raise UsageError('Send the picture in the multipart field "photo".')
                fields = {key: value for key, value in form.items() if isinstance(value, str)}
                name = (photo.filename or "The photo")[:200]
                lane = self.documents if _is_document(await photo.read(1024)) else self.photos
                await photo.seek(0)
                return await _run(lane, lambda: work(Upload(photo.file.read(), name, fields)))
        except ClientDisconnect:
            raise HTTPException(400, "The upload was cut off.") from None


def _is_document(start: bytes) -> bool:
    return b"%PDF-" in start or extension_for(start) in DOCUMENT_EXTENSIONS


async def _run(lane: _Lane, work: Callable[[], T]) -> T:
    if not lane.free:
        raise HTTPException(503, "Many photos are waiting. Try again in a moment.")
    lane.free -= 1
    try:
        return await asyncio.get_running_loop().run_in_executor(lane.threads, work)
    finally:
        lane.free += 1
