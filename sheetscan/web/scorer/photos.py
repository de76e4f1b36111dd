"""From a photo to what the page stores of it: each sheet's record and picture."""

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
from sheetscan.vision.page import Page
from sheetscan.vision.pipeline import PageScan, scan_page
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
        scan = _scan(page, options)
        sheets += [{"record": to_record(s), "picture": _straight(page, s)} for s in scan.sheets]
        unread += [_overview(page, corners) for corners in scan.unread]
        if len(sheets) > limits.SHEETS_PER_PICTURE:
            raise TooManySheetsError
    if not sheets and not unread:
        raise NoSheetError("No Qwixx sheet was found in the photo.")
    return {"sheets": sheets, "unread": unread}


def _scan(page: Page, options: Options) -> PageScan:
    """As the sheets look, so that the choice of a variant can be taken back without the photo.

    Only a variant with boxes of its own is named to the reader, and only if it was overlooked.
    """
    unaided, rules = scan_page(page, Options(lock_after=options.lock_after)), options.rules
    recognised = rules and {sheet.variant for sheet in unaided.sheets} == {rules.key}
    if not rules or not rules.groups or recognised:
        return unaided
    aided = scan_page(page, options)
    return aided if len(aided.sheets) >= len(unaided.sheets) else unaided


def _straight(page: Page, sheet: Sheet) -> dict[str, Any]:
    flat = straighten(page, sheet)
    return _picture(flat.picture, flat.outlines)


def _overview(page: Page, corners: Quad) -> dict[str, Any]:
    """The whole photo, so that a person can tell which sheet is meant."""
    small = page.decode(_OVERVIEW_SIDE)
    return _picture(small, {"unread": np.array(corners) * small.shape[1] / page.size[0]})


def _picture(picture: Array, outlines: dict[str, Array]) -> dict[str, Any]:
    return {
        "jpeg": base64.b64encode(jpeg(picture, _QUALITY)).decode(),
        "width": picture.shape[1],
        "height": picture.shape[0],
        "outlines": {box: quad.round().astype(int).tolist() for box, quad in outlines.items()},
    }
