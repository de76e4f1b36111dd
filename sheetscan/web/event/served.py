"""What all requests about one tournament share."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from fastapi import Request, Response

from sheetscan.tournament.event import Event
from sheetscan.tournament.names import LONGEST_NAME, tidy
from sheetscan.tournament.service import EventCache, Service

T = TypeVar("T")
View = Callable[[Event], dict[str, Any]]


class Served:
    def __init__(self, folder: Path) -> None:
        self.folder, self._events = folder, EventCache()
        self._views: dict[View, tuple[str, bytes]] = {}
        self._painters = ThreadPoolExecutor(2, "picture")

    def open(self, request: Request | None = None) -> Service:
        """The page says in a header under which name its decisions are logged."""
        name = tidy(unquote(request.headers.get("x-referee", ""))) if request else ""
        author = f"{name[:LONGEST_NAME]} (page)" if name else "page"
        return Service(self.folder, author, self._events)

    def polled(self, request: Request, view: View) -> Response:
        """While nothing changes, this costs one query, and sends nothing to whoever has it."""
        with self.open() as service:
            event = service.event()
        tag = f'"{event.revision}"'
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers={"ETag": tag})
        kept = self._views.get(view)
        if not kept or kept[0] != tag:
            kept = self._views[view] = tag, json.dumps(view(event)).encode()
        return Response(kept[1], headers={"ETag": tag}, media_type="application/json")

    async def painted(self, paint: Callable[[Service], T]) -> T:
        """Few photos are decoded at once, which bounds memory and keeps the polls answered."""

        def work() -> T:
            with self.open() as service:
                return paint(service)

        return await asyncio.get_running_loop().run_in_executor(self._painters, work)


def as_json(content: Any) -> Response:
    """FastAPI's own would fail on a file name that is not valid Unicode."""
    return Response(json.dumps(content), media_type="application/json")


def download(content: bytes, name: str, media_type: str) -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=saved_as, media_type=media_type)


def outcome(service: Service, notes: list[str] | None = None) -> Response:
    """What a request has decided, for the page to say and to offer for undoing."""
    made = [{"id": decision.id, "text": decision.line} for decision in service.made]
    sheets = (decision.sheet for decision in service.made)
    return as_json({"decisions": made, "notes": notes or [], "sheet": next(sheets, None)})
