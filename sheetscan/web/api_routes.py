"""The public routes."""

import json
from contextlib import closing
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request, Response

from sheetscan.batch.job import Job
from sheetscan.errors import TooLargeError
from sheetscan.inputs import limits
from sheetscan.report.result import PageResult
from sheetscan.vision.options import Options, make_options
from sheetscan.web.openapi import description
from sheetscan.web.uploads import Upload, UploadQueue


def read_upload(upload: Upload, job: Job) -> list[PageResult]:
    with closing(job.run(upload.photo, upload.name)) as results:
        pages = list(islice(results, 1))
        if pages[0].pages > limits.UPLOAD_PAGES:
            raise TooLargeError(
                f"{upload.name} has more than {limits.UPLOAD_PAGES} pages. "
                "Use the command line, or put it in the tournament's folder."
            )
        return [*pages, *results]


def options_of(upload: Upload) -> Options:
    lock_after = upload.number("lock_after", lowest=0)
    return make_options(upload.text("variant"), upload.text("letter"), lock_after)


def _score(upload: Upload) -> dict[str, Any]:
    pages = read_upload(upload, Job(options_of(upload)))
    return min(pages, key=lambda p: (not p.sheets, not p.unread, bool(p.passed_over))).to_dict()


def api_routes(queue: UploadQueue) -> APIRouter:
    router = APIRouter()

    @router.post("/api/score")
    async def score(request: Request) -> Response:
        return Response(
            json.dumps(await queue.handle(request, _score)), media_type="application/json"
        )

    @router.get("/openapi.json")
    async def openapi() -> dict[str, Any]:
        return description()

    return router
