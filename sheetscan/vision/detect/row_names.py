"""Which row is which: by the colour of its lock, of its cells, or by its printed label."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from sheetscan.rules.boxes import COLOURS
from sheetscan.vision.arrays import Array, median
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.prints import LEAST_LIKELY, Prints, read_closer, read_prints
from sheetscan.vision.detect.side_boxes import pick_labels
from sheetscan.vision.outputs import PRINTED
from sheetscan.vision.views import label_pose

HEAD_START = 4.0
"""Nats for what is usual: the classic sheet, the order of the rows, a number in its place."""
MARGIN = 3.0
"""Nats by which the best of several layouts must lead the next."""
USUAL_DIRECTION = 2.5
"""Nats for a row that runs as its colour usually does."""
_ORDERS = np.array(list(permutations(range(len(COLOURS)))))


@dataclass(frozen=True)
class RowNames:
    order: tuple[str, ...]
    sure: bool


def colour_fits(boxes: Prints) -> Array:
    """(boxes, 4): how well each colour fits. Every colour fits a box that shows none."""
    fits = np.maximum(boxes.colour[:, :-1] + boxes.colour[:, -1:], LEAST_LIKELY)
    return np.where(boxes.legible[:, None], fits, 1)


def name_rows(grid: Grid) -> RowNames:
    """Where nothing names them, rows take the usual names, unless their numbers run otherwise."""
    named = _by_label(grid) if grid.is_grey else _by_colour(grid)
    evidence = _by_direction(grid) + (0 if named is None else named)
    scores = evidence[np.arange(len(COLOURS)), _ORDERS].sum(1)
    scores -= np.abs(_ORDERS - _ORDERS[0]).sum(1) / 100  # only to break a tie
    scores[0] += HEAD_START
    second, best = np.argsort(scores)[-2:]
    lead = scores[best] - scores[second]
    sure = best == 0 if named is None else lead >= MARGIN
    return RowNames(tuple(COLOURS[n] for n in _ORDERS[best]), bool(sure))


def _by_colour(grid: Grid) -> Array:
    """(rows, colours), in nats. A row's other cells count if it is of one colour."""
    fits = np.log(colour_fits(grid.seen))
    cells = fits[grid.parts["numbers"]]
    mixed = np.log(np.exp(cells[:, :-1]).mean(2)).sum(1, keepdims=True)
    evidence = cells[:, -1] + np.logaddexp(cells[:, :-1].sum(1), mixed)
    if "locks" in grid.parts:
        evidence += fits[grid.parts["locks"]]
    return np.asarray(evidence)


def _by_label(grid: Grid) -> Array | None:
    alignment = grid.alignment
    labels = pick_labels(alignment.peaks["label"], alignment.lattice)
    if len(labels) < len(COLOURS) - 1:
        return None
    peaks = alignment.peaks["label"][list(labels.values())]
    poses = np.array([label_pose(pose) for pose in alignment.poses(peaks.centres, peaks.sizes)])
    # The reader knows each box in the light of its sheet, so some numbers go along.
    read = read_prints(grid.pyramid, np.concatenate([poses, grid.cells.poses[::4]]))
    read = read_closer(grid.pyramid, read)[: len(poses)]
    evidence = np.zeros((len(COLOURS), len(COLOURS)))
    evidence[list(labels)] = np.log(colour_fits(read))
    return evidence if median(read.printed[:, PRINTED.index("label")]) > 0.5 else None


def _by_direction(grid: Grid) -> Array:
    """Red and yellow usually rise, and green and blue fall."""
    columns = grid.alignment.lattice.columns
    printed, each = grid.cells.printed.reshape(len(COLOURS), columns, -1), np.arange(columns)
    rising, falling = (printed[:, each, order + 2].mean(1) > 0.5 for order in (each, each[::-1]))
    return np.where(np.column_stack([rising, rising, falling, falling]), USUAL_DIRECTION, 0)
