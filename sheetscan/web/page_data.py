"""Results in the shape that the page draws."""

import base64
from typing import Any

from sheetscan.report.straighten import Straightened
from sheetscan.report.words import finding_label, illegal_boxes, variant_title
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.wording import box_name
from sheetscan.vision.platform.imaging import jpeg


def sheet_view(sheet: Sheet) -> dict[str, Any]:
    view = sheet.to_dict()
    for finding, entry in zip(sheet.findings, view["findings"], strict=True):
        entry["label"] = finding_label(sheet, finding)
    return view | {
        "title": variant_title(sheet),
        "has_bonus": sheet.rules.has_bonus,
        "illegal": sorted(illegal_boxes(sheet)),
        "boxes": {box: box_name(box) for box in sheet.rules.boxes},
    }


def picture_view(flat: Straightened) -> dict[str, Any]:
    """The picture, and each box's left, top, width and height as shares of it."""
    size = flat.picture.shape[1::-1]
    places = {
        box: [*(quad.min(0) / size).tolist(), *((quad.max(0) - quad.min(0)) / size).tolist()]
        for box, quad in flat.outlines.items()
    }
    address = "data:image/jpeg;base64," + base64.b64encode(jpeg(flat.picture, 80)).decode()
    return {"url": address, "width": size[0], "height": size[1], "places": places}
