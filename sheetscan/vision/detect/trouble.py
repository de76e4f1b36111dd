"""What is wrong with the photo of a sheet, and which boxes it hides."""

from collections.abc import Iterator

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.box_ids import NamedBoxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.prints import BLUR

FEWEST_PIXELS_A_COLUMN = 15
"""With fewer, thin strokes vanish."""
ASTRAY_ALLOWED = 2
"""Visible numbers that the finder missed. With more, or as many with no place, a lattice is bad."""
WHITED_OUT = 240
"""A hidden box that is brighter lies in glare."""
WIPED_ROW = 0.7
"""With this share of its numbers gone, a row was lost to a filter: glare is round."""


def out_of_sight(boxes: NamedBoxes, rules: Variant, hidden: Array) -> dict[str, str]:
    """The boxes that are `hidden`, cut off or wiped out, each with the reason of its finding."""
    seen, reasons = boxes.seen, {}
    for n in np.flatnonzero(hidden | seen.outside | boxes.covered):
        glare = seen.views[n].mean() > WHITED_OUT
        cause = "hidden-boxes/glare" if glare else "hidden-boxes/covered"
        reasons[boxes.ids[n]] = "poor-photo/cut-off" if seen.outside[n] else cause
    no_print = {boxes.ids[n] for n in np.flatnonzero(seen.printed[:, 0] > 0.5)}
    no_print -= {box for box, reason in reasons.items() if reason != "hidden-boxes/glare"}
    no_print |= {box for box, reason in reasons.items() if reason == "hidden-boxes/glare"}
    for row in rules.rows:
        if len(no_print.intersection(row.cells)) > WIPED_ROW * rules.columns:
            reasons |= dict.fromkeys(rules.line(row), "poor-photo/wiped-row")
    return reasons


def photo_trouble(grid: Grid, boxes: NamedBoxes, rules: Variant) -> Iterator[Finding]:
    lattice, cells = grid.alignment.lattice, grid.cells
    if grid.alignment.mirrored:
        yield finding("poor-photo/mirrored", "warning")
    if grid.column < FEWEST_PIXELS_A_COLUMN:
        yield finding("poor-photo/small", "warning")
    elif grid.blur > BLUR:
        yield finding("poor-photo/blurred", "warning")
    unseen = ~lattice.seen[:, :-1].ravel() & cells.visible & (cells.printed[:, 0] < 0.5)
    lost = unseen.sum() > ASTRAY_ALLOWED or lattice.strays >= ASTRAY_ALLOWED
    no_number = (cells.legible & (cells.numeral < 0.5)).reshape(-1, lattice.columns)
    lost |= no_number.sum(0).max() > ASTRAY_ALLOWED  # the grid is a column off
    if lost and not boxes.seen.outside.any():
        yield finding("poor-photo/rows", "warning")
    if not lattice.has_locks and not grid.pyramid.shows(grid.alignment.frame):
        yield finding("poor-photo/right-edge", "warning")
    if grid.alignment.grid[1] == "circles":
        circles = grid.seen[grid.parts["between"].ravel()]
        if (circles.printed.argmax(1) == 0).mean() > 0.5:
            yield finding("unknown-layout/extra-boxes", "warning", name=rules.name)
    if boxes.contradicts_template:
        yield finding("unknown-layout/template", "warning")


def missing_boxes(boxes: NamedBoxes, rules: Variant) -> Iterator[Finding]:
    if PENALTIES[0] not in boxes.ids:
        yield finding("poor-photo/no-penalties", "warning", PENALTIES)
    for strip in rules.strips:
        if strip.ids[0] not in boxes.ids and strip.scores:
            yield finding("poor-photo/no-strip", "warning", strip.ids)
        elif strip.ids[0] not in boxes.ids:
            yield finding("bar-not-read", "note")
