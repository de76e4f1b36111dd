"""Puts the routes, the guard and the page together."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sheetscan.batch.pool import usable_cores
from sheetscan.errors import SheetscanError
from sheetscan.inputs import limits
from sheetscan.report.words import printable
from sheetscan.rules.variants import all_variants
from sheetscan.web.api_routes import api_routes
from sheetscan.web.event_routes import organiser_routes, player_routes
from sheetscan.web.game_routes import game_routes
from sheetscan.web.guard import Access, Guard, failure
from sheetscan.web.uploads import UploadQueue

_MOST_WORKERS = 3
_STATUSES = {"usage": 400, "not-found": 404, "too-large": 413, "unwritable": 507}
_CODES = {403: "forbidden", 404: "not-found", 413: "too-large", 503: "busy"}


def create_app(folder: Path | None, access: Access, queue: UploadQueue | None = None) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, access=access)
    queue = queue or UploadQueue(min(usable_cores(), _MOST_WORKERS))
    app.include_router(api_routes(queue))
    app.include_router(game_routes(queue))
    if folder:
        app.include_router(player_routes(folder, queue))
        app.include_router(organiser_routes(folder))

    @app.get("/page/setup")
    async def setup(request: Request) -> dict[str, Any]:
        return {
            "role": request.state.role,
            "tournament": folder and printable(folder.resolve().name),
            "variants": {
                v.key: {"name": v.name, "letters": v.letters} for v in all_variants().values()
            },
            "upload_bytes": limits.UPLOAD_BYTES,
        }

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
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app
