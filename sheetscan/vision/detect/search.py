"""Finds every sheet in a page, and what looks like one but cannot be read."""

from dataclasses import dataclass

import numpy as np

from sheetscan.errors import TooLargeError
from sheetscan.vision.arrays import Array, contains, signed_area
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.confirm import Grid, best_grid
from sheetscan.vision.detect.locate import locate
from sheetscan.vision.detect.unread import Failure
from sheetscan.vision.page import Page
from sheetscan.vision.views import Pyramid


@dataclass(frozen=True)
class Search:
    pyramid: Pyramid
    grids: list[Grid]
    """In reading order."""
    unread: list[Array]
    """Frames."""


def search_page(page: Page) -> Search:
    """The page is decoded a second time, with more pixels, if its sheets are small."""
    search = _search(page.pyramid)
    small = any(grid.column < thresholds.ENOUGH_PIXELS_A_COLUMN for grid in search.grids)
    if (small or search.unread) and page.pyramid.width * 1.1 < page.size[0]:
        return _search(Pyramid(page.decode(2 * thresholds.USUAL_SIDE)))
    return search


def _search(pyramid: Pyramid) -> Search:
    if min(pyramid.width, pyramid.height) < thresholds.SMALLEST_PICTURE:
        return Search(pyramid, [], [])
    grids: list[Grid] = []
    failed: list[Failure] = []
    for side in thresholds.GLANCES:
        before = len(failed)
        for candidate in locate(pyramid, side):
            settled = [grid for grid in grids if grid.is_settled]
            if len(failed) - before < thresholds.MOST_FAILURES and not _taken(
                candidate.frame, settled
            ):
                grid = best_grid(pyramid, candidate.frame)
                if grid is None or not grid.is_sheet:
                    failed.append(Failure(pyramid, candidate, grid))
                else:
                    grids = _with_grid(grids, grid)
            if len(grids) > thresholds.SHEETS_PER_PICTURE:
                raise TooLargeError(
                    f"The picture shows more than {thresholds.SHEETS_PER_PICTURE} sheets. "
                    "Photograph fewer at a time."
                )
        unread = _unread(failed, grids)
        if (
            grids
            and not unread
            and (side != thresholds.GLANCES[0] or _all_seen(pyramid, grids, failed))
        ):
            break
    own = [grid for grid in grids if not any(borrows_rows(grid, other) for other in grids)]
    return Search(pyramid, _reading_order(own), unread)


def borrows_rows(grid: Grid, other: Grid) -> bool:
    """The edge of a sheet underneath and the rows of the top sheet can make up a grid."""
    if grid.likeness * grid.cells.legible.sum() >= other.likeness * other.cells.legible.sum():
        return False
    gaps = grid.cells.poses[grid.cells.legible, None, :, 2] - other.cells.poses[:, :, 2]
    shared = np.linalg.norm(gaps, axis=2).min(1) < thresholds.SAME_PLACE * other.column
    return bool(shared.mean() > thresholds.BORROWED_NUMBERS)


def _all_seen(pyramid: Pyramid, grids: list[Grid], failed: list[Failure]) -> bool:
    """One glance may miss others beside a small sheet, or frame a sheet badly."""
    narrowest = min(np.hypot(*(g.alignment.frame[1] - g.alignment.frame[0])) for g in grids)
    large = narrowest > thresholds.LARGE_SHEET * max(pyramid.width, pyramid.height)
    sure = large and all(grid.is_settled for grid in grids)
    return bool(sure) and all(_taken(each.candidate.frame, grids) for each in failed)


def _overlap(first: Array, second: Array) -> bool:
    return contains(first, second.mean(0)) or contains(second, first.mean(0))


def _with_grid(grids: list[Grid], new: Grid) -> list[Grid]:
    """A place stays with its first grid, unless only the new one is settled."""
    there = [grid for grid in grids if _taken(new.alignment.frame, [grid])]
    if there and (not new.is_settled or any(grid.is_settled for grid in there)):
        return grids
    return [grid for grid in grids if all(grid is not old for old in there)] + [new]


def _taken(frame: Array, grids: list[Grid]) -> bool:
    return any(contains(grid.alignment.frame, frame.mean(0)) for grid in grids)


def _unread(failed: list[Failure], grids: list[Grid]) -> list[Array]:
    frames = [grid.alignment.frame for grid in grids]
    for each in failed:
        taken = any(_overlap(each.candidate.frame, frame) for frame in frames)
        if not taken and each.unread_frame is not None:
            frames.append(each.unread_frame)
    return frames[len(grids) :]


def _reading_order(grids: list[Grid]) -> list[Grid]:
    """Line by line down the picture; a line holds the sheets that lie level with its first."""
    waiting = sorted(grids, key=lambda grid: grid.alignment.frame[:, 1].mean())
    ordered: list[Grid] = []
    while waiting:
        top = waiting[0].alignment.frame
        level = top[:, 1].mean() + thresholds.SAME_LINE * np.sqrt(abs(signed_area(top)))
        line = [grid for grid in waiting if grid.alignment.frame[:, 1].mean() <= level]
        ordered += sorted(line, key=lambda grid: grid.alignment.frame[:, 0].mean())
        waiting = waiting[len(line) :]
    return ordered
