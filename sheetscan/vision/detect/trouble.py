"""What is wrong with the photo of a sheet, and which boxes it hides."""

from collections.abc import Iterator

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import median
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.ink import Ink
from sheetscan.vision.detect.box_ids import NamedBoxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.read.boxes import Measurements


def ink_of(boxes: NamedBoxes, rules: Variant) -> Ink:
    seen = boxes.seen
    reasons = {boxes.ids[n]: "hidden-boxes/pen" for n in _coloured_like_the_pen(seen)}
    # A padlock fills its box with the row's colour, but nobody locks a row that they did not end.
    empty = {box for box, bare in zip(boxes.ids, seen.bare, strict=True) if bare} - set(reasons)
    for row in rules.rows:
        if rules.has_locks and empty.issuperset(row.closing_cells):
            reasons.pop(row.lock, None)
    for n in np.nonzero(~seen.visible)[0]:
        glare = (seen.views[n] > thresholds.WHITED_OUT).mean() > thresholds.GLARE_SHARE
        hidden = "hidden-boxes/glare" if glare else "hidden-boxes/covered"
        reasons[boxes.ids[n]] = "poor-photo/cut-off" if seen.outside[n] else hidden
    no_print = {box for box, p in zip(boxes.ids, seen.printed[:, 0], strict=True) if p > 0.5}
    no_print |= {box for box, reason in reasons.items() if reason == "hidden-boxes/glare"}
    for row in rules.rows:
        if len(no_print.intersection(row.cells)) > thresholds.WIPED_ROW * rules.columns:
            reasons |= dict.fromkeys(rules.line(row), "poor-photo/wiped-row")
    return Ink(boxes.ids, seen.sign, seen.additions, seen.pen, reasons)


def _coloured_like_the_pen(seen: Measurements) -> list[int]:
    """Boxes that look empty, but where this pen would not show, such as red on full red."""
    if seen.bare.all():
        return []
    pens = seen.pen[~seen.bare, :3]  # it shows its true colour on white, where it is brightest
    absorbed = 1 - pens[np.argsort(pens.max(1))[-2:]].mean(0)
    if absorbed.min() > thresholds.PEN_SHOWS:
        return []
    ground = median(seen.middles.swapaxes(0, 1).astype(float)) + 1
    contrast = (ground * absorbed).max(1) / ground.max(1)
    return list(np.nonzero(seen.bare & (contrast < thresholds.PEN_SHOWS))[0])


def photo_trouble(grid: Grid, boxes: NamedBoxes, rules: Variant) -> Iterator[Finding]:
    lattice, cells = grid.alignment.lattice, grid.cells
    if grid.alignment.mirrored:
        yield finding("poor-photo/mirrored", "warning")
    if grid.column < thresholds.FEWEST_PIXELS_A_COLUMN:
        yield finding("poor-photo/small", "warning")
    elif median(cells.blur[cells.visible]) > thresholds.BLUR:
        yield finding("poor-photo/blurred", "warning")
    unseen = ~lattice.seen[:, :-1].ravel() & cells.visible & (cells.printed[:, 0] < 0.5)
    lost = unseen.sum() > thresholds.UNSEEN_ALLOWED or lattice.strays > thresholds.STRAYS_ALLOWED
    no_number = (cells.legible & (cells.numeral < 0.5)).reshape(-1, lattice.columns)
    lost |= no_number.sum(0).max() > thresholds.UNSEEN_ALLOWED  # the grid is a column off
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
