"""Twins, and the marks that only the examiner tells from print."""

import numpy as np
import pytest

from sheetscan import scan
from sheetscan.vision.read.blank_reference import find_twins, paired_view
from sheetscan.vision.read.boxes import measure
from sheetscan.vision.views import Pyramid
from training.synth.cases import single_case
from training.synth.materials import Materials
from training.synth.staged import marked_paper

MIDDLE = np.s_[24:48, 24:48]


def pose(paper, box):
    x, y, w, h = paper.boxes[box]
    canvas = paper.canvas
    return np.column_stack([np.diag([w, h]) * canvas.scale, canvas.to_pixels(np.array([x, y]))])


def twins_by_name(marked):
    paper = marked_paper(marked, seed=11)
    poses = np.array([pose(paper, box) for box in paper.boxes])
    names = {each.tobytes(): box for box, each in zip(paper.boxes, poses, strict=True)}
    twins = find_twins(measure(Pyramid(paper.canvas.pixels), poses))
    return {
        box: None if twin is None else names[twin.tobytes()]
        for box, twin in zip(paper.boxes, twins, strict=True)
    }


def test_a_twin_is_another_empty_box_with_the_same_print():
    twins = twins_by_name(["red-7", "yellow-7", "green-7", "red-lock", "penalty-1"])
    assert (twins["red-7"], twins["green-7"], twins["blue-7"]) == ("blue-7", "blue-7", None)
    assert twins["red-lock"] in ("yellow-lock", "green-lock", "blue-lock")
    assert twins["penalty-1"] in ("penalty-2", "penalty-3", "penalty-4")


@pytest.mark.parametrize("slip", [(0, 0), (4, -3), (-5, 2)])
def test_a_twin_of_another_colour_shows_the_box_without_its_cross(slip):
    paper, blank = marked_paper(["red-8"], seed=11), marked_paper([], seed=11)
    box, twin = pose(paper, "red-8"), pose(paper, "blue-8")
    twin[:, 2] += slip
    crossed, guessed = np.dsplit(paired_view(Pyramid(paper.canvas.pixels), box, twin)[MIDDLE], 2)
    empty = paired_view(Pyramid(blank.canvas.pixels), box, None)[MIDDLE][..., :3]

    def likeness(view):
        return np.corrcoef(view[..., 1].ravel(), empty[..., 1].ravel())[0, 1]

    assert likeness(guessed) > 0.95 > 0.9 > likeness(crossed)


HARD_PHOTOS = {
    "a tiny cross on its number": 7,
    "tiny crosses beside empty twelves": 187,
    "a neighbour's loop": 341,
    "erased pencil in a penalty box": 416,
    "a cross on a padlock in shadow": 485,
    "a skip line": 540,
    "a backslash along a digit": 811,
}


@pytest.mark.parametrize("number", HARD_PHOTOS.values(), ids=HARD_PHOTOS)
def test_marks_that_the_reader_alone_gets_wrong(number):
    case = single_case(f"ci-classic-{number:04}", Materials(), "classic")
    (sheet,) = scan(case.picture)
    assert set(sheet.marked) == case.papers[0].marked
