"""The way of a page: search, identify, measure, decide."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sheetscan.rules.audit import fair_values
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.checks import judge
from sheetscan.rules.findings import Finding
from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.rules.variants import Variant, all_variants
from sheetscan.vision.arrays import UNIT_SQUARE, Array, median, project, quad_to_quad
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.marks import Decision, decide, doubt_faint_boxes
from sheetscan.vision.decide.written import decide_written, settle
from sheetscan.vision.detect.box_ids import NamedBoxes, name_boxes
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.search import Grid, find_grids
from sheetscan.vision.options import Options
from sheetscan.vision.page import USUAL_SIDE, Page
from sheetscan.vision.read.qr_code import read_label
from sheetscan.vision.read.second_look import examine
from sheetscan.vision.read.totals import read_fields
from sheetscan.vision.template.model import Template, nearest_template
from sheetscan.vision.views import Pyramid

_ENOUGH_PIXELS_A_COLUMN = 38
_USUAL_BLOCK = np.array([[-0.085, -0.15], [1.055, -0.15], [1.055, 1.15], [-0.085, 1.15]])
"""The block of rows on an edition without a template, where the frame is the unit square."""
_BOX_CORNERS = np.column_stack([UNIT_SQUARE - 0.5, np.ones(4)])
_UNSEEN_ALLOWED = 2


@dataclass(frozen=True)
class PageScan:
    sheets: list[Sheet]
    unread: list[Quad]
    """The corners of each thing that looks like a sheet and could not be read."""


def scan_page(page: Page, options: Options) -> PageScan:
    pyramid, grids = search_page(page, options)
    return PageScan([read_grid(pyramid, grid, options, page.size) for grid in grids], [])


def search_page(page: Page, options: Options) -> tuple[Pyramid, list[Grid]]:
    """The page's grids, decoded a second time with more pixels if they are small."""
    pyramid = page.pyramid
    grids = find_grids(pyramid, options.rules)
    small = any(_column(grid) < _ENOUGH_PIXELS_A_COLUMN for grid in grids)
    if small and pyramid.width < 0.9 * page.size[0]:
        pyramid = Pyramid(page.decode(2 * USUAL_SIDE))
        grids = find_grids(pyramid, options.rules)
    return pyramid, grids


def _column(grid: Grid) -> float:
    """Picture pixels from one number to the next."""
    centres = grid.cells.poses[:, :, 2]
    return float(median(np.linalg.norm(np.diff(centres, axis=0), axis=1)))


def read_grid(pyramid: Pyramid, grid: Grid, options: Options, full_size: tuple[int, int]) -> Sheet:
    alignment = grid.alignment
    label = read_label(pyramid, grid.seen.poses[-1]) if alignment.penalties else None
    named, letter = options.rules, options.letter
    if label and not options.template:
        named, letter = all_variants()[label.variant], letter or label.letter
    identity = identify(grid.cells, alignment, named, letter)
    rules = identity.rules
    template = options.template if options.template and options.template.rules is rules else None
    boxes = name_boxes(pyramid, grid, rules, template)
    decision = decide(boxes.ids, examine(pyramid, boxes.seen))
    lock_after = options.lock_after and min(options.lock_after, rules.columns - 1)
    verdict = judge(decision.marked, rules, lock_after, identity.letter)
    doubt_faint_boxes(decision, rules, verdict)
    fair = fair_values(rules, decision.marked, verdict)
    readings = read_fields(pyramid, boxes.totals, fair)
    trouble = [*_photo_trouble(grid, boxes, decision), *identity.findings]
    notes = [] if trouble else list(settle(decision, readings, rules, verdict))
    unlocated = {box for box in PENALTIES if box not in boxes.ids}
    poses = boxes.poses
    template = template or nearest_template(rules, {box: pose[:, 2] for box, pose in poses.items()})
    zoom = np.array(full_size) / (pyramid.width, pyramid.height)
    outlines = _quads(_BOX_CORNERS @ np.array(list(poses.values())).transpose(0, 2, 1), zoom)
    return Sheet(
        rules=rules,
        letter=identity.letter,
        template=template.name if template else "generic",
        corners=_quads(_block(alignment.frame, template)[None], zoom)[0],
        marked=rules.in_order(decision.marked),
        doubtful=rules.in_order(decision.doubtful | unlocated),
        probabilities={b: decision.probabilities[b] for b in rules.in_order(set(boxes.ids))},
        written=decide_written(readings, rules, fair, verdict),
        lock_after=lock_after,
        photo_findings=(*trouble, *decision.findings(), *notes, *_bar_note(rules, boxes)),
        outlines=dict(zip(poses, outlines, strict=True)),
        label=str(label) if label else None,
    )


def _block(frame: Array, template: Template | None) -> Array:
    if template is None:
        return project(quad_to_quad(UNIT_SQUARE, frame), _USUAL_BLOCK)
    block = (UNIT_SQUARE - 0.5) * template.block[2:] + template.block[:2]
    return project(quad_to_quad(template.frame, frame), block)


def _quads(points: Array, zoom: Array) -> list[Quad]:
    """(n, 4, 2) picture points, in pixels of the full-size picture."""
    full_size = ((points + 0.5) * zoom - 0.5).round(1).tolist()
    return [tuple((x, y) for x, y in quad) for quad in full_size]


def _photo_trouble(grid: Grid, boxes: NamedBoxes, decision: Decision) -> Iterator[Finding]:
    def poor(message: str, about: tuple[str, ...] = ()) -> Finding:
        return Finding("poor-photo", "warning", about, message)

    lattice, cells = grid.alignment.lattice, grid.cells
    if grid.alignment.mirrored:
        yield poor("The photo is mirrored. Retake it with the phone's back camera.")
    if _column(grid) < thresholds.FEWEST_PIXELS_A_COLUMN:
        yield poor("The sheet is too small in the picture. Move closer, or use the original file.")
    elif median(cells.blur[cells.visible]) > thresholds.BLUR:
        yield poor("The photo is blurred. Hold the phone still, and tap the sheet to focus.")
    unseen = ~lattice.seen.ravel() & grid.seen.visible[: lattice.seen.size]
    if (unseen.sum() > _UNSEEN_ALLOWED or lattice.strays > 1) and not decision.outside:
        yield poor("The rows are hard to follow. Flatten the sheet, and photograph it from above.")
    circles = grid.seen[lattice.seen.size : lattice.seen.size + 2 * lattice.columns]
    if grid.alignment.has_circles and (circles.printed.argmax(1) == 0).mean() > 0.5:
        message = "There are extra boxes between the rows, as on a variant that is not supported."
        yield Finding("unknown-layout", "warning", (), message)
    if boxes.contradicts_template:
        message = "The penalty boxes are not where the template has them. Is it of this sheet?"
        yield Finding("unknown-layout", "warning", (), message)
    if PENALTIES[0] not in boxes.ids:
        yield poor(
            "The four penalty boxes were not found, so no penalty is counted. Get the whole sheet "
            "into the photo, uncovered. For a home-made sheet, use --template.",
            PENALTIES,
        )


def _bar_note(rules: Variant, boxes: NamedBoxes) -> Iterator[Finding]:
    if rules.strips and rules.strips[0].ids[0] not in boxes.ids:
        message = "The bonus bar was not found, so it is not checked. It scores nothing."
        yield Finding("bar-not-read", "note", (), message)
