"""Tells a sheet that cannot be read from a calendar, or from the sheet of another game."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.lattice import ROWS
from sheetscan.vision.detect.locate import relocate
from sheetscan.vision.detect.peaks import find_peaks
from sheetscan.vision.detect.votes import Candidate
from sheetscan.vision.outputs import PRINTED
from sheetscan.vision.read.boxes import read_boxes
from sheetscan.vision.views import Pyramid, canvas_view

_TWO_TO_TWELVE = slice(PRINTED.index("2"), PRINTED.index("13"))


@dataclass(frozen=True)
class Failure:
    """A candidate that was not confirmed, and the best grid near it."""

    pyramid: Pyramid
    candidate: Candidate
    grid: Grid | None

    @cached_property
    def unread_frame(self) -> Array | None:
        """Where it lies, if it is a sheet all the same."""
        pyramid, candidate = self.pyramid, self.candidate
        if self.grid and self.grid.likeness > thresholds.NUMBERS_OF_AN_UNREAD_SHEET:
            frame = self.grid.alignment.frame
        elif candidate.certainty > thresholds.OUTLINE_OF_A_PART:
            frame = (relocate(pyramid, candidate.frame) or candidate).frame
        else:
            return None
        whole = candidate.certainty > thresholds.OUTLINE_OF_A_SHEET
        is_sheet = _has_four_rows(pyramid, frame) or (whole and _is_a_blur(pyramid, frame))
        return frame if is_sheet else None


def _has_four_rows(pyramid: Pyramid, frame: Array) -> bool:
    """Of about as many numbers each."""
    canvas, to_picture = canvas_view(pyramid, frame)
    boxes = find_peaks(canvas)["number"].above(thresholds.SURE_BOX)
    if len(boxes) < thresholds.FEWEST_NUMBERS:
        return False
    seen = read_boxes(pyramid, _poses(to_picture, boxes.centres, boxes.sizes))
    longest = np.bincount(boxes.rows).max()
    # Only Longo's long rows go beyond 12. In short ones, such numbers are a calendar's.
    fitting = seen.numeral if longest > 11 else seen.printed[:, _TWO_TO_TWELVE].sum(1)
    return bool(np.bincount(boxes.rows, fitting, ROWS).min() > thresholds.EVEN * longest)


def _is_a_blur(pyramid: Pyramid, frame: Array) -> bool:
    """Then its outline is all that there is to go by."""
    to_picture = quad_to_quad(UNIT_SQUARE * (11, ROWS - 1), frame)
    places = np.mgrid[:11, :ROWS].reshape(2, -1).T
    seen = read_boxes(pyramid, _poses(to_picture, places, np.ones(2)))
    # Nearly everywhere, because an empty field of a form looks blurred too.
    return bool((seen.blur > thresholds.BLUR).mean() > thresholds.BLURRED_SHARE)


def _poses(to_picture: Array, centres: Array, sizes: Array) -> Array:
    middles = project(to_picture, centres)
    spans = [project(to_picture, centres + sizes * axis) - middles for axis in np.eye(2)]
    return np.stack([*spans, middles], -1)
