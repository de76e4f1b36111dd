from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sheetscan import scan_pages
from sheetscan.inputs.load import open_pages
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label, Seat
from sheetscan.vision.detect import search
from sheetscan.vision.detect.overlap import set_apart
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.options import Options
from sheetscan.vision.pipeline import scan_page
from sheetscan.vision.platform.imaging import jpeg
from training.synth.cases import SUITES
from training.synth.materials import load_materials, read_rgb
from training.synth.staged import marked_paper, snapshot, table_marks


def moved(grid, columns, rows, hidden_rows=()):
    """The same grid somewhere else, and a worse fit."""
    numbers, poses, legible = (
        grid.parts["numbers"],
        grid.seen.poses.copy(),
        grid.seen.legible.copy(),
    )
    across, down = (np.diff(poses[numbers, :, 2], axis=n).mean((0, 1)) for n in (1, 0))
    poses[..., 2] += columns * across + rows * down
    legible[numbers[list(hidden_rows)]] = legible[numbers[0, 5]] = False
    return replace(grid, seen=replace(grid.seen, poses=poses, legible=legible))


@pytest.fixture
def top(finished):
    (grid,) = (grid for page in open_pages(finished) for grid in search_page(page).grids)
    return grid


def test_a_row_underneath_and_the_rows_of_the_top_sheet_are_no_sheet(top):
    (kept,) = set_apart([moved(top, 0, -1), top])
    assert kept.seen is top.seen


def test_a_covered_corner_is_hidden_on_the_lower_sheet_only(top):
    upper, lower = set_apart([moved(top, -9, -3), top])
    assert not upper.covered(upper.seen.poses).any()
    assert np.flatnonzero(lower.covered(lower.cells.poses)).tolist() == [42, 43]
    assert lower.covered(lower.penalty_poses).any()


def test_penalty_boxes_that_run_on_under_a_sheet_do_not_hide_its_numbers(top):
    upper, lower = set_apart([top, moved(top, -2, -4.3)])
    assert lower.covered(lower.penalty_poses).all()
    assert not upper.covered(upper.cells.poses).any()


def sharing_penalties(grid, further=1, hidden=()):
    """Another sheet, turned half round about the penalty boxes, which it takes for its own."""
    poses, middle = -grid.seen.poses, grid.penalty_poses[..., 2].mean(0)
    poses[..., 2] += 2 * middle + 1
    poses[:48, :, 2] += (further - 1) * (middle - grid.cells.poses[-1, :, 2])
    visible = ~np.isin(np.arange(len(poses)), hidden)
    return replace(grid, seen=replace(grid.seen, poses=poses, visible=visible))


@pytest.mark.parametrize("further", [1, 2])
def test_penalty_boxes_between_two_sheets_count_for_neither(top, further):
    both = set_apart([top, sharing_penalties(top, further)])
    assert [grid.covered(grid.penalty_poses).all() for grid in both] == [True, True]


@pytest.mark.parametrize(("hidden", "on_top"), [([41, 42, 43], True), ([0, 1, 2], False)])
def test_they_are_a_sheet_s_own_if_the_other_runs_on_under_it(top, hidden, on_top):
    upper, lower = set_apart([top, sharing_penalties(top, hidden=hidden)])
    assert upper.covered(upper.penalty_poses).any() != on_top
    assert lower.covered(lower.penalty_poses).all()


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


@pytest.mark.parametrize(("across", "down"), [(0.55, 0.02), (0.6, -0.1), (0.5, 0.66)])
def test_a_sheet_partly_under_another_is_neither_lost_nor_trusted(across, down):
    games = table_marks(5, 2)
    lower, upper = (marked_paper(m, Blank(Label("classic"))).canvas.pixels for m in games)
    height, width, _ = lower.shape
    picture = np.full((2 * height + 100, 2 * width, 3), 110, np.uint8)
    for pixels, x, y in ((lower, 0, 0), (upper, across, down)):
        left, top = round((x + 0.1) * width), round((y + 0.2) * height)
        picture[top : top + height, left : left + width] = pixels
    (page,) = scan_pages(picture)
    assert [set(sheet.marked) for sheet in page.sheets if sheet.status == "ok"] == games[1:]
    assert len(page.sheets) + len(page.unread) == 2


def scanned(suite, number):
    seed = f"ci-{suite}-classic-{number:04}"
    case = SUITES[suite](seed, load_materials(None, None, True), "classic")
    (page,) = scan_pages(jpeg(case.picture, 95))
    return page, [truth["marked"] for truth in case.truth()]


def test_fields_for_scores_do_not_stand_in_for_covered_penalties():
    page, (_, upper) = scanned("overlap", 5)
    assert [sorted(sheet.marked) for sheet in page.sheets if sheet.status == "ok"] == [upper]
    assert sum("penalty-1" in sheet.doubtful for sheet in page.sheets) == 1


@pytest.mark.parametrize("number", [30, 103, 204, 208, 215, 277])
def test_a_sheet_that_only_sticks_out_is_reported(number):
    page, (_, upper) = scanned("overlap", number)
    assert ([sorted(sheet.marked) for sheet in page.sheets], len(page.unread)) == ([upper], 1)


def test_a_sheet_that_is_half_covered_is_read_as_far_as_it_shows():
    page, (lower, upper) = scanned("overlap", 66)
    top, below = sorted(page.sheets, key=lambda sheet: sheet.status)
    assert (top.status, sorted(top.marked), below.status) == ("ok", upper, "review")
    assert set(below.marked) ^ set(lower) <= set(below.doubtful)


def test_a_row_of_the_pad_s_next_sheet_is_not_reported():
    page, _ = scanned("handling", 151)
    assert (len(page.sheets), page.unread) == (1, ())


def test_one_row_underneath_is_reported_if_it_has_crosses():
    page, (top,) = scanned("on-a-stack", 99)
    assert ([sorted(sheet.marked) for sheet in page.sheets], len(page.unread)) == ([top], 1)


@pytest.mark.parametrize(("number", "status"), [(3, "ok"), (7, "ok"), (34, "illegal")])
def test_rows_that_stick_out_of_a_stack_are_not_taken_for_the_top_sheet_s(number, status):
    page, (top,) = scanned("on-a-stack", number)
    assert [(sheet.status, sorted(sheet.marked)) for sheet in page.sheets] == [(status, top)]


def test_one_lock_that_shows_makes_the_covered_ones_hidden():
    page, _ = scanned("overlap", 198)
    assert sum("yellow-lock" in sheet.doubtful for sheet in page.sheets) == 1


def test_large_penalty_boxes_under_a_shadow_s_edge_are_found():
    page, (marked,) = scanned("ordinary", 76)
    assert sorted(page.sheets[0].marked) == marked


def test_a_search_that_runs_out_of_budget_says_so(finished, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 0)
    (page,) = scan_pages(finished)
    assert (page.sheets, page.error.code) == ((), "no-sheet")
    assert "gave up" in str(page.error)


@pytest.mark.parametrize(
    ("margin", "suffix", "sides"),
    [(0.6, "jpg", [750]), (1.5, "jpg", [750, 1500]), (6, "jpg", [750, 3000]), (0.6, "png", [1500])],
)
def test_a_photo_is_decoded_no_larger_than_its_sheet_needs(tmp_path, margin, suffix, sides):
    label, marks = Label("classic", seat=Seat("ABCDEF", 12, 34, "AB")), table_marks(2, 2)[0]
    close = snapshot(marked_paper(marks, Blank(label)), size=(1600, 1200))
    around = [(0, round(margin * side)) for side in close.shape[:2]]
    photo = Image.fromarray(np.pad(close, [*around, (0, 0)], constant_values=120))
    photo.resize((4032, 3024), Image.Resampling.LANCZOS).save(tmp_path / f"a.{suffix}", quality=95)
    asked = []
    for page in open_pages(tmp_path / f"a.{suffix}"):
        spied = replace(page, decode=lambda side, p=page: asked.append(side) or p.decode(side))
        (sheet,) = scan_page(spied, Options()).sheets
    assert (asked, set(sheet.marked), sheet.label) == (sides, marks, str(label))
