from dataclasses import replace

import numpy as np

from sheetscan.inputs.load import open_pages
from sheetscan.vision.detect import search
from sheetscan.vision.detect.search import borrows_rows, search_page
from training.synth.materials import read_rgb


def moved_up(grid, rows, hidden_rows):
    numbers, poses, hidden = grid.parts["numbers"], grid.seen.poses.copy(), grid.seen.hidden.copy()
    poses[numbers, :, 2] -= rows * np.diff(poses[numbers, :, 2], axis=0).mean(0)
    hidden[numbers[hidden_rows]] = 1
    return replace(grid, seen=replace(grid.seen, poses=poses, hidden=hidden))


def test_a_row_underneath_and_a_row_of_the_top_sheet_are_no_sheet(finished):
    (top,) = (grid for page in open_pages(finished) for grid in search_page(page).grids)
    made_up = moved_up(top, 3, hidden_rows=[1, 2])
    assert borrows_rows(made_up, top)
    assert not borrows_rows(top, made_up)
    assert not borrows_rows(moved_up(top, 3, hidden_rows=[3]), top)  # three rows of its own


def test_a_sheet_without_locks_misses_none(finished):
    (grid,) = (search_page(page).grids[0] for page in open_pages(finished))
    shifted = grid.alignment.shifted(1)  # nothing is printed beyond the locks
    assert (shifted.faults, shifted.with_locks(False).faults) == (4, 0)


def test_a_badly_framed_sheet_gives_way_to_a_later_glance(finished, monkeypatch):
    (page,) = open_pages(read_rgb(finished))
    (good,) = search_page(page).grids
    seen = replace(good.seen, printed=good.seen.printed.copy())
    seen.printed[good.parts["numbers"][0]] = 0
    bad = replace(good, alignment=good.alignment.shifted(1), seen=seen)
    assert (bad.is_sheet, bad.is_settled) == (True, False)
    found = iter([bad, good])
    monkeypatch.setattr(search, "best_grid", lambda *_: next(found))
    (kept,) = search_page(page).grids
    assert kept is good
