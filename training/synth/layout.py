"""Where the boxes of an invented edition lie, in columns from the first red number."""

from dataclasses import dataclass, field

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from training.synth.canvas import Rect
from training.synth.designs import Traits
from training.synth.materials import is_held_out
from training.synth.rng import Rng


@dataclass
class Layout:
    boxes: dict[str, Rect] = field(default_factory=dict)
    totals: dict[str, Rect] = field(default_factory=dict)
    extras: list[Rect] = field(default_factory=list)
    """Boxes that the variant does not explain, as on sheets that are not supported."""
    row_totals: dict[str, Rect] = field(default_factory=dict)
    labels: dict[str, Rect] = field(default_factory=dict)
    """The cell for each row's name."""
    bands: list[Rect] = field(default_factory=list)
    points_table: Rect | None = None
    header: Rect | None = None
    hint: Rect | None = None
    """Free room beside the grand total."""

    def bounds(self) -> tuple[float, float, float, float]:
        parts = [*self.boxes.values(), *self.totals.values(), *self.extras, *self.bands]
        parts += [*self.row_totals.values(), *self.labels.values()]
        parts += filter(None, [self.points_table, self.header, self.hint])
        rects = np.array(parts)
        left, top = (rects[:, :2] - rects[:, 2:] / 2).min(0)
        right, bottom = (rects[:, :2] + rects[:, 2:] / 2).max(0)
        return left, top, right, bottom


def invent_layout(
    rng: Rng, variant: Variant, held_out: bool, traits: Traits, odd: bool = False
) -> Layout:
    """`odd` adds a line of boxes that no supported variant has."""
    layout, home_made = Layout(), "home-made" in traits
    _rows(rng, layout, variant, held_out, home_made)
    _columns_beside(rng, layout, variant, traits)
    right = layout.bounds()[2]
    if variant.strips or odd:
        _strip(rng, layout, variant, right)
    places = {"beside": 66, "side": 9, "line": 8, "square": 5, "top": 4, "left": 8}
    if home_made:
        places |= {"beside": 8, "line": 60}
    if "large-penalties" in traits:
        places = {"side": 25, "line": 65, "top": 10}
    if "far-penalties" in traits:
        places = {"bottom": 50, "before": 25, "top": 15, "side": 10}
    penalty_place = rng.pick(places)
    totals_place = rng.pick({"below": 89, "side": 7, "none": 4})
    if layout.row_totals and totals_place == "side":
        totals_place = "none"
    if totals_place == "side":
        _side_totals(rng, layout, variant, right)
        penalty_place = "line" if penalty_place == "side" else penalty_place
    if totals_place == "below" and penalty_place == "bottom":
        _totals(rng, layout, variant, right, home_made)
    # If a table of points lay under every strip, a strip alone would pass for such a table.
    tables = 0.5 if home_made or variant.strips or odd else 0.94
    _penalties_and_table(rng, layout, penalty_place, right, traits, tables)
    if totals_place == "below" and penalty_place != "bottom":
        _totals(rng, layout, variant, right, home_made)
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


def _rows(rng: Rng, layout: Layout, variant: Variant, held_out: bool, home_made: bool) -> None:
    spacing, width, height, lock_distance = _proportions(rng, held_out)
    columns = np.arange(variant.columns, dtype=float)
    lock_width = lock_height = min(width, height) * rng.uniform(0.7, 1.02)
    if home_made:
        spacing, width = rng.triangular(0.62, 1.5, 1.1), rng.choice([1, rng.uniform(0.82, 1)])
        height = spacing - rng.choice([1 - width, rng.uniform(0, 0.28) * spacing])
        lock_width, lock_height = width * rng.pick({1: 8, rng.uniform(1, 1.4): 2}), height
        lock_distance = 1 + (lock_width - width) / 2 + rng.uniform(0, 0.3) * rng.maybe(0.1)
    else:
        columns[-1] += rng.uniform(0, 0.25) * rng.maybe(0.15)
    lock_x = columns[-1] + lock_distance
    band_height = rng.triangular(height, spacing, 0.25 * height + 0.75 * spacing)
    left = -width / 2 - rng.uniform(0.05, 0.6) * (not home_made)
    right = lock_x + lock_width / 2 if variant.has_locks else columns[-1] + width / 2
    right += rng.uniform(0.05, 0.35) * (not home_made)
    sides = {"circles": rng.uniform(0.58, 0.85), "small boxes": rng.uniform(0.4, 0.65)}
    y = 0.0
    for row in variant.printed_rows:
        for box, x in zip(row.cells, columns, strict=True):
            layout.boxes[box] = Rect(x, y, width, height)
        if variant.has_locks:
            layout.boxes[row.lock] = Rect(lock_x, y, lock_width, lock_height)
        layout.bands.append(Rect((left + right) / 2, y, right - left, band_height))
        step = spacing
        for group in variant.groups_under(row):
            side = sides[group.shape]
            step = band_height + side + rng.uniform(0.08, 0.25)
            for box, x in zip(group.ids, columns, strict=False):
                layout.boxes[box] = Rect(x, y + step / 2, side, side)
        y += step


def _columns_beside(rng: Rng, layout: Layout, variant: Variant, traits: Traits) -> None:
    """Names on the left and scores on the right, in cells like the numbers'."""
    left, _, right, _ = layout.bounds()
    cell = layout.boxes[variant.rows[0].cells[0]]
    gap = 1 - cell.w + rng.uniform(0, 0.3) * rng.maybe(0.2)
    name, score = (cell.w * rng.choice([1, rng.uniform(1, 1.7), rng.uniform(1, 1.7)]) for _ in "ab")
    for row, band in zip(variant.printed_rows, layout.bands, strict=True):
        if "row-labels" in traits:
            layout.labels[row.id] = Rect(left - gap - name / 2, band.y, name, cell.h)
        if "score-column" in traits:
            layout.row_totals[row.id] = Rect(right + gap + score / 2, band.y, score, cell.h)


def _strip(rng: Rng, layout: Layout, variant: Variant, right: float) -> None:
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


def _penalties_and_table(
    rng: Rng, layout: Layout, place: str, right: float, traits: Traits, tables: float
) -> None:
    """`tables` is how often there is a table of points."""
    left, top, _, bottom = layout.bounds()
    side = (
        rng.triangular(0.36, 0.66, 0.44) if place in ("beside", "left") else rng.uniform(0.45, 0.9)
    )
    height = side * rng.uniform(0.95, 1.25)
    pitch = side + rng.triangular(0.02, 0.2, 0.06)
    if "large-penalties" in traits:
        side, height = rng.uniform(0.85, 1.4), rng.uniform(0.7, 1.05)
        pitch = side + rng.choice([0, rng.uniform(0.05, 0.5)])
    elif "home-made" in traits:
        pitch = side + rng.choice([0, rng.uniform(0.05, 0.3), rng.uniform(0.05, 0.3)])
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
    elif place in ("side", "before"):
        side, height = min(side * 1.15, 1.3), min(height * 1.2, 1.1)
        away, y = rng.uniform(0.15, 0.6) + side / 2, rng.uniform(0, 1.8)
        x = right + away if place == "side" else left - away
        drop = height + rng.uniform(0.08, 0.4)
        centres = [(x, y + n * drop) for n in range(4)]
    else:
        x = rng.uniform(0, last - 3 * pitch)
        under = table_y + table_height / 2 + 0.2 + height / 2
        y = top - 0.2 - height / 2 if place == "top" else under
        if place == "bottom" or (
            place == "line" and rng.maybe(0.5 + 0.35 * ("home-made" in traits))
        ):
            y, table_height = bottom + rng.uniform(0.2, 0.95) + height / 2, 0
        centres = [(x + n * pitch, y) for n in range(4)]
    for box, (x, y) in zip(PENALTIES, centres, strict=True):
        layout.boxes[box] = Rect(x, y, side, height)
    if table_height and rng.maybe(tables):
        layout.points_table = Rect(sum(span) / 2, table_y, span[1] - span[0], table_height)


def _fields(variant: Variant) -> list[str]:
    return [*variant.score_parts, "total"]


def _totals(rng: Rng, layout: Layout, variant: Variant, right: float, home_made: bool) -> None:
    *parts, last = _fields(variant)
    height = rng.uniform(0.68, 1.15)
    y = layout.bounds()[3] + rng.triangular(0.1, 0.8, 0.3) + height / 2
    start, end = rng.uniform(-0.3, 1.0), right - rng.uniform(0, 0.4)
    if rng.maybe(0.25) and not home_made:
        end -= rng.uniform(1.5, 2.8)
        layout.hint = Rect((end + right) / 2 + 0.1, y, right - end - 0.2, height)
    wide = rng.triangular(1.1, 2.9, 2.2)
    gap = rng.triangular(0.2, 0.65, 0.42)
    slack = [rng.uniform(0, 0.6) * rng.maybe(0.5), rng.uniform(0, 0.9)]
    if home_made and rng.maybe(0.75):
        wide, slack, y = 1, [0, 0], y + rng.uniform(0, 0.5)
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
    for n, name in enumerate([*variant.row_order, *_fields(variant)[len(variant.rows) :]]):
        y = layout.bands[n].y if n < len(layout.bands) else y + height + 0.25
        layout.totals[name] = Rect(x, y, width, height)
