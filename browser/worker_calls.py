"""Runs in the Web Worker: what the page can ask, as JSON in and JSON out."""

import json
from typing import Any

import numpy as np

from sheetscan.batch.job import Job
from sheetscan.errors import SheetscanError, TooLargeError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.report.result import PageResult
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page, halved, halvings
from sheetscan.web.scorer import games
from sheetscan.web.scorer.live import read_frame
from sheetscan.web.scorer.photos import read_photo


class _NotDecodedYet(BaseException):
    """No failure, so nothing on its way up may catch it."""


def answer(name: str, request: str, photo: Any) -> str | None:
    """`photo` is an `OpenPhoto` of `site/reader/photos.js`, for the calls that have one.

    None asks for the call to be made again, once the photo is decoded at the size last asked for.
    """
    fields = json.loads(request)
    try:
        if name == "score":
            result = _score(photo)
        elif name == "read":
            result = read_photo([page_of(photo)], fields["variant"], fields["lockAfter"])
        elif name == "frame":
            result = read_frame(page_of(photo), fields)
        else:
            result = games.call(name, fields)
    except _NotDecodedYet:
        return None
    except SheetscanError as error:
        return json.dumps({"error": {"code": error.code, "message": str(error)}})
    return json.dumps({"result": result})


def _score(photo: Any) -> dict[str, Any]:
    """One line of `score --json`. As there, a file that cannot be read is a line with an error."""
    try:
        return Job().read(page_of(photo), photo.name).to_dict()
    except SheetscanError as error:
        return PageResult(photo.name, error=error).to_dict()


def _refuse_if_damaged(photo: Any) -> None:
    if photo.damaged:
        raise UnreadableError(
            f"{photo.name} is damaged, or not a picture that this browser can open. "
            "Take a new photo, or use a JPEG or PNG."
        )


def page_of(photo: Any) -> Page:
    width, height = photo.width, photo.height
    if width * height > limits.PIXELS:
        raise TooLargeError(
            f"{photo.name} has {width} x {height} pixels; the limit in a browser is "
            f"{limits.PIXELS // 10**6} megapixels. Save it smaller."
        )
    _refuse_if_damaged(photo)

    def decode(side: int) -> Array:
        shape = photo.shapeFor(2 ** halvings(max(width, height), side))
        if not shape:
            raise _NotDecodedYet
        picture = np.empty((*shape, 3), np.uint8)
        photo.copyTo(picture)
        _refuse_if_damaged(photo)
        return halved(picture, side)

    return Page(1, 1, (width, height), decode, photo.isJpeg)
