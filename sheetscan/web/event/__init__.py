"""A tournament's routes. Each request opens the same service that the command line uses."""

from pathlib import Path

from fastapi import APIRouter, Depends

from sheetscan.web.event.player_routes import player_routes
from sheetscan.web.event.referee_routes import referee_routes
from sheetscan.web.event.result_routes import result_routes
from sheetscan.web.event.served import Served, translate_errors
from sheetscan.web.event.setup_routes import setup_routes
from sheetscan.web.guard import Access, require_organiser
from sheetscan.web.uploads import UploadQueue


def event_routes(folder: Path, queue: UploadQueue, access: Access) -> APIRouter:
    served, translating = Served(folder), [Depends(translate_errors)]
    router = APIRouter(prefix="/page", include_in_schema=False, dependencies=translating)
    router.include_router(player_routes(served, queue))
    for routes in (referee_routes(served), setup_routes(served, access), result_routes(served)):
        router.include_router(routes, dependencies=[Depends(require_organiser)])
    return router
