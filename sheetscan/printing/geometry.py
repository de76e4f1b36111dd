"""Where everything lies on our own sheets, in columns from the centre of the first red number.

Sheets in people's drawers have this geometry, and the reader looks for the code where it is here.
"""

from dataclasses import dataclass
from functools import lru_cache

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision.template.model import Rect, Template

LEFT, TOP = -1.0, -1.95

_ROW_STEP, _BAND_HEIGHT = 1.28, 1.14
_CELL, _LOCK, _PENALTY = (0.88, 0.92), 0.84, 0.55
_BETWEEN_ROWS = {"circles": (0.7, 1.98), "small boxes": (0.56, 1.84)}
"""The side of such a box, and the step from the row above it to the next."""
_QR = 1.55


@dataclass(frozen=True)
class Geometry:
    template: Template
    bands: list[Rect]
    points_table: Rect
    qr: Rect
    width: float
    height: float


@lru_cache(maxsize=32)
def geometry(variant: Variant) -> Geometry:
    boxes: dict[str, Rect] = {}
    lock_x = variant.columns + 0.08
    left, right = -0.75, lock_x + 0.58
    bands: list[Rect] = []
    y = 0.0
    for row in variant.rows:
        boxes |= {box: (x, y, *_CELL) for x, box in enumerate(row.cells)}
        boxes[row.lock] = lock_x, y, _LOCK, _LOCK
        bands.append(((left + right) / 2, y, right - left, _BAND_HEIGHT))
        step = _ROW_STEP
        for group in variant.groups_under(row):
            side, step = _BETWEEN_ROWS[group.shape]
            boxes |= {box: (x, y + step / 2, side, side) for x, box in enumerate(group.ids)}
        y += step
    last_row = bands[-1][1]
    y += 1.3 - _ROW_STEP
    for strip in variant.strips:
        boxes |= {box: (0.9 + 0.9 * n, y - 0.2, 0.68, 0.68) for n, box in enumerate(strip.ids)}
        y += 0.9
    last_x = right - 0.36
    for n, box in enumerate(PENALTIES):
        boxes[box] = last_x - 0.66 * (3 - n), y + 0.2, _PENALTY, _PENALTY
    table_left, table_right = 0.45, last_x - 2.55
    points_table = (table_left + table_right) / 2, y, table_right - table_left, 0.95
    qr = last_x - _PENALTY, y + 0.2 + 2.5 * _PENALTY, _QR, _QR
    totals = _totals(variant, left + 0.1, qr[0] - _QR / 2 - 0.35, y + 1.42)
    block = (left + right) / 2, last_row / 2, right - left, last_row + _BAND_HEIGHT
    template = Template(f"{variant.key}-sheetscan", variant, None, block, boxes, totals)
    height = qr[1] + _QR / 2 + 0.25 - TOP
    return Geometry(template, bands, points_table, qr, right + 0.25 - LEFT, height)


def _totals(variant: Variant, left: float, right: float, y: float) -> dict[str, Rect]:
    parts = variant.score_parts
    wide, height, gap = 2.0, 0.86, 0.36
    step = (right - left - wide) / len(parts)
    width = min(step - gap, 1.4)
    totals: dict[str, Rect] = {
        name: (left + width / 2 + n * step, y, width, height) for n, name in enumerate(parts)
    }
    return totals | {"total": (right - wide / 2, y, wide, height)}
