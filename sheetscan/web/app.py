"""Puts the routes, the guard and the page together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sheetscan.batch.pool import usable_cores
from sheetscan.errors import SheetscanError
from sheetscan.report.words import printable
from sheetscan.web.api_routes import api_routes
from sheetscan.web.event import event_routes
from sheetscan.web.game_routes import game_routes
from sheetscan.web.guard import Access, Guard, failure
from sheetscan.web.uploads import UploadQueue

_MOST_WORKERS = 3
_STATIC = Path(__file__).with_name("static")
_STATUSES = {"usage": 400, "not-found": 404, "conflict": 409, "too-large": 413, "unwritable": 507}
_CODES = {403: "forbidden", 404: "not-found", 413: "too-large", 503: "busy"}


def create_app(folder: Path | None, access: Access, queue: UploadQueue | None = None) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, access=access)
    queue = queue or UploadQueue(min(usable_cores(), _MOST_WORKERS))
    app.include_router(api_routes(queue))
    app.include_router(game_routes(queue))
    if folder:
        app.include_router(event_routes(folder, queue, access))

    @app.exception_handler(SheetscanError)
    async def expected(_: Request, error: SheetscanError) -> Response:
        return failure(_STATUSES.get(error.code, 422), error.code, printable(str(error)))

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return failure(error.status_code, _CODES.get(error.status_code, "usage"), error.detail)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return failure(400, "usage", printable(f"{first['loc'][-1]}: {first['msg']}."))

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules
    for part in ("shared", "table"):
        app.mount(f"/{part}", StaticFiles(directory=_STATIC / part, html=True))
    home = _STATIC / ("organiser" if folder else "table")
    app.mount("/", StaticFiles(directory=home, html=True))
    return app
