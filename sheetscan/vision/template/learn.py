"""Measures an empty sheet, to make a template of it."""

import numpy as np

from sheetscan.errors import NoSheetError, UnreadableError
from sheetscan.rules.boxes import COLOURS, PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision import outputs
from sheetscan.vision.arrays import UNIT_SQUARE, Array, median, project, quad_to_quad, signed_area
from sheetscan.vision.detect.box_ids import name_boxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.prints import read_closer
from sheetscan.vision.detect.row_names import HEAD_START
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.detect.variant_fit import printed_numbers
from sheetscan.vision.options import Options
from sheetscan.vision.page import USUAL_SIDE, Page
from sheetscan.vision.read.qr_code import read_label
from sheetscan.vision.template.empty_boxes import find_empty_boxes
from sheetscan.vision.template.model import Rect, Template
from sheetscan.vision.views import Pyramid

MARKS_ON_A_BLANK = 2
"""Boxes. More is a used sheet, not a misreading."""
SAME_COLOUR = 12
"""Grey levels. Cells this alike vote on their colour together."""
COLOURED = 0.33
"""The saturation from which paper belongs to a coloured row."""
_SCALE, _REACH = 48, 9
"""Pixels a column at which a blank is searched for boxes, and how many columns around."""


def learn_template(page: Page, name: str, options: Options) -> tuple[Template, Array]:
    """The template of the page's first sheet, and that sheet's frame in full-size pixels."""
    search = search_page(page, USUAL_SIDE)
    pyramid, grids = search.pyramid, search.grids
    if not grids:
        raise NoSheetError(
            "no four rows of numbers were found. Use a PDF, a scan, or a sharp photo from above"
        )
    grid = grids[0]
    if grid.alignment.mirrored or not grid.cells.visible.all():
        raise UnreadableError("the sheet is mirrored, cut off or covered. Take the picture again")
    if (~grid.cells.clean).sum() > MARKS_ON_A_BLANK:
        raise UnreadableError("the sheet has marks on it. Use an empty one")
    identity = identify(grid, read_label(pyramid, grid.penalty_poses), options)
    if options.rules and options.rules.grid != grid.alignment.grid:
        raise UnreadableError(f"its grid is not that of {options.rules.key}. Check --variant")
    rules = _as_printed(identity.rules, grid)
    to_template = quad_to_quad(grid.alignment.frame, _flat_frame(grid))
    named = name_boxes(grid, rules, None)
    rects = {box: _rect(to_template, pose) for box, pose in named.poses.items()}
    totals = {field: rects.pop(field) for field in outputs.TOTAL_FIELDS if field in rects}
    flat = _flat_view(pyramid, to_template, grid)
    block = _block(flat, [rects[box] for line in rules.lines for box in line])
    if PENALTIES[0] not in rects or len(totals) < 6:
        names = (*rules.score_parts, "total")
        penalties, fields = find_empty_boxes(flat, _SCALE, _REACH, block, len(names))
        rects = dict(zip(PENALTIES, penalties, strict=False)) | rects
        totals = dict(zip(names, fields, strict=False)) or totals
    if PENALTIES[0] not in rects:
        raise UnreadableError("its four penalty boxes were not found. Show the whole sheet")
    boxes = {box: rects[box] for box in rules.in_order(set(rects))}
    frame = grid.alignment.frame * page.size / (pyramid.width, pyramid.height)
    return Template(name, rules, identity.letter, block, boxes, totals), frame


def _as_printed(rules: Variant, grid: Grid) -> Variant:
    """With the numbers and colours that the blank shows."""
    places = grid.parts["numbers"][[rules.row_order.index(row) for row in COLOURS]]
    cells = read_closer(grid.pyramid, grid.seen[places.ravel()])
    rules = rules.renumbered(printed_numbers(cells, rules, HEAD_START)[0].tolist())
    if grid.is_grey:
        return rules
    grounds = median(cells.middles.swapaxes(0, 1).astype(float))
    alike = np.abs(grounds[:, None] - grounds).max(2) < SAME_COLOUR
    colours = (alike @ cells.colour[:, :-1]).argmax(1).reshape(places.shape)
    return rules.recoloured([[COLOURS[n] for n in row] for row in colours])


def _flat_frame(grid: Grid) -> Array:
    frame, lattice = grid.alignment.frame, grid.alignment.lattice
    top, right, bottom, left = np.linalg.norm(np.roll(frame, -1, axis=0) - frame, axis=1)
    width = float(np.mean(lattice.centres[:, -1, 0] - lattice.centres[:, 0, 0])) / lattice.pitch
    return np.asarray(UNIT_SQUARE * (width, width * (left + right) / (top + bottom)))


def _rect(to_template: Array, pose: Array) -> Rect:
    places = np.array([[0, 0, 1], [0.5, 0, 1], [-0.5, 0, 1], [0, 0.5, 1], [0, -0.5, 1]])
    centre, right, left, bottom, top = project(to_template, places @ pose.T).tolist()
    return *centre, right[0] - left[0], bottom[1] - top[1]


def _flat_view(pyramid: Pyramid, to_template: Array, grid: Grid) -> Array:
    """The sheet at _SCALE pixels to a column, from _REACH columns above and left of its frame."""
    flat = (project(to_template, grid.alignment.frame) + _REACH) * _SCALE
    width, height = (flat[2] + _REACH * _SCALE).astype(int)
    step = np.sqrt(signed_area(grid.alignment.frame) / signed_area(flat))
    return pyramid.view(quad_to_quad(flat, grid.alignment.frame), (width, height), step)


def _block(flat: Array, rects: list[Rect]) -> Rect:
    """The boxes' extent, widened on each side for as long as the colour of the rows goes on."""
    middles, sizes = np.hsplit(np.array(rects), 2)
    start = (((middles - sizes / 2).min(0) + _REACH) * _SCALE).astype(int)
    end = (((middles + sizes / 2).max(0) + _REACH) * _SCALE).astype(int)
    coloured = np.ptp(flat, axis=2) > COLOURED * flat.max(2)
    profiles = coloured[start[1] : end[1]].mean(0), coloured[:, start[0] : end[0]].mean(1)
    for axis, profile in enumerate(profiles):
        for edge, step in ((start, -1), (end, 1)):
            ahead = profile[edge[axis] + 2 * step :: step][: _SCALE * 3 // 4 // (axis + 1)] > 0.25
            edge[axis] += step * (2 + int(np.cumprod(ahead).sum()))
    return *((start + end) / 2 / _SCALE - _REACH).tolist(), *((end - start) / _SCALE).tolist()
