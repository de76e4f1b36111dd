"""Simulated photos, from pixels to verdict."""

import re
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from conftest import FINISHED, SAMPLES, codes

from sheetscan import scan
from sheetscan.inputs.load import open_pages
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from sheetscan.vision.arrays import project
from sheetscan.vision.detect.align import align
from sheetscan.vision.options import Options
from sheetscan.vision.pipeline import PageScan, scan_page
from sheetscan.vision.views import Pyramid
from training.synth.canvas import Rect
from training.synth.habits import tidy
from training.synth.looks import black_and_white
from training.synth.materials import Materials, read_rgb
from training.synth.other_prints import other_print
from training.synth.pens import Pen
from training.synth.rng import Rng
from training.synth.shapes import level_line
from training.synth.staged import cover, marked_paper, neat_hand, snapshot, table_marks
from training.synth.table_tops import table_top
from training.synth.wear import add_flourishes, age_print

OWN = Blank(Label("classic"))


def only(picture, **options):
    (sheet,) = scan(picture, **options)
    return sheet


def scanned(picture):
    (page,) = open_pages(picture)
    return scan_page(page, Options())


def advice(sheet):
    return " ".join(finding.message for finding in sheet.findings)


def test_the_samples(finished):
    sheet = only(finished)
    assert (sheet.marked, sheet.score.total, sheet.status) == (FINISHED, 62, "ok")
    assert sheet.written == {
        "red": 36,
        "yellow": 10,
        "green": 15,
        "blue": 6,
        "penalties": 5,
        "total": 62,
    }
    assert len(sheet.probabilities) == 52
    illegal = only(SAMPLES / "illegal.jpg")
    assert (illegal.status, codes(illegal), illegal.written) == ("illegal", ["early-lock"], None)
    assert only(SAMPLES / "illegal.jpg", lock_after=3).status == "ok"
    assert "green-7" in only(SAMPLES / "review.jpg").doubtful


@pytest.mark.parametrize("angle", [37, 90, 180, 245])
def test_any_rotation_and_the_corners_turn_with_it(finished, angle):
    picture = np.pad(read_rgb(finished), ((275, 275), (150, 150), (0, 0)), "edge")
    turn = cv2.getRotationMatrix2D((650, 650), angle, 1)
    sheet = only(cv2.warpAffine(picture, turn, (1300, 1300)))
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")
    expected = project(np.vstack([turn, [0, 0, 1]]), np.array(only(picture).corners))
    assert np.abs(sheet.corners - expected).max() < 10


@pytest.mark.parametrize("seed", range(10, 16))
def test_editions_never_seen(seed):
    marks = table_marks(seed, 3)[0]
    sheet = only(snapshot(marked_paper(marks, seed=seed), seed=seed))
    assert (set(sheet.marked), sheet.variant, sheet.status) == (marks, "classic", "ok")


@pytest.mark.parametrize("style", ["loop", "slash", "tick", "circle", "fill"])
def test_other_ways_of_marking(style):
    paper, hand = marked_paper([], OWN), neat_hand(style)
    for box in FINISHED:
        hand.mark(paper, paper.boxes[box], style)
    assert only(snapshot(paper)).marked == FINISHED


@pytest.mark.parametrize("seed", range(4))
def test_a_slashed_zero_in_the_print_is_no_mark(seed):
    paper = marked_paper([], OWN)
    add_flourishes(Rng(seed), paper)
    paper.marked = set(FINISHED)
    tidy(neat_hand(seed), paper)
    sheet = only(snapshot(paper))
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")


def test_red_on_red_and_pencil():
    paper, hand = marked_paper([], OWN), neat_hand()
    red, pencil = (
        replace(hand.pen, colour=(200, 30, 40)),
        Pen("pencil", (90,) * 3, 0.04, 0.7, 0.2, 0.6),
    )
    for box in FINISHED:
        hand.mark(paper, paper.boxes[box], pen=red if box.startswith("red") else pencil)
    assert only(snapshot(paper)).marked == FINISHED


def test_a_pen_that_vanishes_on_a_row_of_its_own_colour_is_asked_about():
    paper, hand = marked_paper([], OWN), neat_hand()
    band = paper.canvas.to_pixels(np.array([[0, -0.6], [0, 0.6]]))[:, 1].astype(int)
    paper.canvas.pixels[slice(*band)] = paper.canvas.pixels[slice(*band)] * (0.9, 0.1, 0.1)
    for box in FINISHED:
        hand.mark(paper, paper.boxes[box], pen=replace(hand.pen, colour=(235, 50, 110)))
    sheet = only(snapshot(paper))
    assert "hardly show" in advice(sheet)
    assert set(FINISHED) <= {*sheet.marked, *sheet.doubtful}


def test_lines_through_skipped_numbers_are_no_marks():
    paper, hand = marked_paper(FINISHED, OWN), neat_hand()
    for row, left, right in ((1, -0.4, 1.4), (2, 7.6, 11.4), (3, 0.6, 2.4)):
        hand.pen.draw(hand.rng, paper.canvas, [level_line(hand.rng, left, right, row * 1.28)])
    sheet = only(snapshot(paper))
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")


def test_a_scribbled_out_box_is_doubtful_and_not_counted():
    paper = marked_paper([*FINISHED, "blue-4"], OWN)
    neat_hand().mark(paper, paper.boxes["blue-4"], "fill")
    sheet = only(snapshot(paper))
    assert (sheet.marked, sheet.doubtful, sheet.status) == (FINISHED, ("blue-4",), "review")


@pytest.mark.parametrize(
    ("box", "kind"), [("green-7", "die"), ("blue-3", "thumb"), ("red-lock", "die")]
)
def test_a_hidden_box_is_named_even_when_its_row_total_agrees(box, kind):
    paper = marked_paper(FINISHED, OWN, {"red": "36", "green": "15", "blue": "6"})
    sheet = only(snapshot(cover(paper, box, kind)))
    assert sheet.status == "review"
    assert box in sheet.doubtful
    assert "Move the die" in advice(sheet)


def test_glare_hides_boxes():
    paper = marked_paper(FINISHED, OWN)
    x, y = paper.canvas.to_pixels(np.array(paper.boxes["yellow-7"][:2])).astype(int)
    spot = np.outer(*[cv2.getGaussianKernel(401, 60)] * 2)
    paper.canvas.paint((spot / spot.max() * 1.8).clip(0, 1), x - 200, y - 200, (255, 255, 255))
    assert "yellow-7" in only(snapshot(paper)).doubtful


def test_a_grey_print_of_mixx_a_is_read_as_classic_which_scores_the_same():
    paper = marked_paper(["red-5"], "mixx_a", seed=11)
    assert only(snapshot(paper)).variant == "mixx_a"
    age_print(Rng(0), paper.canvas.pixels, greyscale=True)
    sheet = only(snapshot(paper))
    assert (sheet.variant, sheet.marked, sheet.status) == ("classic", ("red-5",), "ok")
    assert only(snapshot(paper), variant="mixx_a").status == "ok"


@pytest.mark.parametrize("seed", [4, 22])
def test_white_cells_on_coloured_bands_are_no_grey_print(seed):
    assert only(snapshot(marked_paper(FINISHED, "mixx_a", seed=seed))).variant == "mixx_a"


def test_a_row_that_a_scanner_wiped_out_asks_for_colour():
    paper = marked_paper(FINISHED, OWN)
    band = paper.canvas.to_pixels(np.array([[0, 0.68], [0, 1.88]]))[:, 1].astype(int)
    paper.canvas.pixels[slice(*band)] = 255
    sheet = only(black_and_white(Rng(0), paper.canvas.pixels, 0.7))
    assert (sheet.status, "yellow-7" in sheet.doubtful) == ("review", True)
    assert "in colour" in advice(sheet)
    assert "thumb" not in advice(sheet)


def test_a_blurred_photo_says_so(finished):
    sheet = only(cv2.GaussianBlur(read_rgb(finished), (0, 0), 5))
    assert sheet.status == "review"
    assert "Hold the phone still" in advice(sheet)


@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirrored_photo_says_so(finished, axis):
    sheet = only(np.flip(read_rgb(finished), axis))
    assert (sheet.status, sheet.marked) == ("review", FINISHED)
    assert "mirrored" in advice(sheet)


@pytest.mark.parametrize("part", [np.s_[:, 260:], np.s_[:, :740], np.s_[:440], np.s_[230:]])
def test_a_cut_off_sheet_is_reported_and_never_scored_on_a_guess(finished, part):
    found = scanned(read_rgb(finished)[part])
    assert [sheet.status for sheet in found.sheets] + ["unread"] * len(found.unread) in (
        ["review"],
        ["unread"],
    )


def test_a_sheet_that_cannot_be_read_is_reported_beside_the_others():
    games = table_marks(3, 3)
    papers = [marked_paper(marks, OWN, seed=n) for n, marks in enumerate(games)]
    papers[1].canvas.pixels[:] = cv2.GaussianBlur(papers[1].canvas.pixels, (0, 0), 16)
    found = scanned(snapshot(*papers, size=(2000, 1500)))
    assert [set(sheet.marked) for sheet in found.sheets if sheet.status == "ok"] == games[::2]
    (corners,) = found.unread or [s.corners for s in found.sheets if s.status == "review"]
    x, y = np.mean(corners, 0)
    assert x > 1000
    assert y < 750


def test_penalty_boxes_are_found_not_assumed():
    paper = marked_paper(FINISHED, OWN)
    paper.canvas.box(Rect(10.4, 5.2, 3.2, 1.2), 0, (255, 255, 255))
    sheet = only(snapshot(paper))
    assert sheet.status == "review"
    assert "penalty-1" in sheet.doubtful


def test_several_sheets_come_in_reading_order():
    games = table_marks(7, 5)
    papers = [marked_paper(marks, seed=n) for n, marks in enumerate(games)]
    assert [set(sheet.marked) for sheet in scan(snapshot(*papers, size=(2600, 1500)))] == games


def test_boxes_of_a_flat_print_have_one_size_however_rough_the_first_frame():
    blank = marked_paper([], Blank(Label("big_points")))
    frame = blank.canvas.to_pixels(blank.frame + [[0, -0.2], [0, 0.2], [0, -0.2], [0, 0.2]])
    widths = align(Pyramid(blank.canvas.pixels), frame).box_poses()["numbers"][..., 0, 0]
    assert widths.max() / widths.min() < 1.05


def test_a_wrong_total_is_read_as_written():
    sheet = only(
        snapshot(marked_paper(FINISHED, OWN, {"green": "28", "blue": "6#", "total": "75"}))
    )
    assert {k: v for k, v in sheet.written.items() if v is not None} == {"green": 28, "total": 75}
    assert (sheet.status, sheet.score.total) == ("review", 62)
    assert "total-not-read" in codes(sheet)


def test_a_total_struck_out_and_written_again_is_the_new_number():
    sheet = only(snapshot(marked_paper(FINISHED, OWN, {"total": "57#62"})))
    assert (sheet.written["total"], sheet.findings) == (62, ())


def test_a_scan_logs_each_stage_and_an_array_needs_no_decoder(finished, tmp_path):
    np.save(tmp_path / "a.npy", read_rgb(finished))
    program = """
import logging, sys, numpy, sheetscan
logging.basicConfig(level="DEBUG")
print(sheetscan.scan(numpy.load(sys.argv[1]))[0].score.total)
print(*{"PIL", "simplejpeg", "pypdfium2", "scipy", "skimage"} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", program, tmp_path / "a.npy"], capture_output=True, text=True
    )
    assert done.stdout.split() == ["62"]
    assert re.search(r"read the ink: [\d.]+ ms", done.stderr)


@pytest.mark.parametrize("seed", range(8))
def test_other_grids_and_bare_tables_are_no_sheets(seed):
    rng = Rng(seed)
    found = scanned(other_print(rng, Materials(), 60).pixels)
    assert (found.sheets, found.unread) == ([], [])
    found = scanned(table_top(rng, Materials(), 600, 800))
    assert (found.sheets, found.unread) == ([], [])


@pytest.mark.parametrize("lengths", [(7, 7, 7, 7, 2), (9, 9, 9)])
def test_coloured_rows_of_other_numbers_are_not_reported(lengths):
    picture = np.full((700, 1000, 3), 245, np.uint8)
    colours = [(215, 45, 50), (245, 205, 45), (50, 160, 80), (45, 95, 175), (150, 150, 150)]
    for row, length in enumerate(lengths):
        top = 100 + 110 * row
        picture[top : top + 100, 40 : 50 + 100 * length] = colours[row]
        for n in range(length):
            picture[top + 10 : top + 90, 50 + 100 * n : 140 + 100 * n] = 255
            text, place = str(7 * row + n + 1), (70 + 100 * n, top + 65)
            cv2.putText(picture, text, place, cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0, 0, 0), 2)
    assert scanned(picture) == PageScan([], [])
