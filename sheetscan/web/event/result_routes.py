"""What the organiser takes away: exports, evidence, cases and the season."""

import io
import zipfile
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from sheetscan.errors import UsageError
from sheetscan.inputs.folders import natural_order
from sheetscan.tournament.database import FILE_NAME
from sheetscan.tournament.exports.results import evidence_page, results_files
from sheetscan.tournament.exports.spreadsheets import csv_separator, to_csv, to_xlsx
from sheetscan.tournament.pictures import case_file
from sheetscan.tournament.season import add_up
from sheetscan.tournament.service import Service
from sheetscan.web.event.served import Served, as_json, download

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PAGE = "results.html"


class SeasonWish(BaseModel):
    events: list[str]
    best: Annotated[int, Field(ge=1)] | None = None


def result_routes(served: Served) -> APIRouter:
    router = APIRouter()

    @router.get("/export/{kind}")
    def export(kind: Literal["csv", "xlsx", "html", "zip"], separator: str = ",") -> Response:
        with served.open() as service:
            match kind:
                case "csv":
                    content = to_csv(service.event(), csv_separator(separator))
                    return download(content, "standings.csv", "text/csv")
                case "xlsx":
                    return download(to_xlsx(service.event()), "standings.xlsx", _XLSX)
                case "html":
                    files = dict(results_files(service, _PAGE, pictures=False))
                    return download(files[_PAGE], _PAGE, "text/html")
            return download(_with_pictures(service), "results.zip", "application/zip")

    @router.get("/sheets/{number}/evidence")
    async def evidence(number: int) -> Response:
        page = await served.painted(lambda s: evidence_page(s, s.event().entry(number)))
        return download(page, f"sheet-{number}.html", "text/html")

    @router.get("/sheets/{number}/case")
    async def case(number: int) -> Response:
        name, content = await served.painted(lambda s: case_file(s, s.event().entry(number)))
        return download(content, name, "application/zip")

    @router.get("/season")
    def events() -> Response:
        return as_json(list(_events_beside(served.folder)))

    @router.post("/season")
    def season(wish: SeasonWish) -> Response:
        known = _events_beside(served.folder)
        if not wish.events or not known.keys() >= set(wish.events):
            raise UsageError("Tick the events that belong to the season.")
        result = add_up([known[name] for name in wish.events], wish.best)
        return as_json({"table": result.table(), "notes": result.notes})

    return router


def _with_pictures(service: Service) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in results_files(service, _PAGE, pictures=True):
            archive.writestr(path, content)
    return file.getvalue()


def _events_beside(folder: Path) -> dict[str, Path]:
    """This tournament, and those whose folders lie next to its own."""
    own = folder.resolve()
    folders = {own, *(file.parent for file in own.parent.glob(f"*/{FILE_NAME}"))}
    return {each.name: each for each in sorted(folders, key=lambda f: natural_order(f.name))}
