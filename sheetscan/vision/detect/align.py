"""From a rough frame to the exact place of every printed box."""

from dataclasses import dataclass, replace

import numpy as np

from sheetscan.vision.arrays import Array, is_convex, median, project, quad_to_quad, signed_area
from sheetscan.vision.detect.lattice import Lattice, fit_lattice, snap
from sheetscan.vision.detect.peaks import Peaks, find_peaks, find_penalties
from sheetscan.vision.detect.side_boxes import pick_penalties
from sheetscan.vision.views import CANVAS_FRAME, Pyramid, canvas_view, patch_view

_PASSES = 4
_SETTLED = 4
_CLOSER = CANVAS_FRAME + np.array(
    [[[10, 4], [-6, 4], [-6, -1], [10, -1]], [[14, 2], [-8, 2], [-8, -3], [14, -3]]]
)
_NEAR_ENOUGH = 8
_LARGE_PENALTY = 13
_CIRCLES_OF_BIG_POINTS = 7


@dataclass(frozen=True)
class Alignment:
    """A sheet's boxes on its canvas. Methods give poses in picture pixels."""

    to_picture: Array
    peaks: dict[str, Peaks]
    lattice: Lattice
    penalties: Peaks | None

    @property
    def frame(self) -> Array:
        return project(self.to_picture, self.lattice.frame)

    @property
    def mirrored(self) -> bool:
        return signed_area(self.frame) < 0

    @property
    def has_circles(self) -> bool:
        return len(self.peaks["circle"].above(0.4)) >= _CIRCLES_OF_BIG_POINTS

    @property
    def grid(self) -> tuple[int, str | None]:
        """What is seen, to compare with `Variant.grid`."""
        return self.lattice.columns, "circles" if self.has_circles else None

    @property
    def faults(self) -> int:
        return int((~self.lattice.seen).sum()) + self.lattice.strays + 4 * (not self.penalties)

    def poses(self, centres: Array, sizes: Array) -> Array:
        """(n, 2, 3) poses for boxes with these canvas centres and sizes."""
        axes = self.lattice.directions(centres) * sizes.reshape(-1, 1, 2)
        spans = [
            project(self.to_picture, centres + axis / 2)
            - project(self.to_picture, centres - axis / 2)
            for axis in (axes[..., 0], axes[..., 1])
        ]
        return np.stack([*spans, project(self.to_picture, centres)], -1)

    def group_poses(self, group: Peaks) -> Array:
        """Poses for boxes that are printed in one size, such as the penalty boxes."""
        return self.poses(group.centres, median(group.sizes))

    def _typical_size(self, kind: str) -> Array:
        peaks = self.peaks[kind] if len(self.peaks[kind]) else self.peaks["number"]
        return np.asarray(np.average(peaks.sizes, axis=0, weights=peaks.strength**2))

    def row_poses(self) -> Array:
        """(4, columns + 1, 2, 3): the numbers of each row, then its lock."""
        centres = self.lattice.centres
        sizes = np.empty_like(centres)
        sizes[:, :-1], sizes[:, -1] = self._typical_size("number"), self._typical_size("lock")
        return self._grid_poses(centres, sizes)

    def circle_poses(self) -> Array:
        """(2, columns, 2, 3): the Big Points circles between the upper and the lower rows."""
        numbers = self.lattice.centres[:, :-1]
        between = (numbers[::2] + numbers[1::2]) / 2
        centres, _ = snap(between, self.peaks["circle"], 0.35 * self.lattice.pitch)
        return self._grid_poses(centres.reshape(2, -1, 2), self._typical_size("circle"))

    def _grid_poses(self, centres: Array, sizes: Array) -> Array:
        """For (rows, columns, 2) centres. Boxes grow and shrink with the canvas's own slant."""
        slant = quad_to_quad(CANVAS_FRAME, self.lattice.frame)
        square = project(np.linalg.inv(slant), centres.reshape(-1, 2))
        growth = np.column_stack(
            [
                np.hypot(*(project(slant, square + step) - project(slant, square)).T)
                for step in np.eye(2)
            ]
        )
        poses = self.poses(centres.reshape(-1, 2), sizes.reshape(-1, 2) * growth / growth.mean(0))
        return poses.reshape(*centres.shape[:2], 2, 3)


def _penalties(pyramid: Pyramid, to_picture: Array, rough: Peaks) -> Peaks | None:
    """Most penalty boxes are too small for the canvas, and get a look at twice its size."""
    if not len(rough):
        return None
    if np.sqrt(rough.sizes[0].prod()) > _LARGE_PENALTY and (large := pick_penalties(rough)):
        return large
    near = (np.abs(rough.centres - rough.centres[0]) < 4 * rough.sizes[0]).all(1)
    if (rough.strength[~near] > 0.5).sum() > 1:  # a second group, such as a bonus track
        return None
    centre = np.average(rough.centres[near], axis=0, weights=rough.strength[near])
    patch, to_canvas = patch_view(pyramid, to_picture, centre)
    close = find_penalties(patch)
    close = replace(close, centres=project(to_canvas, close.centres), sizes=close.sizes / 2)
    return pick_penalties(close)


def align(pyramid: Pyramid, frame: Array) -> Alignment | None:
    """Straighten by the frame, find the boxes, and repeat with the frame that they give."""
    best: Alignment | None = None
    for attempt in range(_PASSES):
        if not is_convex(frame):
            break
        canvas, to_picture = canvas_view(pyramid, frame)
        peaks = find_peaks(canvas)
        lattice = fit_lattice(peaks["number"], peaks["lock"])
        if lattice is None:
            break
        penalties = _penalties(pyramid, to_picture, peaks["penalty"])
        latest = Alignment(to_picture, peaks, lattice, penalties)
        if best is None or latest.faults <= best.faults:
            best = latest
        moved = np.abs(lattice.frame - CANVAS_FRAME).max()
        if not latest.faults and moved < _NEAR_ENOUGH:
            break
        frame = latest.frame
        if moved < _SETTLED:  # the same view again would miss the same boxes
            frame = project(to_picture, _CLOSER[attempt % len(_CLOSER)])
    return best
