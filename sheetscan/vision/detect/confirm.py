"""A candidate is a sheet only if its grid shows the printed numbers of one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from sheetscan.rules.variants import all_variants
from sheetscan.vision.arrays import Array, median
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.align import Alignment, align
from sheetscan.vision.detect.locate import relocate
from sheetscan.vision.outputs import PRINTED
from sheetscan.vision.read.boxes import Measurements, read_boxes
from sheetscan.vision.views import Pyramid


@dataclass(frozen=True)
class Grid:
    """A sheet's boxes, read but not yet named. Rows are counted from the top."""

    pyramid: Pyramid
    alignment: Alignment
    seen: Measurements
    parts: dict[str, Array]
    """Where in `seen` the "numbers", "locks", boxes "between" the rows and "penalties" are."""

    @cached_property
    def cells(self) -> Measurements:
        return self.seen[self.parts["numbers"].ravel()]

    @property
    def penalty_poses(self) -> Array:
        return np.asarray(self.seen.poses[self.parts.get("penalties", [])])

    @property
    def column(self) -> float:
        """Picture pixels from one number to the next."""
        steps = np.diff(self.cells.poses[:, :, 2], axis=0)
        return float(median(np.hypot(*steps.T)))

    @property
    def is_sheet(self) -> bool:
        if self.alignment.faults:
            return self.likeness > thresholds.NUMBERS_OF_A_SHEET
        return self.likeness > thresholds.NUMBERS_OF_A_WHOLE_GRID

    @cached_property
    def likeness(self) -> float:
        """The share of legible numbers that fit a row of a Qwixx sheet."""
        cells, columns = self.cells, self.alignment.lattice.columns
        legible = cells.legible.reshape(-1, columns)
        if legible.mean() < thresholds.FEWEST_LEGIBLE:
            return 0
        printed = cells.printed.reshape(*legible.shape, -1)
        fits = printed[:, np.arange(columns), _known_rows(columns)] > thresholds.NUMBER_FITS
        known = (fits & legible[:, None]).sum(2).max(1)
        # A home-made sheet may shuffle its numbers, but it still has each once in a row.
        clear = (printed[..., 2 : columns + 2] > thresholds.NUMBER_CLEAR) & legible[..., None]
        shuffled = clear.any(1).sum(1) - thresholds.SHUFFLED_DISCOUNT * columns
        return float(np.maximum(known, shuffled).sum() / legible.sum())


@cache
def _known_rows(columns: int) -> Array:
    rows = {row for variant in all_variants().values() for row in variant.numbers}
    return np.array([[PRINTED.index(str(n)) for n in row] for row in rows if len(row) == columns])


def read_grid(pyramid: Pyramid, alignment: Alignment) -> Grid:
    """The finder may take locks for numbers, or a column of names or scores for either.

    The reader sees each box larger, so it has the last word on where the rows begin and end.
    """
    grid = _read(pyramid, alignment.with_locks(True))
    by = _columns_off(grid)
    if by:
        grid = _read(pyramid, alignment.shifted(by))
    last = grid.seen[grid.parts["locks"]]
    nothing, lock = (last.printed[:, :2] * last.visible[:, None]).mean(0)
    boxes_there = by < 0 or (alignment.lattice.has_locks and not by)
    if lock > 0.5 or (boxes_there and nothing < 0.5):
        return grid
    return _read(pyramid, grid.alignment.with_locks(False))


def _columns_off(grid: Grid) -> int:
    """By how many columns the numbers lie further right than the lattice has them."""
    places = np.column_stack([grid.parts["numbers"], grid.parts["locks"]])
    columns, printed = places.shape[1] - 1, grid.seen.printed[places]
    known, inner = _known_rows(columns)[:, 1:-1], np.arange(1, columns - 1)
    fits = {by: printed[:, inner + by, known].mean(2).max(1).mean() for by in (0, -1, 1)}
    if fits[best := max(fits, key=fits.__getitem__)] > thresholds.NUMBERS_OF_A_SHEET:
        return best
    first, *_, last, lock = grid.seen.numeral[places].mean(0)  # the numbers are shuffled
    return -1 if last < 0.5 else int(lock > max(first, 0.5))


def _read(pyramid: Pyramid, alignment: Alignment) -> Grid:
    poses, parts, count = [], {}, 0
    for name, each in alignment.box_poses().items():
        poses.append(each.reshape(-1, 2, 3))
        parts[name] = np.arange(count, count + len(poses[-1])).reshape(each.shape[:-2])
        count += len(poses[-1])
    return Grid(pyramid, alignment, read_boxes(pyramid, np.concatenate(poses)), parts)


def _guesses(pyramid: Pyramid, frame: Array) -> Iterator[Array]:
    """The frame as located; then looked at closely, upside down, and in a mirror."""
    yield frame
    closer = relocate(pyramid, frame)
    if closer is None:
        return
    yield closer.frame
    yield np.roll(closer.frame, 2, axis=0)
    if unmirrored := relocate(pyramid, closer.frame[[1, 0, 3, 2]]):
        yield unmirrored.frame


def best_grid(pyramid: Pyramid, frame: Array) -> Grid | None:
    """The grid near a rough frame that looks most like a sheet, however little that is."""
    best: Grid | None = None
    for guess in _guesses(pyramid, frame):
        if alignment := align(pyramid, guess):
            grid = read_grid(pyramid, alignment)
            best = grid if best is None or grid.likeness > best.likeness else best
            if grid.likeness > thresholds.CONVINCING:
                break
    return best
