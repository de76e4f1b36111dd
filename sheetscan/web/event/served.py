"""What all requests about one tournament share."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from mimetypes import guess_type
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from fastapi import Request, Response

from sheetscan.errors import SheetscanError
from sheetscan.rules.wording import LANGUAGES
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger.text import say, translated
from sheetscan.tournament.people.names import LONGEST_NAME, tidy
from sheetscan.tournament.service import EventCache, Service

T = TypeVar("T")
View = Callable[[Event], dict[str, Any]]


class Served:
    def __init__(self, folder: Path) -> None:
        self.folder, self._events = folder, EventCache.of(folder)
        self._views: dict[tuple[View, str], tuple[str, bytes]] = {}
        self._painters = ThreadPoolExecutor(2, "picture")

    def open(self, request: Request | None = None) -> Service:
        """The page says in headers under which name its decisions are logged, and why."""
        headers = request.headers if request else dict[str, str]()
        name, reason = (tidy(unquote(headers.get(key, ""))) for key in ("x-referee", "x-reason"))
        author = f"{name[:LONGEST_NAME]} (page)" if name else "page"
        return Service(self.folder, author, reason or None, self._events)

    def event(self) -> Event:
        with self.open() as service:
            return service.event()

    def polled(self, request: Request, view: View) -> Response:
        """While nothing changes, this costs one query, and sends nothing to whoever has it."""
        event, key = self.event(), (view, language_of(request))
        tag = f'"{event.revision}"'
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers={"ETag": tag})
        kept = self._views.get(key)
        if not kept or kept[0] != tag:
            kept = self._views[key] = tag, bytes(as_json(request, view(event)).body)
        return Response(kept[1], headers={"ETag": tag}, media_type="application/json")

    async def painted(self, paint: Callable[[Service], T]) -> T:
        """Few photos are decoded at once, which bounds memory and keeps the polls answered."""

        def work() -> T:
            with self.open() as service:
                return paint(service)

        return await asyncio.get_running_loop().run_in_executor(self._painters, work)


def language_of(request: Request) -> str:
    wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
    return wanted[:2] if wanted[:2] in LANGUAGES else "en"


async def translate_errors(request: Request) -> AsyncIterator[None]:
    try:
        yield
    except SheetscanError as error:
        error.args = tuple(translated(error.args, language_of(request)))
        raise


def as_json(request: Request, content: Any) -> Response:
    """FastAPI's own would fail on a file name that is not valid Unicode."""
    text = json.dumps(translated(content, language_of(request)))
    return Response(text, media_type="application/json")


def download(content: bytes, name: str) -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=saved_as, media_type=guess_type(name)[0])


def outcome(request: Request, service: Service, notes: Sequence[str] = ()) -> Response:
    """What a request has decided, for the page to say and to offer for undoing."""
    event = service.event()
    made = [decision for decision in event.decisions if decision.id in service.made]
    lines = [*map(event.line_of, made), *notes]
    return as_json(request, {"decisions": service.made, "notes": lines, "sheet": None})


def undone(request: Request, event: Event, decisions: Sequence[Any]) -> Response:
    notes = [say("Undone: {what}", what=event.line_of(decision)) for decision in decisions]
    return as_json(request, {"decisions": [], "notes": notes, "sheet": decisions[0].sheet})
