"""Tells a sheet that cannot be read from whatever else the locator took for one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sheetscan.vision.arrays import UNIT_SQUARE, Array, contains, project, quad_to_quad
from sheetscan.vision.detect.confirm import NUMBERS_OF_A_WHOLE_GRID, Grid
from sheetscan.vision.detect.lattice import FEWEST_NUMBERS, ROWS, USUAL_COLUMNS
from sheetscan.vision.detect.locate import relocate
from sheetscan.vision.detect.peaks import SURE_BOX, find_peaks
from sheetscan.vision.detect.prints import read_prints
from sheetscan.vision.detect.votes import FEWEST_VOTES, Candidate, enclosing
from sheetscan.vision.views import Pyramid, canvas_view

OUTLINE_OF_A_PART = 0.3
"""From this certainty of the locator, or a grid that nearly fits, four rows are enough."""
EVEN = 0.6
"""The numbers in the poorest row, against the boxes in the longest. Other games look ragged."""
WHOLE_OUTLINE = 0.8
"""From this certainty on, it is a sheet though nothing in it can be made out."""
MARKS_OF_A_PART = 2
"""With so many, one row is enough: it is not the pad's next sheet."""
_ROWS = np.array([0.6, 0.75])
"""From the middle of a frame, in its sides: as far as the rows reach."""
_UNDER, _PAPER = 1.5, 2.3
"""Against the rows: up to where another sheet's middle lies under them, and the paper reaches."""


@dataclass(frozen=True)
class Attempt:
    """A candidate, and the best grid near it."""

    pyramid: Pyramid
    candidate: Candidate
    grid: Grid | None

    @cached_property
    def unread_frame(self) -> Array | None:
        """Where it lies, if it is a sheet all the same."""
        pyramid, candidate = self.pyramid, self.candidate
        if candidate.certainty > OUTLINE_OF_A_PART:
            frame = (relocate(pyramid, candidate.frame) or candidate).frame
        elif self.grid and self.grid.likeness > NUMBERS_OF_A_WHOLE_GRID:
            frame = self.grid.alignment.frame
        else:
            return None
        if not contains(frame, candidate.middle):  # it has slid onto a sheet beside it
            frame = candidate.frame
        is_sheet = candidate.certainty > WHOLE_OUTLINE or _has_four_rows(pyramid, frame)
        return frame if is_sheet else None

    def sticks_out(self, sheets: list[Array]) -> bool:
        """From those with these frames. Rows that run on into another sheet are one candidate."""
        return bool((_reach(sheets, self.candidate.voters) > 1).sum() >= FEWEST_VOTES)

    def part_beside(self, sheets: list[Array]) -> Array | None:
        """Where it shows from under these sheets, if that is more than a row, or marked."""
        voters = self.candidate.voters
        reach = _reach(sheets, voters)
        if not self.sticks_out(sheets) or reach.min() > _PAPER:
            return None
        shown, expected = (
            poses[_reach(sheets, poses[..., 2]) > 1]
            for poses in (self._numbers, _usual_numbers(self.candidate.frame))
        )
        enough = len(shown) > USUAL_COLUMNS or any(
            _count_marks(self.pyramid, poses) >= MARKS_OF_A_PART for poses in (shown, expected)
        )
        return enclosing(voters[reach > 1]) if enough else None

    @cached_property
    def _numbers(self) -> Array:
        return _sure_numbers(self.pyramid, self.candidate.frame)[0]


def unread_frames(tried: list[Attempt], sheets: list[Array]) -> list[Array]:
    """Of what was tried, and is a sheet besides those with these frames."""
    frames = list(sheets)
    for each in tried:
        apart = not frames or _reach(frames, each.candidate.middle[None]) > _UNDER
        whole = each.unread_frame if apart else None
        if whole is not None and not any(contains(frame, whole.mean(0)) for frame in frames):
            frames.append(whole)
        elif sheets and (part := each.part_beside(frames)) is not None:
            frames.append(part)
    return frames[len(sheets) :]


def _reach(frames: list[Array], points: Array) -> Array:
    """How far each point lies from the nearest sheet: 1 is the edge of its rows."""
    places = np.array([project(quad_to_quad(frame, UNIT_SQUARE), points) for frame in frames])
    return np.asarray((np.abs(places - 0.5) / _ROWS).max(2).min(0))


def _count_marks(pyramid: Pyramid, poses: Array) -> int:
    if not len(poses):
        return 0
    seen = read_prints(pyramid, poses)
    return int((seen.visible & ~seen.clean & (seen.numeral > 0.5)).sum())


def _has_four_rows(pyramid: Pyramid, frame: Array) -> bool:
    """Of about as many numbers each."""
    poses, rows = _sure_numbers(pyramid, frame)
    if len(poses) < FEWEST_NUMBERS:
        return False
    poorest = np.bincount(rows, read_prints(pyramid, poses).numeral, ROWS).min()
    return bool(poorest > EVEN * np.bincount(rows).max())


def _usual_numbers(frame: Array) -> Array:
    """Their poses by the frame alone. One row gives it a poor height, which misleads the finder."""
    places = np.mgrid[:USUAL_COLUMNS, :ROWS].reshape(2, -1).T / (USUAL_COLUMNS, ROWS - 1)
    x, y = (frame[1] - frame[0]) / (USUAL_COLUMNS + 2)  # a box is narrower than its column
    middles = project(quad_to_quad(UNIT_SQUARE, frame), places)
    return np.stack(np.broadcast_arrays([x, y], [-y, x], middles), -1)


def _sure_numbers(pyramid: Pyramid, frame: Array) -> tuple[Array, Array]:
    """The pose and the row of each numbered box that is clearly seen around a frame."""
    canvas, to_picture = canvas_view(pyramid, frame)
    boxes = find_peaks(canvas)["number"].above(SURE_BOX)
    middles = project(to_picture, boxes.centres)
    spans = [
        project(to_picture, boxes.centres + boxes.sizes * axis) - middles for axis in np.eye(2)
    ]
    return np.stack([*spans, middles], -1), boxes.rows
