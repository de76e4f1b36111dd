"""Tells a sheet that cannot be read from whatever else the locator took for one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sheetscan.vision.arrays import Array, contains, project
from sheetscan.vision.detect.confirm import NUMBERS_OF_A_WHOLE_GRID, Grid
from sheetscan.vision.detect.lattice import FEWEST_NUMBERS, ROWS, USUAL_COLUMNS
from sheetscan.vision.detect.locate import relocate
from sheetscan.vision.detect.peaks import SURE_BOX, find_peaks
from sheetscan.vision.detect.prints import read_prints
from sheetscan.vision.detect.votes import Candidate
from sheetscan.vision.views import Pyramid, canvas_view

OUTLINE_OF_A_PART = 0.3
"""From this certainty of the locator, or a grid that nearly fits, four rows are enough."""
EVEN = 0.6
"""The numbers in the poorest row, against the boxes in the longest. Other games look ragged."""
WHOLE_OUTLINE = 0.8
"""From this certainty on, it is a sheet though nothing in it can be made out."""
_ROWS, _PAPER = 1.2, 2.5
"""In frames: about as far as a sheet's rows reach, and its paper."""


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

    def sticks_out_from(self, sheets: list[Array]) -> bool:
        """Whether more than a row of it shows from under one of the sheets with these frames."""
        frame = self.candidate.frame
        touches = any(_within(sheets, corner, _PAPER) for corner in frame)
        if not touches or self.candidate.certainty <= OUTLINE_OF_A_PART:
            return False
        canvas, to_picture = canvas_view(self.pyramid, frame)
        numbers = project(to_picture, find_peaks(canvas)["number"].above(SURE_BOX).centres)
        return sum(not _within(sheets, number, _ROWS) for number in numbers) > USUAL_COLUMNS


def _within(frames: list[Array], point: Array, reach: float) -> bool:
    return any(contains(reach * (each - each.mean(0)), point - each.mean(0)) for each in frames)


def _has_four_rows(pyramid: Pyramid, frame: Array) -> bool:
    """Of about as many numbers each."""
    canvas, to_picture = canvas_view(pyramid, frame)
    boxes = find_peaks(canvas)["number"].above(SURE_BOX)
    if len(boxes) < FEWEST_NUMBERS:
        return False
    seen = read_prints(pyramid, _poses(to_picture, boxes.centres, boxes.sizes))
    longest = np.bincount(boxes.rows).max()
    return bool(np.bincount(boxes.rows, seen.numeral, ROWS).min() > EVEN * longest)


def _poses(to_picture: Array, centres: Array, sizes: Array) -> Array:
    middles = project(to_picture, centres)
    spans = [project(to_picture, centres + sizes * axis) - middles for axis in np.eye(2)]
    return np.stack([*spans, middles], -1)
