"""The table page's scorer, over HTTP. The page holds the games; the server keeps nothing."""

import json
from contextlib import closing
from typing import Any

from fastapi import APIRouter, Request

from sheetscan.inputs.load import open_pages
from sheetscan.web.scorer.games import call, checked
from sheetscan.web.scorer.live import read_frame
from sheetscan.web.scorer.photos import read_photo
from sheetscan.web.uploads import Upload, UploadQueue


def _read(upload: Upload) -> dict[str, Any]:
    pages = open_pages(upload.photo, upload.name)
    return read_photo(pages, upload.text("variant"), upload.number("lock_after", lowest=0))


def _frame(upload: Upload) -> dict[str, Any]:
    with closing(open_pages(upload.photo, upload.name)) as pages, checked():  # type: ignore[type-var]
        return read_frame(next(pages), json.loads(upload.fields["game"]))


def game_routes(queue: UploadQueue) -> APIRouter:
    router = APIRouter(prefix="/page/table")

    @router.post("/read")
    async def read(request: Request) -> dict[str, Any]:
        return await queue.handle(request, _read)

    @router.post("/frame")
    async def frame(request: Request) -> dict[str, Any]:
        return await queue.handle(request, _frame)

    @router.post("/{name}")
    def other(name: str, request: dict[str, Any]) -> dict[str, Any]:
        return call(name, request)

    return router
