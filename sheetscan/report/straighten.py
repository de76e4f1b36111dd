"""A sheet's picture, seen squarely from above."""

from dataclasses import dataclass

import numpy as np

from sheetscan.rules.sheet import Sheet
from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad, signed_area
from sheetscan.vision.page import Page
from sheetscan.vision.template.model import frame_of

_FRAME_WIDTH = 800
_MARGIN = 36
_NAME_LINE = 96
_LARGEST = 1500


@dataclass(frozen=True)
class Straightened:
    picture: Array
    outlines: dict[str, Array]
    """The (4, 2) corners of each box and field, in pixels of `picture`."""


def straighten(page: Page, sheet: Sheet) -> Straightened:
    outlines = {box: np.array(quad) for box, quad in sheet.outlines.items()}
    frame = frame_of(sheet.rules, {box: quad.mean(0) for box, quad in outlines.items()})
    # Boxes are about square, which tells the height that perspective has hidden.
    to_unit = quad_to_quad(frame, UNIT_SQUARE)
    lock = np.ptp(
        project(to_unit, outlines[sheet.rules.line(sheet.rules.printed_rows[1])[-1]]), axis=0
    )
    flat = UNIT_SQUARE * (1, np.clip(lock[0] / lock[1], 0.2, 0.7)) * _FRAME_WIDTH
    everything = project(quad_to_quad(frame, flat), np.vstack([sheet.corners, *outlines.values()]))
    origin = np.maximum(everything.min(0), -_LARGEST / 4) - (_MARGIN, _NAME_LINE)
    width, height = np.minimum(everything.max(0) - origin + _MARGIN, _LARGEST).astype(int)
    to_flat, pyramid = quad_to_quad(frame, flat - origin), page.pyramid
    decoded = (frame + 0.5) * (pyramid.width, pyramid.height) / page.size - 0.5
    step = float(np.sqrt(abs(signed_area(decoded) / signed_area(flat))))
    picture = pyramid.view(quad_to_quad(flat - origin, decoded), (width, height), step)
    return Straightened(picture, {box: project(to_flat, quad) for box, quad in outlines.items()})
