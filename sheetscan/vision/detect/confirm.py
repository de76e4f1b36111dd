"""A candidate is a sheet only if its grid shows the printed numbers of one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from sheetscan.rules.variants import all_variants
from sheetscan.vision.arrays import Array, distances, median, project
from sheetscan.vision.detect.align import Alignment, align
from sheetscan.vision.detect.lattice import USUAL_COLUMNS
from sheetscan.vision.detect.locate import relocate
from sheetscan.vision.detect.prints import Prints, read_closer, read_prints
from sheetscan.vision.outputs import PRINTED
from sheetscan.vision.views import Pyramid

FEWEST_LEGIBLE = 0.25
"""A share of the numbers. Fewer prove nothing."""
NUMBER_FITS = 0.3
"""From this probability on, a number fits a known row. In any order, it must be as near to 1."""
SHUFFLED_DISCOUNT = 0.12
"""A share of a row. Any grid of numbers has some different ones."""
NUMBERS_OF_A_SHEET = 0.55
CONVINCING = 0.8
"""Shares of the legible numbers that fit: for a sheet, and to try no other guess."""
NUMBERS_OF_A_WHOLE_GRID = 0.35
"""The share that is enough where every box lies in its place, the penalties included."""
SAME_PLACE = 0.75
"""Columns. Any point within a sheet's rows is as near to one of its numbers."""
HUES_OF_GREY = 0.04
"""The median deviation of the cells' log tints. Less is a picture without colour."""


@dataclass(frozen=True)
class Grid:
    """A sheet's boxes, read but not yet named. Rows are counted from the top."""

    pyramid: Pyramid
    alignment: Alignment
    seen: Prints
    parts: dict[str, Array]
    """Where in `seen` the "numbers", "locks", boxes "between" the rows and "penalties" are."""
    foreign: Array | None = None
    """The centres of the boxes of other sheets."""

    def covered(self, poses: Array) -> Array:
        """Which of these places are another sheet's."""
        if self.foreign is None or not len(self.foreign):
            return np.zeros(len(poses), bool)
        gaps = distances(poses[..., -1], self.foreign)
        return np.asarray(gaps.min(1) < SAME_PLACE * self.column)

    @cached_property
    def cells(self) -> Prints:
        return self.seen[: self.parts["numbers"].size]

    @property
    def penalty_poses(self) -> Array:
        return np.asarray(self.seen.poses[self.parts.get("penalties", [])])

    @cached_property
    def column(self) -> float:
        """Picture pixels from one number to the next."""
        steps = np.diff(self.cells.poses[:, :, 2], axis=0)
        return float(median(np.hypot(*steps.T)))

    @cached_property
    def blur(self) -> float:
        """Its deviation, in columns."""
        return float(median(self.cells.blur[self.cells.visible]))

    @cached_property
    def is_grey(self) -> bool:
        """Whether all cells have one hue, whatever the colour of the light and of the pen."""
        # Line by line, because the colour may be only in a band above and below white cells.
        lines = self.cells.views[:, :, 6:-6:4].transpose(2, 3, 0, 1).astype(np.float32, order="C")
        levels = np.log(lines + 8)
        tints = median(levels - levels.mean(1, keepdims=True)).swapaxes(0, 1)
        alike = median(np.abs(tints - median(tints))).max() < HUES_OF_GREY
        return bool(alike or median(self.cells.colour[:, -1]) > 0.5)

    @property
    def is_sheet(self) -> bool:
        if self.alignment.faults:
            return self.likeness > NUMBERS_OF_A_SHEET
        return self.likeness > NUMBERS_OF_A_WHOLE_GRID

    @property
    def likeness(self) -> float:
        """The share of legible numbers that fit a row of a Qwixx sheet."""
        return self._shares[0]

    @property
    def convincing(self) -> bool:
        """Only a known order is: upside down, any numbers may pass for shuffled ones."""
        return self._shares[1] > CONVINCING

    @property
    def is_settled(self) -> bool:
        """Otherwise a better frame for the same sheet may replace it."""
        return self.convincing or not self.alignment.faults

    @cached_property
    def _shares(self) -> tuple[float, float]:
        """Of numbers in any order, and in a known one."""
        cells, columns = self.cells, self.alignment.lattice.columns
        legible = cells.legible.reshape(-1, columns)
        if legible.mean() < FEWEST_LEGIBLE:
            return 0, 0
        printed = cells.printed.reshape(*legible.shape, -1)
        fits = printed[:, np.arange(columns), _known_rows(columns)] > NUMBER_FITS
        known = (fits & legible[:, None]).sum(2).max(1)
        # A home-made sheet may shuffle its numbers, but it still has each once in a row.
        clear = (printed[..., 2 : columns + 2] > 1 - NUMBER_FITS) & legible[..., None]
        shuffled = clear.any(1).sum(1) - SHUFFLED_DISCOUNT * columns
        count = legible.sum()
        return float(np.maximum(known, shuffled).sum() / count), float(known.sum() / count)


@cache
def _known_rows(columns: int) -> Array:
    rows = {row for variant in all_variants().values() for row in variant.numbers}
    return np.array([[PRINTED.index(str(n)) for n in row] for row in rows if len(row) == columns])


def read_grid(pyramid: Pyramid, alignment: Alignment) -> Grid:
    """The finder may take locks for numbers, or a column of names or scores for either.

    The print reader sees each box larger, so it has the last word on where the rows begin and end.
    """
    grid = _read(pyramid, alignment.with_locks(True))
    by = _columns_off(grid)
    if by:
        grid = _read(pyramid, alignment.shifted(by))
    last = grid.seen[grid.parts["locks"]]
    nothing, lock = (last.printed[:, :2] * last.visible[:, None]).T
    boxes_there = by < 0 or (alignment.lattice.has_locks and not by)
    # One lock proves them all: another sheet may cover the rest.
    if lock.max() > 0.5 or (boxes_there and (nothing * last.clean).mean() < 0.5):
        return grid
    return _read(pyramid, grid.alignment.with_locks(False))


def _columns_off(grid: Grid) -> int:
    """By how many columns the numbers lie further right than the lattice has them."""
    places = np.column_stack([grid.parts["numbers"], grid.parts["locks"]])
    columns, printed = places.shape[1] - 1, grid.seen.printed[places]
    known, inner = _known_rows(columns)[:, 1:-1], np.arange(1, columns - 1)
    fits = {by: printed[:, inner + by, known].mean(2).max(1).mean() for by in (0, -1, 1)}
    if fits[best := max(fits, key=fits.__getitem__)] > NUMBERS_OF_A_SHEET:
        return best
    first, *_, last, lock = grid.seen.numeral[places].mean(0)  # the numbers are shuffled
    return -1 if last < 0.5 else int(lock > max(first, 0.5))


def _read(pyramid: Pyramid, alignment: Alignment) -> Grid:
    poses, parts, count = [], {}, 0
    for name, each in alignment.box_poses().items():
        poses.append(each.reshape(-1, 2, 3))
        parts[name] = np.arange(count, count + len(poses[-1])).reshape(each.shape[:-2])
        count += len(poses[-1])
    return Grid(pyramid, alignment, read_prints(pyramid, np.concatenate(poses)), parts)


def column_of(frame: Array) -> float:
    """Picture pixels, if this is the frame of a usual sheet."""
    return float(np.hypot(*(frame[1] - frame[0]))) / USUAL_COLUMNS


def _grids(pyramid: Pyramid, frame: Array) -> Iterator[Grid]:
    """From the frame as located; then looked at closely, and in a mirror. Each both ways up."""
    yield from _both_ways_up(pyramid, frame)
    if closer := relocate(pyramid, frame):
        again = _both_ways_up(pyramid, closer.frame)  # runs once, here or at the end
        if np.abs(closer.frame - frame).max() > SAME_PLACE * column_of(frame):
            yield from again
        unmirrored = relocate(pyramid, closer.frame[[1, 0, 3, 2]])
        if unmirrored and unmirrored.certainty > 0.5:
            yield from _both_ways_up(pyramid, unmirrored.frame)
        yield from again  # nearly the same frame promises least, and the budget may run out


def _both_ways_up(pyramid: Pyramid, frame: Array) -> Iterator[Grid]:
    if alignment := align(pyramid, frame):
        yield read_grid(pyramid, alignment)
        # Long rows that are not Longo's may be a usual sheet's, and the ends of one underneath.
        lattice = alignment.lattice
        usual = lattice.centres[[0, 0, -1, -1], [-USUAL_COLUMNS - 1, -1, -1, -USUAL_COLUMNS - 1]]
        if lattice.columns > USUAL_COLUMNS and (
            part := align(pyramid, project(alignment.to_picture, usual))
        ):
            yield read_grid(pyramid, part)
    if turned := align(pyramid, np.roll(alignment.frame if alignment else frame, 2, axis=0)):
        yield read_grid(pyramid, turned)


def best_grid(pyramid: Pyramid, frame: Array, limit: int) -> Grid | None:
    """The grid near a rough frame that looks most like a sheet, however little that is.

    Past a `limit` of viewed pixels, it makes no further guess.
    """
    tried = []
    for grid in _grids(pyramid, frame):
        if grid.convincing:
            return grid
        tried.append(grid)
        if pyramid.pixels_viewed > limit:
            break
    if not any(grid.is_sheet for grid in tried):  # tiny numbers, where every box lies in its place
        whole = (grid for grid in tried if not grid.alignment.faults)
        tried += [replace(g, seen=read_closer(pyramid, g.seen)) for g in whole]
    return max(tried, key=lambda grid: grid.likeness, default=None)
