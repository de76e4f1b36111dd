"""Where the boxes of an invented edition lie, in columns from the first red number."""

from dataclasses import dataclass, field

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from training.synth.canvas import Rect
from training.synth.materials import is_held_out
from training.synth.rng import Rng


@dataclass
class Layout:
    boxes: dict[str, Rect] = field(default_factory=dict)
    totals: dict[str, Rect] = field(default_factory=dict)
    extras: list[Rect] = field(default_factory=list)
    """Boxes that the variant does not explain, as on sheets that are not supported."""
    bands: list[Rect] = field(default_factory=list)
    points_table: Rect | None = None
    header: Rect | None = None
    hint: Rect | None = None
    """Free room beside the grand total."""

    def bounds(self) -> tuple[float, float, float, float]:
        parts = [*self.boxes.values(), *self.totals.values(), *self.extras, *self.bands]
        parts += filter(None, [self.points_table, self.header, self.hint])
        rects = np.array(parts)
        left, top = (rects[:, :2] - rects[:, 2:] / 2).min(0)
        right, bottom = (rects[:, :2] + rects[:, 2:] / 2).max(0)
        return left, top, right, bottom


def invent_layout(rng: Rng, variant: Variant, held_out: bool, odd: bool = False) -> Layout:
    """`odd` adds a line of boxes that no supported variant has."""
    layout = Layout()
    _rows(rng, layout, variant, held_out)
    right = layout.bounds()[2]
    if variant.strips or odd:
        _bar(rng, layout, variant, right)
    penalty_place = rng.pick({"beside": 66, "side": 9, "line": 8, "square": 5, "top": 4, "left": 8})
    totals_place = rng.pick({"below": 89, "side": 7, "none": 4})
    if totals_place == "side":
        _side_totals(rng, layout, variant, right)
        penalty_place = "line" if penalty_place == "side" else penalty_place
    _penalties_and_table(rng, layout, penalty_place, right)
    if totals_place == "below":
        _totals(rng, layout, variant, right)
    if penalty_place != "top" and rng.maybe(0.55):
        height = rng.uniform(0.35, 1.3)
        layout.header = Rect(right / 2 - 0.3, layout.bounds()[1] - height / 2 - 0.05, right, height)
    return layout


def _proportions(rng: Rng, held_out: bool) -> tuple[float, float, float, float]:
    """Row spacing, cell width and height, and the lock's distance; a fifth are held out."""
    while True:
        spacing = rng.triangular(1.0, 1.65, 1.3)
        width = rng.triangular(0.74, 1.0, 0.96)
        height = min(spacing - rng.uniform(0.04, 0.3), width * rng.triangular(0.85, 1.25, 1.02))
        chosen = spacing, width, height, rng.triangular(0.92, 1.35, 1.0)
        if is_held_out([round(value * 20) for value in chosen]) == held_out:
            return chosen


def _rows(rng: Rng, layout: Layout, variant: Variant, held_out: bool) -> None:
    spacing, width, height, lock_distance = _proportions(rng, held_out)
    columns = np.arange(variant.columns, dtype=float)
    columns[-1] += rng.uniform(0, 0.25) * rng.maybe(0.15)
    lock_x = columns[-1] + lock_distance
    lock_side = min(width, height) * rng.uniform(0.7, 1.02)
    band_height = rng.triangular(height, spacing, 0.25 * height + 0.75 * spacing)
    left = -width / 2 - rng.uniform(0.05, 0.6)
    right = lock_x + lock_side / 2 + rng.uniform(0.05, 0.35)
    circle = rng.uniform(0.58, 0.85)
    y = 0.0
    for row in variant.rows:
        for box, x in zip(row.cells, columns, strict=True):
            layout.boxes[box] = Rect(x, y, width, height)
        layout.boxes[row.lock] = Rect(lock_x, y, lock_side, lock_side)
        layout.bands.append(Rect((left + right) / 2, y, right - left, band_height))
        step = spacing
        for line in variant.groups_under(row):
            step = band_height + circle + rng.uniform(0.08, 0.25)
            for box, x in zip(line.ids, columns, strict=False):
                layout.boxes[box] = Rect(x, y + step / 2, circle, circle)
        y += step


def _bar(rng: Rng, layout: Layout, variant: Variant, right: float) -> None:
    strip = variant.strips[0].ids if variant.strips else ()
    count = len(strip) or rng.randint(6, 12)
    pitch = min(rng.uniform(0.7, 1.05), right / count)
    side = pitch * rng.uniform(0.7, 0.92)
    start = rng.uniform(0, right - count * pitch + 0.3)
    y = layout.bounds()[3] + rng.uniform(0.1, 0.3) + side / 2
    rects = [Rect(start + n * pitch, y, side, side) for n in range(count)]
    if strip:
        layout.boxes.update(zip(strip, rects, strict=True))
    else:
        layout.extras = rects


def _penalties_and_table(rng: Rng, layout: Layout, place: str, right: float) -> None:
    _, top, _, bottom = layout.bounds()
    side = (
        rng.triangular(0.36, 0.66, 0.44) if place in ("beside", "left") else rng.uniform(0.45, 0.9)
    )
    height = side * rng.uniform(0.95, 1.25)
    pitch = side + rng.triangular(0.02, 0.2, 0.06)
    table_height = rng.uniform(0.85, 1.25)
    table_y = bottom + rng.uniform(0.06, 0.3) + table_height / 2
    span = [rng.uniform(0.2, 0.8), right - rng.uniform(0.1, 1.5)]
    low = table_y + (table_height - height) / 2 * rng.triangular(0, 1.2, 0.9)
    last = right - side / 2 - rng.triangular(0, 0.8, 0.1)
    if place == "beside":
        centres = [(last - (3 - n) * pitch, low) for n in range(4)]
        span[1] = centres[0][0] - side / 2 - rng.uniform(0.15, 0.6)
    elif place == "left":
        centres = [(n * pitch - 0.2, low) for n in range(4)]
        span[0] = centres[3][0] + side / 2 + rng.uniform(1, 1.4)
    elif place == "square":
        drop = height + pitch - side
        centres = [(last - (1 - n % 2) * pitch, bottom + 0.8 + n // 2 * drop) for n in range(4)]
        span[1] = centres[0][0] - side / 2 - 0.3
    elif place == "side":
        side, height = side * 1.15, height * 1.2
        x, y = right + rng.uniform(0.15, 0.5) + side / 2, rng.uniform(0, 1.8)
        drop = height + rng.uniform(0.08, 0.4)
        centres = [(x, y + n * drop) for n in range(4)]
    else:
        x = rng.uniform(1.5, last - 3 * pitch)
        under = table_y + table_height / 2 + 0.2 + height / 2
        y = top - 0.2 - height / 2 if place == "top" else under
        if place == "line" and rng.maybe(0.5):
            y, table_height = bottom + rng.uniform(0.2, 0.5) + height / 2, 0
        centres = [(x + n * pitch, y) for n in range(4)]
    for box, (x, y) in zip(PENALTIES, centres, strict=True):
        layout.boxes[box] = Rect(x, y, side, height)
    if table_height and rng.maybe(0.94):
        layout.points_table = Rect(sum(span) / 2, table_y, span[1] - span[0], table_height)


def _fields(variant: Variant) -> list[str]:
    return [*variant.score_parts, "total"]


def _totals(rng: Rng, layout: Layout, variant: Variant, right: float) -> None:
    *parts, last = _fields(variant)
    height = rng.uniform(0.68, 1.15)
    y = layout.bounds()[3] + rng.triangular(0.1, 0.8, 0.3) + height / 2
    start, end = rng.uniform(-0.3, 1.0), right - rng.uniform(0, 0.4)
    if rng.maybe(0.25):
        end -= rng.uniform(1.5, 2.8)
        layout.hint = Rect((end + right) / 2 + 0.1, y, right - end - 0.2, height)
    wide = rng.triangular(1.1, 2.9, 2.2)
    gap = rng.triangular(0.2, 0.65, 0.42)
    slack = [rng.uniform(0, 0.6) * rng.maybe(0.5), rng.uniform(0, 0.9)]
    width = (end - start) / (len(parts) * (1 + gap) + wide + sum(slack))
    height = min(height, width * 1.05)
    x = start
    for name in parts:
        x += slack[0] * width * (name == "penalties")
        layout.totals[name] = Rect(x + width / 2, y, width, height)
        x += width * (1 + gap)
    layout.totals[last] = Rect(end - wide * width / 2, y, wide * width, height)


def _side_totals(rng: Rng, layout: Layout, variant: Variant, right: float) -> None:
    width, height = rng.uniform(1, 1.5), layout.bands[0].h * rng.uniform(0.7, 0.95)
    x = right + rng.uniform(0.1, 0.35) + width / 2
    y = 0.0
    for n, name in enumerate(_fields(variant)):
        y = layout.bands[n].y if n < len(layout.bands) else y + height + 0.25
        layout.totals[name] = Rect(x, y, width, height)
