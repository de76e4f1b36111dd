"""Picks the penalty boxes, the fields for totals and a bonus bar from what the finder saw."""

from itertools import combinations

import numpy as np

from sheetscan.vision.arrays import Array, median
from sheetscan.vision.detect.peaks import Peaks
from sheetscan.vision.outputs import TOTAL_FIELDS

_CANDIDATES = 8
_IRREGULAR = 0.3
_WEAKEST_GROUP = 0.45
_RIVAL = 0.5
_CLEAR_TOTAL = 0.3


def pick_penalties(peaks: Peaks) -> Peaks | None:
    """Four evenly spaced boxes in reading order, or None when there is no single such group."""
    best: tuple[float, list[int]] | None = None
    for four in combinations(range(min(len(peaks), _CANDIDATES)), 4):
        order, irregularity = _arranged(peaks.centres[list(four)], peaks.sizes[list(four)].mean(0))
        strength = float(peaks.strength[list(four)].mean())
        if irregularity < _IRREGULAR and strength > _WEAKEST_GROUP:
            merit = strength - irregularity / 2
            if best is None or merit > best[0]:
                best = merit, [four[n] for n in order]
    if best is None:
        return None
    rivals = np.delete(peaks.strength, best[1])
    chosen = peaks[best[1]]
    return None if (rivals > max(_RIVAL, chosen.strength.min())).any() else chosen


def _arranged(centres: Array, size: Array) -> tuple[Array, float]:
    """Reading order as a line or as two by two, and how far it is from even, in steps."""
    scaled = centres / size
    order = np.argsort(scaled[:, np.ptp(scaled, axis=0).argmax()])
    steps = np.diff(scaled[order], axis=0)
    step = float(np.linalg.norm(steps.mean(0)))
    line = float(np.linalg.norm(steps - steps.mean(0), axis=1).max()) / max(step, 1e-6)
    line += not 0.85 < step < 2.6
    by_height = np.argsort(scaled[:, 1]).reshape(2, 2)
    square = np.concatenate([pair[np.argsort(scaled[pair, 0])] for pair in by_height])
    a, b, c, d = scaled[square]
    skew = float(np.linalg.norm((b - a) - (d - c))) + abs((b - a)[1]) / 2 + abs((c - a)[0]) / 2
    skew += not all(0.85 < side < 2 for side in ((b - a)[0], (c - a)[1]))
    return (order, line) if line <= skew else (square, skew)


def pick_totals(peaks: Peaks, first_row: float) -> dict[str, int]:
    """Each field's index. `first_row` is the red row's y: fields above it are another sheet's."""
    own = np.nonzero((peaks.strength > _CLEAR_TOTAL) & (peaks.centres[:, 1] > first_row - 12))[0]
    peaks = peaks[own]
    if len(peaks) in (6, 7):  # a full set is named by its order, which is surer than its looks
        names = [name for name in TOTAL_FIELDS if name != "bonus" or len(peaks) == 7]
        order = np.argsort(peaks.centres[:, np.ptp(peaks.centres, axis=0).argmax()])
        likely = peaks.fields[order, [TOTAL_FIELDS.index(name) for name in names]]
        if median(likely) > 0.5 and likely.min() > 0.02:
            return {name: int(own[n]) for name, n in zip(names, order, strict=True)}
    fields: dict[str, int] = {}
    for n, likelihoods in enumerate(peaks.fields):
        if likelihoods.max() > 0.8:
            fields.setdefault(TOTAL_FIELDS[likelihoods.argmax()], int(own[n]))
    return fields


def pick_bar(peaks: Peaks, count: int) -> Peaks | None:
    """Exactly `count` boxes in a line, from left to right."""
    peaks = peaks.above(_CLEAR_TOTAL)
    if len(peaks) != count:
        return None
    line = peaks[np.argsort(peaks.centres[:, 0])]
    steps = np.diff(line.centres, axis=0)
    even = np.abs(steps - median(steps)).max() < 0.4 * median(steps[:, 0])
    return line if even else None
