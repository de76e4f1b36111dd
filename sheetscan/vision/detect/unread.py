"""Tells a sheet that cannot be read from a calendar, or from the sheet of another game."""

import numpy as np

from sheetscan.vision.arrays import Array, median, project
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.lattice import ROWS
from sheetscan.vision.detect.locate import relocate
from sheetscan.vision.detect.peaks import find_peaks
from sheetscan.vision.detect.votes import Candidate
from sheetscan.vision.read.boxes import read_boxes
from sheetscan.vision.views import Pyramid, canvas_view


def unread_frame(pyramid: Pyramid, candidate: Candidate, grid: Grid | None) -> Array | None:
    """Where a candidate that was not confirmed lies, if it is a sheet all the same."""
    if grid and grid.likeness > thresholds.NUMBERS_OF_AN_UNREAD_SHEET:
        frame = grid.alignment.frame
    elif candidate.certainty > thresholds.OUTLINE_OF_A_PART:
        frame = (relocate(pyramid, candidate.frame) or candidate).frame
    else:
        return None
    canvas, to_picture = canvas_view(pyramid, frame)
    boxes = find_peaks(canvas)["number"].above(thresholds.SURE_BOX)
    if len(boxes) < thresholds.FEWEST_NUMBERS:
        return None
    centres = project(to_picture, boxes.centres)
    spans = [
        project(to_picture, boxes.centres + boxes.sizes * axis) - centres for axis in np.eye(2)
    ]
    seen = read_boxes(pyramid, np.stack([*spans, centres], -1))
    numbers = np.bincount(boxes.rows, seen.numeral, ROWS)
    four_rows = numbers.min() > thresholds.EVEN * np.bincount(boxes.rows).max()
    # Of a blur, the outline is all that there is to go by.
    blur = (
        median(seen.blur) > thresholds.BLUR and candidate.certainty > thresholds.OUTLINE_OF_A_SHEET
    )
    return frame if four_rows or blur else None
