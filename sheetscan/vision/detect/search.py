"""Finds every sheet in a page, and what looks like one but cannot be read."""

from dataclasses import dataclass

import numpy as np

from sheetscan.errors import TooLargeError
from sheetscan.vision.arrays import Array, contains, signed_area
from sheetscan.vision.detect.confirm import Grid, best_grid, column_of
from sheetscan.vision.detect.lattice import USUAL_COLUMNS
from sheetscan.vision.detect.locate import locate
from sheetscan.vision.detect.overlap import set_apart
from sheetscan.vision.detect.unread import OUTLINE_OF_A_PART, WHOLE_OUTLINE, Attempt, unread_frames
from sheetscan.vision.detect.votes import SHEETS_PER_PICTURE, Candidate
from sheetscan.vision.outputs import LOCATOR_MULTIPLE
from sheetscan.vision.page import LARGEST_SIDE, SMALL_SIDE, Page
from sheetscan.vision.views import Pyramid

ENOUGH_PIXELS_A_COLUMN = 36
"""With fewer, a larger picture is decoded again. A ribbon has 32."""
GLANCES = (320, 640, 448)
"""Pixels of the longer side. The second finds small sheets, the third what a pattern hid."""
LARGE_SHEET = 0.25
"""A share of the longer side. Beside a narrower sheet, the first glance may miss others."""
BUDGET = 1_500_000
"""Pixels of views, and as many again for each sheet that is found. A clear one takes a quarter."""
SAME_LINE = 0.6
"""In sides of a square as large as the frame. Sheets this level are read as one line."""


@dataclass(frozen=True)
class Search:
    pyramid: Pyramid
    grids: list[Grid]
    """In reading order."""
    unread: list[Array]
    """Frames."""
    gave_up: bool = False
    """The budget ran out before every candidate was tried."""


class _TooSmallError(Exception):
    """Something may be a sheet, and has too few pixels."""

    def __init__(self, column: float = ENOUGH_PIXELS_A_COLUMN) -> None:
        self.column = column


def search_page(page: Page, side: int | None = None) -> Search:
    """From `side` on, the page is decoded with more pixels until its sheets have enough."""
    side, spent = side or page.first_side, 0
    while True:
        pyramid = page.at(side)
        last = side == LARGEST_SIDE or pyramid.width * 1.1 >= page.size[0]
        tries = _Tries(pyramid, None if last else side, min(spent, BUDGET // 2))
        try:
            return _search(pyramid, tries)
        except _TooSmallError as small:
            side = 2 * side if 2 * small.column > ENOUGH_PIXELS_A_COLUMN else LARGEST_SIDE
            spent = tries.spent


class _Tries:
    """The candidates of one picture, tried as far as the budget goes."""

    def __init__(self, pyramid: Pyramid, side: int | None, spent: int) -> None:
        """`side` is None where there are no more pixels to be had."""
        self._pyramid, self._side, self._start = pyramid, side, pyramid.pixels_viewed - spent
        self.grids: list[Grid] = []
        self.tried: list[Attempt] = []
        self.cut_short: list[Attempt] = []

    @property
    def spent(self) -> int:
        return self._pyramid.pixels_viewed - self._start

    def add(self, candidate: Candidate) -> None:
        if _taken(candidate.middle, [grid for grid in self.grids if grid.is_settled]):
            return
        column = column_of(candidate.frame)
        if self._side == SMALL_SIDE and column < ENOUGH_PIXELS_A_COLUMN:
            raise _TooSmallError(column) if candidate.certainty > WHOLE_OUTLINE else _TooSmallError
        pyramid, limit = self._pyramid, self._start + BUDGET * (1 + len(self.grids))
        affordable = pyramid.pixels_viewed <= limit
        grid = best_grid(pyramid, candidate.frame, limit) if affordable else None
        attempt = Attempt(pyramid, candidate, grid)
        if affordable:
            self.tried.append(attempt)
        if grid and grid.is_sheet:
            self.grids = _with_grid(self.grids, grid)
            if self._side and grid.column < ENOUGH_PIXELS_A_COLUMN:
                raise _TooSmallError
        elif pyramid.pixels_viewed > limit:
            self.cut_short.append(attempt)
        elif self._side and column < ENOUGH_PIXELS_A_COLUMN and attempt.unread_frame is not None:
            raise _TooSmallError
        if len(self.grids) > SHEETS_PER_PICTURE:
            raise TooLargeError(
                f"The picture shows more than {SHEETS_PER_PICTURE} sheets. "
                "Photograph fewer at a time."
            )


def _search(pyramid: Pyramid, tries: _Tries) -> Search:
    if min(pyramid.width, pyramid.height) < LOCATOR_MULTIPLE:  # too narrow for four rows
        return Search(pyramid, [], [])
    for side in GLANCES:
        for candidate in sorted(locate(pyramid, side), key=lambda each: each.certainty < 0.5):
            tries.add(candidate)
        own = set_apart(tries.grids)
        frames = [grid.alignment.frame for grid in own]
        unread = unread_frames(tries.tried, frames)
        clear = own and not unread
        if tries.cut_short or (
            clear and (side != GLANCES[0] or _all_seen(pyramid, own, tries.tried))
        ):
            break
    likely = [each for each in tries.cut_short if each.candidate.certainty > OUTLINE_OF_A_PART]
    if own:  # beside real sheets, what was not tried may well be another
        unread = unread_frames([*tries.tried, *likely], frames)
    return Search(pyramid, _reading_order(own), unread, bool(likely))


def _all_seen(pyramid: Pyramid, grids: list[Grid], tried: list[Attempt]) -> bool:
    """One glance may miss others beside a small sheet, or frame a sheet badly."""
    frames = [grid.alignment.frame for grid in grids]
    narrowest = min(map(column_of, frames)) * USUAL_COLUMNS
    large = narrowest > LARGE_SHEET * max(pyramid.width, pyramid.height)
    sure = large and all(grid.is_settled for grid in grids)
    return bool(sure) and not any(each.sticks_out(frames) for each in tried)


def _with_grid(grids: list[Grid], new: Grid) -> list[Grid]:
    """A place stays with its first grid, unless only the new one is settled."""
    there = [grid for grid in grids if _taken(new.alignment.frame.mean(0), [grid])]
    if there and (not new.is_settled or any(grid.is_settled for grid in there)):
        return grids
    return [grid for grid in grids if all(grid is not old for old in there)] + [new]


def _taken(point: Array, grids: list[Grid]) -> bool:
    return any(contains(grid.alignment.frame, point) for grid in grids)


def _reading_order(grids: list[Grid]) -> list[Grid]:
    """Line by line down the picture; a line holds the sheets that lie level with its first."""
    waiting = sorted(grids, key=lambda grid: grid.alignment.frame[:, 1].mean())
    ordered: list[Grid] = []
    while waiting:
        top = waiting[0].alignment.frame
        level = top[:, 1].mean() + SAME_LINE * np.sqrt(abs(signed_area(top)))
        line = [grid for grid in waiting if grid.alignment.frame[:, 1].mean() <= level]
        ordered += sorted(line, key=lambda grid: grid.alignment.frame[:, 0].mean())
        waiting = waiting[len(line) :]
    return ordered
