"""Gives the boxes of a grid their ids, once the variant is known."""

from dataclasses import dataclass

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, project, quad_to_quad
from sheetscan.vision.detect.align import Alignment
from sheetscan.vision.detect.lattice import snap
from sheetscan.vision.detect.peaks import Peaks
from sheetscan.vision.detect.search import Grid
from sheetscan.vision.detect.side_boxes import pick_bar, pick_totals
from sheetscan.vision.read.boxes import Measurements, read_boxes
from sheetscan.vision.template.model import Rect, Template
from sheetscan.vision.views import Pyramid


@dataclass(frozen=True)
class NamedBoxes:
    ids: list[str]
    seen: Measurements
    totals: dict[str, Array]
    """The poses of the fields for handwritten totals."""
    contradicts_template: bool

    @property
    def poses(self) -> dict[str, Array]:
        return dict(zip(self.ids, self.seen.poses, strict=True)) | self.totals


def name_boxes(
    pyramid: Pyramid, grid: Grid, rules: Variant, template: Template | None
) -> NamedBoxes:
    """`template` must be one for `rules`. Boxes that could not be located are left out."""
    alignment = grid.alignment
    ids = [box for row in rules.rows for box in (*row.cells, row.lock)]
    poses = list(grid.seen.poses[: len(ids)])
    strip = rules.strips[0].ids if rules.strips else ()
    if rules.grid[1] == "circles":
        ids += [box for group in rules.groups if group.rows for box in group.ids]
        poses += list(alignment.circle_poses().reshape(-1, 2, 3))
    if template:
        others = {box: template.boxes[box] for box in PENALTIES}
        located = _from_template(alignment, template, others, alignment.penalties)
        bar = {box: template.boxes[box] for box in strip if box in template.boxes}
        located |= _from_template(alignment, template, bar, alignment.peaks["extra"])
        totals = _from_template(alignment, template, template.totals, alignment.peaks["total"])
    else:
        located = _from_peaks(alignment, PENALTIES, alignment.penalties)
        if strip:
            extras = pick_bar(alignment.peaks["extra"], len(strip))
            located |= _from_peaks(alignment, strip, extras)
        found = pick_totals(alignment.peaks["total"], float(alignment.lattice.frame[:2, 1].min()))
        fields = alignment.peaks["total"][list(found.values())]
        totals = dict(zip(found, alignment.poses(fields.centres, fields.sizes), strict=True))
    wanted = np.array([*poses, *located.values()])
    unchanged = np.array_equal(wanted, grid.seen.poses)
    seen = grid.seen if unchanged else read_boxes(pyramid, wanted)
    return NamedBoxes([*ids, *located], seen, totals, _lie_elsewhere(alignment, located))


def _lie_elsewhere(alignment: Alignment, located: dict[str, Array]) -> bool:
    """Whether penalty boxes are clearly seen, but not where a template expects them."""
    if alignment.penalties is None or PENALTIES[0] not in located:
        return False
    in_picture = np.array([located[box][:, 2] for box in PENALTIES])
    expected = project(np.linalg.inv(alignment.to_picture), in_picture)
    reach = float(alignment.penalties.sizes.min()) / 2
    return not snap(expected, alignment.penalties, reach)[1].all()


def _from_peaks(
    alignment: Alignment, ids: tuple[str, ...], peaks: Peaks | None
) -> dict[str, Array]:
    if peaks is None:
        return {}
    return dict(zip(ids, alignment.group_poses(peaks), strict=True))


def _from_template(
    alignment: Alignment, template: Template, rects: dict[str, Rect], peaks: Peaks | None
) -> dict[str, Array]:
    """Where the template puts them, moved onto the printed boxes where those are seen."""
    if not rects:
        return {}
    to_canvas = quad_to_quad(template.frame, alignment.lattice.frame)
    middles, sizes = np.hsplit(np.array(list(rects.values())), 2)
    extent = project(to_canvas, middles + sizes / 2) - project(to_canvas, middles - sizes / 2)
    centres, reach = project(to_canvas, middles), 0.5 * float(np.abs(extent).min())
    if peaks is not None and len(peaks) == len(rects):
        # As a group first: a shift of half a box would otherwise snap each to its neighbour.
        shift = peaks.centres.mean(0) - centres.mean(0)
        centres = centres + shift * (np.hypot(*shift) < 2 * reach)
    if peaks is not None:
        centres, _ = snap(centres, peaks, reach)
    return dict(zip(rects, alignment.poses(centres, np.abs(extent)), strict=True))
