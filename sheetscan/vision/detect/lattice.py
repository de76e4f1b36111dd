"""Sorts the numbers and locks on a canvas into rows and columns."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import median_low

import numpy as np

from sheetscan.vision.arrays import Array, distances, is_convex, median
from sheetscan.vision.detect.peaks import CLEAR_BOX, SURE_BOX, Peaks
from sheetscan.vision.views import CANVAS_FRAME

FEWEST_NUMBERS = 16
"""Fewer do not make a lattice."""
OFF_ROW = 14
"""Canvas pixels. A number this far from its row's line is another sheet's: over half a row."""
LOCK_GAP = 0.15
"""Columns. Editions set the lock a little apart from the last number."""
SNAP = 0.36
"""Columns. How far a printed box may lie from its smooth place; a group of them, twice as far."""
STIFFNESS = 0.08
"""Of the lattice's surface. It keeps few boxes from bending it wildly."""
TOLERANCES = (0.6, 0.13)
"""Columns, in the first and the last round of the robust fit."""
ROWS, USUAL_COLUMNS = 4, 11

_COLUMN_COUNTS = (USUAL_COLUMNS, 15)
_ROUNDS = np.geomspace(*TOLERANCES, 5).tolist()


@dataclass(frozen=True)
class Lattice:
    """Rows of numbers, each with its lock as one more column, in canvas pixels.

    On a sheet without locks, that column is where they would be.
    """

    centres: Array
    """(4, columns + 1, 2)"""
    seen: Array
    """(4, columns + 1): false where a place is only inferred from its neighbours."""
    smooth: Array
    """The centres without their individual errors; good for directions."""
    strays: int
    """Clear numbers and locks that have no place in the lattice."""
    has_locks: bool

    @property
    def columns(self) -> int:
        return int(self.centres.shape[1]) - 1

    @cached_property
    def frame(self) -> Array:
        return self.centres[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def pitch(self) -> float:
        return float(np.diff(self.smooth[:, :-1, 0]).mean())

    def with_locks(self, has_locks: bool) -> "Lattice":
        """A sheet without locks misses none."""
        seen = self.seen.copy()
        seen[:, -1] |= not has_locks
        return replace(self, seen=seen, has_locks=has_locks)

    def shifted(self, by: int, boxes: Peaks) -> "Lattice":
        """One column further right (1) or left (-1), with the new one moved onto `boxes`."""
        end, kept = (-1, np.s_[:, 1:]) if by > 0 else (0, np.s_[:, :-1])
        expected = self.centres[:, end] + self.smooth[:, end] - self.smooth[:, end - by]
        found, seen = snap(expected, boxes, SNAP * self.pitch)
        new = (found, self.centres), (seen, self.seen), (expected, self.smooth)
        centres, seen, smooth = (
            np.hstack([old[kept], column[:, None]][::by]) for column, old in new
        )
        return Lattice(centres, seen, smooth, strays=0, has_locks=True)

    def directions(self, points: Array) -> Array:
        """(n, 2, 2): as columns, the unit vectors along and across the rows near each point."""
        nearest = distances(points, self.smooth.reshape(-1, 2)).argmin(1)
        return np.asarray(self._directions[nearest])

    @cached_property
    def _directions(self) -> Array:
        steps = [np.gradient(self.smooth, axis=axis).reshape(-1, 2) for axis in (1, 0)]
        return np.stack([s / (np.linalg.norm(s, axis=1, keepdims=True) + 1e-9) for s in steps], -1)


def fit_lattice(numbers: Peaks, locks: Peaks) -> Lattice | None:
    clear = numbers.above(CLEAR_BOX)
    lines = [_sorted_row(clear, row) for row in range(ROWS)]
    gaps = np.concatenate([np.diff(line[:, 0]) for line in lines])
    if len(clear) < FEWEST_NUMBERS or sum(len(line) > 2 for line in lines) < ROWS - 1:
        return None
    pitch = max(float(median(gaps)), 1)
    fits = float(np.ptp(CANVAS_FRAME[:, 0])) / pitch
    longest = float(median(np.array([len(line) for line in lines])))
    # Where too few numbers are seen to count them, their distance tells.
    # A row may also run on into that of another sheet.
    count = min(longest, fits + 1) if longest >= USUAL_COLUMNS - 1 else fits - 0.5
    columns = min(_COLUMN_COUNTS, key=lambda each: abs(each - count))
    if len(ends := locks.above(CLEAR_BOX)) < 2:  # a single one is more likely a crossed number
        locks = ends = locks[:0]
    places, points = _count_columns(lines, ends, pitch, columns)
    weights = _surface(places, points, columns, pitch)
    smooth = (_terms_of_all(columns) @ weights).reshape(ROWS, columns + 1, 2)
    centres, seen = smooth.copy(), np.zeros((ROWS, columns + 1), bool)
    centres[:, :-1], seen[:, :-1] = snap(smooth[:, :-1], numbers, SNAP * pitch)
    near, found = snap(smooth[:, -1], locks, 2 * SNAP * pitch)
    if found.any():
        centres[:, -1] += median((near - smooth[:, -1])[found])
        centres[:, -1], seen[:, -1] = snap(centres[:, -1], locks, SNAP * pitch)
    sure = np.vstack([numbers.above(SURE_BOX).centres, locks.above(SURE_BOX).centres])
    away = distances(sure, centres.reshape(-1, 2)).min(1)
    inside = np.abs(sure - centres.mean((0, 1))) < np.ptp(centres, axis=(0, 1)) / 2 + pitch * (
        1 + SNAP
    )
    in_order = (np.diff(smooth[..., 1], axis=0) > 1).all() and (np.diff(smooth[..., 0]) > 1).all()
    if seen.sum() < FEWEST_NUMBERS or not in_order:
        return None
    lattice = Lattice(centres, seen, smooth, int(((away > 1) & inside.all(1)).sum()), True)
    return lattice.with_locks(bool(seen[:, -1].any())) if is_convex(lattice.frame) else None


def snap(expected: Array, peaks: Peaks, reach: float) -> tuple[Array, Array]:
    """Move points (..., 2) to the printed box within `reach`; also returns which had one."""
    if not len(peaks):
        return expected, np.zeros(expected.shape[:-1], bool)
    distance = distances(expected, peaks.centres)
    found = distance.min(-1) < reach
    return np.where(found[..., None], peaks.centres[distance.argmin(-1)], expected), found


def _sorted_row(peaks: Peaks, row: int) -> Array:
    """A row's centres from left to right, without those of a neighbouring sheet."""
    line = peaks.centres[peaks.rows == row]
    if len(line) > 3:
        step = (line[:, None] - line).reshape(-1, 2)
        step = step[step[:, 0] >= 1]
        slope = median(step[:, 1] / step[:, 0]) if len(step) else 0
        height = line[:, 1] - slope * line[:, 0]
        line = line[np.abs(height - median(height)) < OFF_ROW]
    return np.asarray(line[np.argsort(line[:, 0])])


def _count_columns(
    lines: list[Array], locks: Peaks, pitch: float, columns: int
) -> tuple[Array, Array]:
    """Each centre's (column, row), counted back from its row's lock."""
    places, points = [], []
    ends = locks.centres[locks.centres[:, 0] > CANVAS_FRAME[:, 0].mean()]
    for row, line in enumerate(lines):
        if len(line) < 3:
            continue
        if len(ends):
            lock = ends[np.abs(ends[:, 1] - line[-1, 1]).argmin()]
            line = line[line[:, 0] < lock[0] - pitch / 2]
            if len(line) < 3:
                continue
        gaps = np.diff(line[:, 0])
        single = np.round(gaps / pitch) == 1
        local = np.full(len(gaps), pitch)
        if single.any():
            local = np.interp(line[1:, 0], line[1:, 0][single], gaps[single])
        index = np.concatenate([[0], np.cumsum(np.round(gaps / local))])
        if len(ends):
            to_lock = max(1, round((lock[0] - line[-1, 0]) / local[-1] - LOCK_GAP))
            index += columns - to_lock - index[-1]
        else:
            start = min(other[0, 0] for other in lines if len(other))
            index += max(0, min(round((line[0, 0] - start) / pitch), columns - 1 - index[-1]))
        places.append(np.column_stack([index, np.full(len(line), row)]))
        points.append(line)
    if not points:
        return np.empty((0, 2)), np.empty((0, 2))
    return np.vstack(_lined_up(places, points, pitch)), np.vstack(points)


def _lined_up(places: list[Array], points: list[Array], pitch: float) -> list[Array]:
    """Most rows are counted right. One that jumps aside took something else for its lock."""
    starts = [median(x[:, 0] / pitch - at[:, 0]) for at, x in zip(places, points, strict=True)]
    jumps = np.diff(starts, prepend=starts[0]).round().cumsum()
    usual = median_low(jumps)
    return [at + (jump - usual, 0) for at, jump in zip(places, jumps, strict=True)]


def _terms(places: Array, columns: int) -> Array:
    """A surface that bends with curled paper, and lets Big Points space its rows unevenly."""
    x, y = places[:, 0] / columns * 2 - 1, places[:, 1] / (ROWS - 1) * 2 - 1
    terms = [np.ones_like(x), x, y, y * y, y**3, x * x, x**3, x * y, x * x * y]
    return np.column_stack(terms)


@cache
def _terms_of_all(columns: int) -> Array:
    return _terms(np.array([(x, y) for y in range(ROWS) for x in range(columns + 1)]), columns)


def _surface(places: Array, points: Array, columns: int, pitch: float) -> Array:
    terms = _terms(places, columns)
    trust = ((places[:, 0] >= 0) & (places[:, 0] < columns)).astype(float)
    weight, stiffness = trust, np.diag(np.where(np.arange(terms.shape[1]) < 3, 1e-8, STIFFNESS**2))
    for scale in _ROUNDS:
        weighted = terms.T * weight
        solution = np.linalg.solve(weighted @ terms + stiffness, weighted @ points)
        error = np.hypot(*(terms @ solution - points).T) / (scale * pitch)
        weight = trust / (1 + error**2) ** 2
    return solution
