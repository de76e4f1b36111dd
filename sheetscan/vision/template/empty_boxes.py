"""On a clean blank: penalty and total boxes in places that the finder does not look."""

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.template.model import Rect

EDGE = 24
"""Grey levels between neighbouring pixels that make a printed line."""
EMPTY_BOX_SIDES = (0.28, 4.5)
"""Columns: the smallest penalty box, and the widest field."""
BOX_EXTENT = 0.74
BOX_EMPTY = 0.98
"""The share of its rectangle that a box fills (a circle's is 0.79), and of it without print."""
SAME_SIZE = 0.12
"""The share by which boxes of one group may differ; twice as much across their line."""


def find_empty_boxes(
    flat: Array, scale: float, reach: float, block: Rect, field_count: int
) -> tuple[list[Rect], list[Rect]]:
    """Four penalty boxes and `field_count` total boxes; a list is empty where there is doubt.

    `flat` has `scale` pixels to a column, and starts `reach` columns before the origin.
    """
    boxes = _outlined_areas(flat, scale) - (reach, reach, 0, 0)
    beside = (np.abs(boxes[:, :2] - block[:2]) > np.array(block[2:]) / 2).any(1)
    boxes = boxes[beside]
    fields = _single(_lines(boxes, field_count, alike=field_count - 1), block)
    others = boxes[[tuple(box) not in fields for box in boxes.tolist()]] if len(boxes) else boxes
    return _single(_lines(others, 4, alike=4), block), fields


def _outlined_areas(flat: Array, scale: float) -> Array:
    """(n, 4) rectangles of even colour that hold no print."""
    from skimage.measure import label, regionprops
    from skimage.morphology import dilation, erosion

    around = np.ones((3, 3, 1), bool)
    steps = (dilation(flat, around) - erosion(flat, around)).max(2)
    rects = []
    for area in regionprops(label(steps < EDGE, connectivity=1)):
        top, left, bottom, right = area.bbox
        width, height = (right - left + 5) / scale, (bottom - top + 5) / scale
        sized = EMPTY_BOX_SIDES[0] < min(width, height) and max(width, height) < EMPTY_BOX_SIDES[1]
        if sized and area.extent > BOX_EXTENT and area.area > BOX_EMPTY * area.area_filled:
            rects.append(((left + right) / 2 / scale, (top + bottom) / 2 / scale, width, height))
    return np.array(rects).reshape(-1, 4)


def _lines(boxes: Array, count: int, alike: int) -> set[tuple[Rect, ...]]:
    """Rows and columns of exactly `count` boxes, of which the first `alike` have one size."""
    found = set()
    for along, across in ((0, 1), (1, 0)):
        for box in boxes:
            level = np.abs(boxes[:, across] - box[across]) < 2 * SAME_SIZE * box[2 + across]
            level &= np.abs(boxes[:, 2 + across] / box[2 + across] - 1) < 2 * SAME_SIZE
            line = boxes[level][np.argsort(boxes[level, along])]
            sizes = line[:alike, 2:]
            if len(line) == count and (np.abs(sizes / sizes.mean(0) - 1) < SAME_SIZE).all():
                found.add(tuple(map(tuple, line.tolist())))
    return found


def _single(lines: set[tuple[Rect, ...]], block: Rect) -> list[Rect]:
    """The line nearest to the rows, because a page may show the next sheet's boxes too."""

    def distance(line: tuple[Rect, ...]) -> float:
        offset = np.array(line)[:, :2].mean(0) - block[:2]
        return float(np.hypot(*offset) + 3 * (offset[1] < -block[3] / 2))

    return list(min(lines, key=distance, default=()))
