"""From a photo to what the page stores of it: each sheet's scan."""

import base64
from collections.abc import Iterable
from typing import Any

import numpy as np

from sheetscan.errors import NoSheetError, TooLargeError
from sheetscan.inputs import limits
from sheetscan.report.straighten import straighten
from sheetscan.rules.record import to_record
from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.vision.arrays import Array
from sheetscan.vision.options import Options, make_options
from sheetscan.vision.page import USUAL_SIDE, Page
from sheetscan.vision.pipeline import scan_page
from sheetscan.vision.platform.imaging import jpeg

_QUALITY = 82
_OVERVIEW_SIDE = 600


class TooManySheetsError(TooLargeError):
    code = "too-many-sheets"

    def __init__(self) -> None:
        super().__init__(f"A game holds at most {limits.SHEETS_PER_PICTURE} sheets.")


def read_photo(
    pages: Iterable[Page], variant: str | None, lock_after: int | None
) -> dict[str, Any]:
    options = make_options(variant, lock_after=lock_after)
    sheets, unread = [], []
    for page in pages:
        if page.count > limits.UPLOAD_PAGES:
            raise TooManySheetsError
        page.at(USUAL_SIDE)  # the pictures need this size, and the scan's is then halved from it
        # As the sheets look, so that the choice of a variant can be taken back without the photo.
        scan = scan_page(page, Options(lock_after=options.lock_after, players=()))
        for sheet, aided in zip(scan.sheets, _aided(page, scan.sheets, options), strict=True):
            sheets.append(
                stored_scan(page, sheet) | ({"aided": stored_scan(page, aided)} if aided else {})
            )
        unread += [_overview(page, corners) for corners in scan.unread]
        if len(sheets) > limits.SHEETS_PER_PICTURE:
            raise TooManySheetsError
    if not sheets and not unread:
        raise NoSheetError("No Qwixx sheet was found in the photo.")
    return {"sheets": sheets, "unread": unread}


def _aided(page: Page, sheets: list[Sheet], options: Options) -> list[Sheet | None]:
    """Each sheet as the named variant, if that has boxes of its own and was overlooked."""
    rules = options.rules
    if not rules or not rules.groups or all(sheet.variant == rules.key for sheet in sheets):
        return [None] * len(sheets)
    again = [each for each in scan_page(page, options).sheets if each.variant == rules.key]

    def in_place_of(sheet: Sheet) -> Sheet | None:
        middle, reach = np.mean(sheet.corners, 0), np.ptp(sheet.corners, axis=0).min() / 4
        near = (s for s in again if np.hypot(*(np.mean(s.corners, 0) - middle)) < reach)
        return None if sheet.variant == rules.key else next(near, None)

    return [in_place_of(sheet) for sheet in sheets]


def stored_scan(page: Page, sheet: Sheet) -> dict[str, Any]:
    flat = straighten(page, sheet)
    return {"record": to_record(sheet), "picture": picture_view(flat.picture, flat.outlines)}


def _overview(page: Page, corners: Quad) -> dict[str, Any]:
    """The whole photo, so that a person can tell which sheet is meant."""
    small = page.decode(_OVERVIEW_SIDE)
    return picture_view(small, {"unread": np.array(corners) * small.shape[1] / page.size[0]})


def picture_view(picture: Array, outlines: dict[str, Array]) -> dict[str, Any]:
    return {
        "jpeg": base64.b64encode(jpeg(picture, _QUALITY)).decode(),
        "width": picture.shape[1],
        "height": picture.shape[0],
        "outlines": {box: quad.round().astype(int).tolist() for box, quad in outlines.items()},
    }
