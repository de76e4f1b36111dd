"""Picks what lies around the rows from what the finder saw: penalties, totals, labels, strips."""

from itertools import combinations

import numpy as np

from sheetscan.vision.arrays import Array, median
from sheetscan.vision.detect.lattice import ROWS, Lattice
from sheetscan.vision.detect.peaks import CLEAR_BOX, SURE_BOX, Peaks
from sheetscan.vision.detect.prints import LEAST_LIKELY
from sheetscan.vision.outputs import TOTAL_FIELDS

PENALTY_CANDIDATES = 8
"""The strongest votes from which four are chosen: 70 ways."""
PENALTY_LEAD = 0.08
"""By which their mean strength must lead any other four's: the finder may make up a fifth box."""
PENALTY_STEP = (0.8, 2.6)
"""From one penalty box to the next, in their sizes."""
UNEVEN = 0.35
"""In steps. Boxes of one group are printed evenly, but crosses pull the finder about."""
BESIDE = 2.6
"""Columns from a row's end to the middle of its label or its score."""
FIELD_SURE = 0.8
"""A field is named by its place unless its looks rule that out, or else by sure looks alone."""


def pick_penalties(peaks: Peaks) -> Peaks | None:
    """Four evenly spaced boxes in reading order, or None when there is no single such group."""
    groups: list[tuple[float, list[int]]] = []
    strengths = peaks.strength[:PENALTY_CANDIDATES].tolist()
    for four in combinations(range(len(strengths)), 4):
        strength, best = sum(strengths[n] for n in four) / 4, max(groups, default=(0, []))[0]
        if strength > max(SURE_BOX, best) - PENALTY_LEAD:
            order, uneven = _arranged(peaks.centres[list(four)], peaks.sizes[list(four)].mean(0))
            if uneven < UNEVEN:
                groups.append((strength - uneven / 2, [four[n] for n in order]))
    if not groups:
        return None
    (best, places), *others = sorted(groups, reverse=True)
    rivals, chosen = np.delete(peaks.strength, places), peaks[places]
    if others and others[0][0] > best - PENALTY_LEAD:  # such as five in a line
        return None
    return None if (rivals > max(SURE_BOX, chosen.strength.min())).any() else chosen


def _arranged(centres: Array, size: Array) -> tuple[Array, float]:
    """Reading order as a line or as two by two, and how far it is from even, in steps."""
    scaled, (closest, farthest) = centres / size, PENALTY_STEP
    order = np.argsort(scaled[:, np.ptp(scaled, axis=0).argmax()])
    steps = np.diff(scaled[order], axis=0)
    step = float(np.linalg.norm(steps.mean(0)))
    line = float(np.linalg.norm(steps - steps.mean(0), axis=1).max()) / max(step, 1e-6)
    line += not closest < step < farthest
    if line < UNEVEN:  # no square is a line
        return order, line
    by_height = np.argsort(scaled[:, 1]).reshape(2, 2)
    square = np.concatenate([pair[np.argsort(scaled[pair, 0])] for pair in by_height])
    a, b, c, d = scaled[square]
    skew = float(np.linalg.norm((b - a) - (d - c))) + abs((b - a)[1]) / 2 + abs((c - a)[0]) / 2
    skew += not all(closest < side < farthest for side in ((b - a)[0], (c - a)[1]))
    return (order, line) if line <= skew else (square, skew)


def _beside_rows(peaks: Peaks, ends: Array, side: int, lattice: Lattice) -> dict[int, int]:
    """For each row that has one, the index of the nearest clear box beyond one of its ends."""
    offsets = peaks.centres - ends[:, None]
    away = offsets[..., 0] * side / lattice.pitch
    level = np.abs(offsets[..., 1]) < UNEVEN * np.diff(ends[:, 1]).min()
    near = (away > 0.5) & (away < BESIDE) & level
    near &= peaks.strength > CLEAR_BOX
    rows = np.flatnonzero(near.any(1)).tolist()
    return {row: int(np.where(near[row], away[row], np.inf).argmin()) for row in rows}


def pick_labels(peaks: Peaks, lattice: Lattice) -> dict[int, int]:
    return _beside_rows(peaks, lattice.centres[:, 0], -1, lattice)


def pick_row_totals(peaks: Peaks, lattice: Lattice) -> dict[int, int]:
    found = _beside_rows(peaks, lattice.centres[:, -1 if lattice.has_locks else -2], 1, lattice)
    return found if len(found) >= ROWS - 1 else {}


def pick_totals(peaks: Peaks, lattice: Lattice, taken: list[int]) -> dict[str, int]:
    """Each field's index. Fields above the rows, or in a second line, are another sheet's."""
    heights = peaks.centres[:, 1] - lattice.frame[:2, 1].min()
    own = (peaks.strength > CLEAR_BOX) & (heights > -lattice.pitch / 2)
    own[taken] = False
    level = (np.abs(heights[:, None] - heights) < peaks.sizes[:, 1]) & own
    if (lines := own & (level.sum(1) > len(TOTAL_FIELDS) / 2)).any():
        own = level[np.where(lines, heights, np.inf).argmin()]
    (places,) = own.nonzero()
    peaks = peaks[places]
    if len(peaks) in (6, 7):  # a full set is named by its order, which is surer than its looks
        names = [name for name in TOTAL_FIELDS if name != "bonus" or len(peaks) == 7]
        order = np.argsort(peaks.centres[:, np.ptp(peaks.centres, axis=0).argmax()])
        likely = peaks.fields[order, [TOTAL_FIELDS.index(name) for name in names]]
        if median(likely) > 0.5 and likely.min() > LEAST_LIKELY:
            return {name: int(places[n]) for name, n in zip(names, order, strict=True)}
    fields: dict[str, int] = {}
    for n, likelihoods in enumerate(peaks.fields):
        if likelihoods.max() > FIELD_SURE:
            fields.setdefault(TOTAL_FIELDS[likelihoods.argmax()], int(places[n]))
    return fields


def pick_strip(peaks: Peaks, lengths: list[int]) -> Peaks | None:
    """The boxes of strips of these lengths, each from left to right, if exactly those are seen."""
    # A faint box counts where the steps show that it belongs: crosses hide small boxes.
    if not lengths or not len(peaks.above(CLEAR_BOX)) <= sum(lengths) <= len(peaks):
        return None
    peaks = peaks[: sum(lengths)]
    if peaks.sure < 2:
        return None
    order = []
    for strip in np.split(np.argsort(peaks.centres[:, 1]), np.cumsum(lengths)[:-1]):
        line = strip[np.argsort(peaks.centres[strip, 0])]
        steps = np.diff(peaks.centres[line], axis=0)
        if np.abs(steps - median(steps)).max() > UNEVEN * median(steps[:, 0]):
            return None
        order += line.tolist()
    return peaks[order]
