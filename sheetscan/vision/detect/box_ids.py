"""Gives the boxes of a grid their ids, once its layout is known."""

from dataclasses import dataclass

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, project, quad_to_quad
from sheetscan.vision.detect.align import Alignment
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.lattice import snap
from sheetscan.vision.detect.peaks import Peaks
from sheetscan.vision.detect.prints import Prints, read_prints
from sheetscan.vision.detect.side_boxes import pick_row_totals, pick_strip, pick_totals
from sheetscan.vision.template.model import Rect, Template


@dataclass(frozen=True)
class NamedBoxes:
    ids: list[str]
    seen: Prints
    covered: Array
    """Whether another sheet lies in the box's place."""
    fields: dict[str, Array]
    """The poses of the fields for totals: a key of the score, or "beside red" and so on."""
    contradicts_template: bool

    @property
    def poses(self) -> dict[str, Array]:
        beside = {name.removeprefix("beside "): pose for name, pose in self.fields.items()}
        below = {name: pose for name, pose in self.fields.items() if name in beside}
        return dict(zip(self.ids, self.seen.poses, strict=True)) | beside | below


def name_boxes(grid: Grid, rules: Variant, template: Template | None) -> NamedBoxes:
    """Boxes that could not be located are left out."""
    alignment, rows = grid.alignment, rules.printed_rows
    names = {
        "numbers": [box for row in rows for box in row.cells],
        "locks": [row.lock for row in rows],
        "between": [box for group in rules.groups if group.rows for box in group.ids],
        "penalties": list(PENALTIES),
    }
    read = {
        box: n
        for part, places in grid.parts.items()
        if len(names[part]) == places.size and (part != "between" or rules.grid == alignment.grid)
        for box, n in zip(names[part], places.ravel().tolist(), strict=True)
    }
    more = _strips(alignment, rules, template)
    if names["between"] and names["between"][0] not in read:
        more |= zip(
            names["between"], alignment.between_poses(rules.grid[1]).reshape(-1, 2, 3), strict=True
        )
    elsewhere = False
    if template:
        penalties = _from_template(alignment, template, PENALTIES, alignment.penalties)
        elsewhere = _lie_elsewhere(alignment, penalties)
        more |= penalties if elsewhere or not alignment.penalties else {}
    kept = [box for box in read if box not in more]
    seen = grid.seen[np.array([read[box] for box in kept])]
    if more:  # all together, because the reader knows each box in the light of its sheet
        seen = read_prints(grid.pyramid, np.array([*seen.poses, *more.values()]))
    fields = _fields(alignment, rules, template)
    fields = {name: pose for name, pose in fields.items() if not grid.covered(pose[None])[0]}
    return NamedBoxes([*kept, *more], seen, grid.covered(seen.poses), fields, elsewhere)


def _strips(alignment: Alignment, rules: Variant, template: Template | None) -> dict[str, Array]:
    ids, peaks = tuple(box for strip in rules.strips for box in strip.ids), alignment.peaks["extra"]
    if template and ids and ids[0] in template.boxes:
        return _from_template(alignment, template, ids, peaks)
    found = pick_strip(peaks, [len(strip.ids) for strip in rules.strips])
    return dict(zip(ids, alignment.group_poses(found), strict=True)) if found else {}


def _fields(alignment: Alignment, rules: Variant, template: Template | None) -> dict[str, Array]:
    peaks = alignment.peaks["total"]
    if template and template.totals:
        return _from_template(alignment, template, tuple(template.totals), peaks)
    beside = pick_row_totals(peaks, alignment.lattice)
    found = pick_totals(peaks, alignment.lattice, taken=list(beside.values()))
    found |= {f"beside {rules.row_order[row]}": n for row, n in beside.items()}
    fields = peaks[list(found.values())]
    return dict(zip(found, alignment.poses(fields.centres, fields.sizes), strict=True))


def _lie_elsewhere(alignment: Alignment, penalties: dict[str, Array]) -> bool:
    """Whether penalty boxes are clearly seen, but not where a template expects them."""
    if alignment.penalties is None:
        return False
    in_picture = np.array([pose[:, 2] for pose in penalties.values()])
    expected = project(np.linalg.inv(alignment.to_picture), in_picture)
    reach = float(alignment.penalties.sizes.min()) / 2
    return not snap(expected, alignment.penalties, reach)[1].all()


def _from_template(
    alignment: Alignment, template: Template, names: tuple[str, ...], peaks: Peaks | None
) -> dict[str, Array]:
    """Where the template puts them, moved onto the printed boxes where those are seen."""
    known: dict[str, Rect] = template.boxes | template.totals
    rects = {name: known[name] for name in names if name in known}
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
