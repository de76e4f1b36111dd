"""From a rough frame to the exact place of every printed box."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from sheetscan.vision.arrays import (
    Array,
    distances,
    is_convex,
    median,
    project,
    quad_to_quad,
    signed_area,
)
from sheetscan.vision.detect.lattice import SNAP, Lattice, fit_lattice, snap
from sheetscan.vision.detect.peaks import CLEAR_BOX, SURE_BOX, Peaks, find_peaks, find_penalties
from sheetscan.vision.detect.side_boxes import pick_penalties
from sheetscan.vision.outputs import TOTAL_FIELDS
from sheetscan.vision.views import (
    CANVAS_FRAME,
    CANVAS_SIZE,
    LONG_PATCH_SIZE,
    PATCH_SIZE,
    WIDE_MARGIN,
    Pyramid,
    canvas_view,
    patch_view,
    wide_view,
)

ALIGN_PASSES = 4
"""A rough frame needs two. The others are for boxes that were missed."""
NEAR_ENOUGH = 12
"""Canvas pixels. A complete lattice this near to where it was expected needs no further pass."""
EXTRA_ROWS = 0.3
"""Of a frame over five or six rows: the share at the top that belongs to a sheet underneath.

They lie there, because a sheet that sticks out below shows its totals instead.
"""
BOXES_BETWEEN_ROWS = 7
"""Circles or small boxes. Fewer may be doodles; a third of Big Points' are enough."""
LARGE_PENALTY = 13
"""Canvas pixels. Smaller penalty boxes get a look at twice the size."""
ROOM_BELOW_ROWS = 4.6
"""Columns. With less of it on the canvas, a line of totals may lie beyond."""
WORTH_A_WIDER_LOOK = 0.7
"""The share of a lattice that must be seen. Less is a wrong guess, not a far box."""
_INNER_FRAME = 0.92 * (CANVAS_FRAME - CANVAS_FRAME.mean(0)) + CANVAS_FRAME.mean(0) + 1
_KINDS = {"circles": "circle", "small boxes": "small"}
# The middles of a box's sides and its centre, and what turns those into a pose.
_AROUND = np.array([[0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5], [0, 0]])
_TO_POSE = np.array([[1.0, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1]])


@dataclass(frozen=True)
class Alignment:
    """A sheet's boxes on its canvas. Methods give poses in picture pixels."""

    to_picture: Array
    peaks: dict[str, Peaks]
    lattice: Lattice
    penalties: Peaks | None

    @cached_property
    def frame(self) -> Array:
        return project(self.to_picture, self.lattice.frame)

    @property
    def mirrored(self) -> bool:
        return signed_area(self.frame) < 0

    @cached_property
    def grid(self) -> tuple[int, str | None]:
        """What is seen, to compare with `Variant.grid`."""
        counts = {shape: self.peaks[kind].sure for shape, kind in _KINDS.items()}
        shape = max(counts, key=counts.__getitem__)
        enough = counts[shape] >= BOXES_BETWEEN_ROWS
        return self.lattice.columns, shape if enough else None

    @property
    def faults(self) -> int:
        return int((~self.lattice.seen).sum()) + self.lattice.strays + 4 * (not self.penalties)

    def shifted(self, by: int) -> "Alignment":
        boxes = self.peaks["number"] + self.peaks["lock"] + self.peaks["label"]
        return replace(self, lattice=self.lattice.shifted(by, boxes))

    def with_locks(self, has_locks: bool) -> "Alignment":
        return replace(self, lattice=self.lattice.with_locks(has_locks))

    def poses(self, centres: Array, sizes: Array) -> Array:
        """(n, 2, 3) poses for boxes with these canvas centres and sizes."""
        axes = self.lattice.directions(centres) * sizes.reshape(-1, 1, 2)
        ends = project(self.to_picture, centres[:, None] + _AROUND @ axes.swapaxes(1, 2))
        return np.asarray(ends.swapaxes(1, 2) @ _TO_POSE)

    def group_poses(self, group: Peaks) -> Array:
        """Poses for boxes that are printed in one size, such as the penalty boxes."""
        return self.poses(group.centres, median(group.sizes))

    def _typical_size(self, kind: str) -> Array:
        peaks = self.peaks[kind] if len(self.peaks[kind]) else self.peaks["number"]
        weights = peaks.strength**2
        return np.asarray(weights @ peaks.sizes / weights.sum())

    def box_poses(self) -> dict[str, Array]:
        """Of all that is seen of the "numbers", "locks", boxes "between" the rows, "penalties"."""
        centres = self.lattice.centres
        sizes = np.empty_like(centres)
        sizes[:, :-1], sizes[:, -1] = self._typical_size("number"), self._typical_size("lock")
        rows = self._grid_poses(centres, sizes)
        poses = {"numbers": rows[:, :-1]}
        if self.lattice.has_locks:
            poses["locks"] = rows[:, -1]
        if self.grid[1]:
            poses["between"] = self.between_poses(self.grid[1])
        if self.penalties:
            poses["penalties"] = self.group_poses(self.penalties)
        return poses

    def between_poses(self, shape: str | None) -> Array:
        """Circles lie under the first and third row, small boxes under all but the last numbers."""
        numbers, kind = self.lattice.centres[:, :-1], _KINDS[shape or "circles"]
        steps = np.diff(numbers, axis=0)
        under = numbers + np.concatenate([steps, steps[-1:]]) / 2
        under = under[::2] if kind == "circle" else under[:, :-1]
        reach = SNAP * self.lattice.pitch
        near, found = snap(under, self.peaks[kind], 1.3 * reach)
        under = under + (median((near - under)[found]) if found.any() else 0)
        near, _ = snap(under, self.peaks[kind], reach)
        if kind == "small":  # a pale one can be found a third of its size off
            near = (near + under) / 2
        return self._grid_poses(near, self._typical_size(kind))

    def _grid_poses(self, centres: Array, sizes: Array) -> Array:
        """For (rows, columns, 2) centres. Boxes grow and shrink with the canvas's own slant."""
        slant = quad_to_quad(CANVAS_FRAME, self.lattice.frame)
        square = project(np.linalg.inv(slant), centres.reshape(-1, 2))
        steps = project(slant, square[:, None] + np.eye(2)) - centres.reshape(-1, 1, 2)
        growth = np.hypot(steps[..., 0], steps[..., 1])
        poses = self.poses(centres.reshape(-1, 2), sizes.reshape(-1, 2) * growth / growth.mean(0))
        return poses.reshape(*centres.shape[:2], 2, 3)


def _penalties(
    pyramid: Pyramid, to_picture: Array, lattice: Lattice, peaks: dict[str, Peaks]
) -> Peaks | None:
    """With the penalty boxes out of view, fields for scores or another sheet's boxes can pass."""
    if not (four := _four_boxes(pyramid, to_picture, lattice, peaks["penalty"])):
        return None
    as_totals, as_penalties = (
        snap(four.centres, each, SNAP * lattice.pitch)[1]
        for each in (peaks["total"], peaks["penalty"].above(SURE_BOX))
    )
    if _are_large(four) and as_penalties.mean() <= 0.5:  # the canvas would have shown them
        return None
    return None if as_totals.mean() > 0.5 and not as_penalties.all() else four


def _are_large(boxes: Peaks) -> bool:
    return bool(np.sqrt(median(boxes.sizes).prod()) > LARGE_PENALTY)


def _four_boxes(
    pyramid: Pyramid, to_picture: Array, lattice: Lattice, rough: Peaks
) -> Peaks | None:
    """Most penalty boxes are too small for the canvas, and get a look at twice its size."""
    if not len(rough):
        return None
    four = pick_penalties(rough)
    if four and _are_large(four):
        return four
    group = four or rough[(np.abs(rough.centres - rough.centres[0]) < 4 * rough.sizes[0]).all(1)]
    others = rough.sure - group.sure
    if others > 1:  # a second group, such as a bonus track
        return None
    centre = np.average(group.centres, axis=0, weights=None if four else group.strength)
    across, down = np.ptp(group.centres, axis=0)
    look = partial(_penalties_in_patch, pyramid, to_picture, lattice, centre)
    if down > 2 * across:  # in a longer column, scores would pass for them
        return look(PATCH_SIZE[::-1]) or _if_sure(four)  # a patch of a column can miss a box
    # A rough centre can leave the fourth box out. A longer look may reach a sheet that lies on top.
    return look(PATCH_SIZE) or _if_sure(look(LONG_PATCH_SIZE))


def _if_sure(four: Peaks | None) -> Peaks | None:
    sure = four and four.strength.min() > CLEAR_BOX and four.strength.mean() > SURE_BOX
    return four if sure else None


def _penalties_in_patch(
    pyramid: Pyramid, to_picture: Array, lattice: Lattice, centre: Array, size: tuple[int, int]
) -> Peaks | None:
    patch, to_canvas = patch_view(pyramid, to_picture, centre, size)
    close = find_penalties(patch)
    close = replace(close, centres=project(to_canvas, close.centres), sizes=close.sizes / 2)
    apart = distances(close.centres, lattice.centres[:, :-1].reshape(-1, 2)).min(1)
    return pick_penalties(close[apart > lattice.pitch / 2])


def align(pyramid: Pyramid, frame: Array) -> Alignment | None:
    """Straighten by the frame, find the boxes, and repeat with the frame that they give."""
    best: Alignment | None = None
    for attempt in range(ALIGN_PASSES):
        if not is_convex(frame):
            break
        canvas, to_picture = canvas_view(pyramid, frame)
        peaks = find_peaks(canvas)
        lattice = fit_lattice(peaks["number"], peaks["lock"])
        if lattice is None:
            break
        moved = np.abs(lattice.frame - CANVAS_FRAME).max()
        rough = not attempt and moved >= NEAR_ENOUGH  # another pass follows
        penalties = None if rough else _penalties(pyramid, to_picture, lattice, peaks)
        latest = Alignment(to_picture, peaks, lattice, penalties)
        if best is None or latest.faults <= best.faults:
            best = latest
        if not latest.faults and moved < NEAR_ENOUGH:
            break
        frame = latest.frame
        if lattice.strays > lattice.columns / 2:  # a row was skipped
            frame = frame + EXTRA_ROWS * (frame[[3, 2, 2, 3]] - frame)
        elif moved < NEAR_ENOUGH / 3:  # the same view again would miss the same boxes
            frame = project(to_picture, _INNER_FRAME + (-1) ** attempt)
    return best and _with_far_boxes(pyramid, best)


def _with_far_boxes(pyramid: Pyramid, alignment: Alignment) -> Alignment:
    """A wider look where the canvas may have missed the penalties, or ends close below the rows."""
    lattice = alignment.lattice
    room = (CANVAS_SIZE[1] - lattice.frame[2:, 1].max()) / np.ptp(lattice.centres[:, 0, 1])
    along, down = (np.hypot(*(alignment.frame[n] - alignment.frame[0])) for n in (1, 3))
    cramped = room * down / along * lattice.columns < ROOM_BELOW_ROWS
    all_totals = alignment.peaks["total"].sure >= len(TOTAL_FIELDS) - 1
    if lattice.seen.mean() < WORTH_A_WIDER_LOOK or (
        alignment.penalties and (all_totals or not cramped)
    ):
        return alignment
    wide = find_peaks(wide_view(pyramid, alignment.to_picture), WIDE_MARGIN)
    penalties = alignment.penalties or _penalties(pyramid, alignment.to_picture, lattice, wide)
    # The finder names fields best on the canvas that it was trained on.
    far = {kind: wide[kind] for kind in (("word",) if all_totals else ("word", "total"))}
    return replace(alignment, peaks=alignment.peaks | far, penalties=penalties)
