"""Finds every grid in a picture that shows the printed numbers of a Qwixx sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sheetscan.errors import TooLargeError
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, contains, signed_area
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.align import Alignment, align
from sheetscan.vision.detect.identify import likeness
from sheetscan.vision.detect.locate import locate, relocate
from sheetscan.vision.read.boxes import Measurements, measure
from sheetscan.vision.views import Pyramid

GLANCE_SIDE = 320
SHEETS_PER_PICTURE = thresholds.SHEETS_PER_PICTURE

_SMALLEST_PICTURE = 60
_CONVINCING = 0.8
_LARGE_SHEET = 0.4
"""A share of the picture's longer side. Beside a smaller sheet, one glance may miss others."""
_MOST_FAILURES = 12
_LAST_GLANCE = 448
"""For a picture that seems empty: a table's pattern can hide a sheet at one scale only."""


@dataclass(frozen=True)
class Grid:
    alignment: Alignment
    seen: Measurements
    """Each row's numbers and lock, then the circles and penalty boxes that were found."""

    @cached_property
    def cells(self) -> Measurements:
        return self.seen[_cell_indices(self.alignment)]


def _cell_indices(alignment: Alignment) -> Array:
    return np.arange(alignment.lattice.seen.size).reshape(4, -1)[:, :-1].ravel()


def measure_grid(pyramid: Pyramid, alignment: Alignment) -> Grid:
    poses = [alignment.row_poses().reshape(-1, 2, 3)]
    if alignment.has_circles:
        poses.append(alignment.circle_poses().reshape(-1, 2, 3))
    if penalties := alignment.penalties:
        poses.append(alignment.group_poses(penalties))
    return Grid(alignment, measure(pyramid, np.concatenate(poses)))


def find_grids(pyramid: Pyramid, named: Variant | None = None) -> list[Grid]:
    """In reading order."""
    longer = max(pyramid.width, pyramid.height)
    if min(pyramid.width, pyramid.height) < _SMALLEST_PICTURE:
        return []
    grids: list[Grid] = []
    for side in (GLANCE_SIDE, 2 * GLANCE_SIDE, _LAST_GLANCE):
        failures = 0
        for frame in (candidate.frame for candidate in locate(pyramid, side)):
            if failures < _MOST_FAILURES and not _taken(frame, grids):
                grid = _confirm(pyramid, frame, named)
                if grid and not _taken(grid.alignment.frame, grids):
                    grids.append(grid)
                failures += grid is None
            if len(grids) > SHEETS_PER_PICTURE:
                raise TooLargeError(
                    f"The picture shows more than {SHEETS_PER_PICTURE} sheets. "
                    "Photograph fewer at a time."
                )
        widths = [np.hypot(*(g.alignment.frame[1] - g.alignment.frame[0])) for g in grids]
        all_seen = widths and not failures and min(widths) > _LARGE_SHEET * longer
        if all_seen or (grids and side != GLANCE_SIDE):
            break
    return _reading_order(grids)


def _taken(frame: Array, grids: list[Grid]) -> bool:
    return any(contains(grid.alignment.frame, frame.mean(0)) for grid in grids)


def _guesses(pyramid: Pyramid, frame: Array) -> Iterator[Array]:
    """The frame as located; then looked at closely, upside down, and in a mirror."""
    yield frame
    closer = relocate(pyramid, frame)
    if closer is None:
        return
    yield closer.frame
    yield np.roll(closer.frame, 2, axis=0)
    unmirrored = relocate(pyramid, closer.frame[[1, 0, 3, 2]])
    if unmirrored is not None:
        yield unmirrored.frame


def _confirm(pyramid: Pyramid, frame: Array, named: Variant | None) -> Grid | None:
    best, best_fit = None, thresholds.NUMBERS_OF_A_SHEET
    for guess in _guesses(pyramid, frame):
        alignment = align(pyramid, guess)
        if alignment is not None:
            grid = measure_grid(pyramid, alignment)
            fit = likeness(grid.cells, named)
            if fit > best_fit:
                best, best_fit = grid, fit
            if fit > _CONVINCING:
                break
    return best


def _reading_order(grids: list[Grid]) -> list[Grid]:
    """Line by line down the picture; a line holds the sheets that lie level with its first."""
    waiting = sorted(grids, key=lambda grid: grid.alignment.frame[:, 1].mean())
    ordered: list[Grid] = []
    while waiting:
        top = waiting[0].alignment.frame
        level = top[:, 1].mean() + 0.6 * np.sqrt(abs(signed_area(top)))
        line = [grid for grid in waiting if grid.alignment.frame[:, 1].mean() <= level]
        ordered += sorted(line, key=lambda grid: grid.alignment.frame[:, 0].mean())
        waiting = waiting[len(line) :]
    return ordered
