"""What the organiser takes away: exports, evidence, cases and the season."""

import io
import zipfile
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from sheetscan.errors import UsageError
from sheetscan.inputs.folders import natural_order
from sheetscan.report.csv_file import csv_bytes, csv_separator
from sheetscan.tournament.exports import spreadsheets, tables
from sheetscan.tournament.exports.pictures import case_file
from sheetscan.tournament.exports.results import evidence_page, results_files, season_page
from sheetscan.tournament.ledger.database import FILE_NAME
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.ranking.season import Measure
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.several import events_in, season_of
from sheetscan.web.event.served import Served, as_json, download, language_of

_PAGE = "results.html"


def result_routes(served: Served) -> APIRouter:
    router = APIRouter()

    @router.get("/export/{kind}")
    def export(
        request: Request,
        kind: Literal["csv", "sheets", "xlsx", "html", "zip"],
        separator: str = ",",
    ) -> Response:
        with served.open() as service:
            event, sign = service.event(), csv_separator(separator)
            files = results_files(service.log, event, _PAGE, kind == "zip", language_of(request))
            match kind:
                case "csv":
                    return download(spreadsheets.standings_csv(event, sign), "standings.csv")
                case "sheets":
                    lines = tables.sheets_table(event, served.folder)
                    return download(csv_bytes(lines, sign), "sheets.csv")
                case "xlsx":
                    return download(spreadsheets.event_xlsx(event), "standings.xlsx")
                case "html":
                    return download(dict(files)[_PAGE], _PAGE)
            with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
                for path, content in files:
                    archive.writestr(path, content)
            return download(file.getvalue(), "results.zip")

    @router.get("/sheets/{number}/evidence")
    async def evidence(request: Request, number: int) -> Response:
        def paint(service: Service) -> bytes:
            event = service.event()
            return evidence_page(service.log, event, event.result(number), language_of(request))

        return download(await served.painted(paint), f"sheet-{number}.html")

    @router.get("/sheets/{number}/case")
    async def case(number: int) -> Response:
        name, content = await served.painted(lambda s: case_file(s.log, s.event().result(number)))
        return download(content, name)

    @router.get("/season")
    def events(request: Request) -> Response:
        return as_json(request, list(_events_beside(served.folder)))

    @router.get("/season/{kind}")
    def season(
        request: Request,
        kind: Literal["table", "html", "xlsx", "csv"],
        event: Annotated[list[str] | None, Query()] = None,
        by: Measure = "totals",
        best: Annotated[int | None, Query(ge=1)] = None,
        separator: str = ",",
    ) -> Response:
        known = _events_beside(served.folder)
        if not event or not known.keys() >= set(event):
            raise UsageError(say("Tick the events that belong to the season."))
        result = season_of(events_in([known[name] for name in event]), by, best)
        match kind:
            case "html":
                return download(season_page(result, language_of(request)), "season.html")
            case "xlsx":
                return download(spreadsheets.season_xlsx(result), "season.xlsx")
            case "csv":
                content = spreadsheets.season_csv(result, csv_separator(separator))
                return download(content, "season.csv")
        table, key = tables.shown_season(result)
        return as_json(request, {"table": table, "key": key, "notes": result.notes})

    return router


def _events_beside(folder: Path) -> dict[str, Path]:
    """This tournament, and those whose folders lie next to its own."""
    own = folder.resolve()
    folders = {own, *(file.parent for file in own.parent.glob(f"*/{FILE_NAME}"))}
    return {each.name: each for each in sorted(folders, key=lambda f: natural_order(f.name))}
