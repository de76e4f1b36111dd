"""The empty boxes that show the examiner what is print."""

import numpy as np
import pytest

from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.read.boxes import read_boxes
from sheetscan.vision.views import Pyramid
from training.synth.staged import marked_paper

MIDDLE = np.s_[24:48, 24:48]


def pose(paper, box):
    x, y, w, h = paper.boxes[box]
    canvas = paper.canvas
    return np.column_stack([np.diag([w, h]) * canvas.scale, canvas.to_pixels(np.array([x, y]))])


def references_by_name(marked):
    paper = marked_paper(marked, seed=11)
    poses = np.array([pose(paper, box) for box in paper.boxes])
    names = {each.tobytes(): box for box, each in zip(paper.boxes, poses, strict=True)}
    references = find_references(read_boxes(Pyramid(paper.canvas.pixels), poses))
    return {
        box: None if reference is None else names[reference.tobytes()]
        for box, reference in zip(paper.boxes, references, strict=True)
    }


def test_a_reference_is_another_empty_box_with_the_same_print():
    references = references_by_name(["red-7", "yellow-7", "green-7", "red-lock", "penalty-1"])
    assert (references["red-7"], references["green-7"], references["blue-7"]) == (
        "blue-7",
        "blue-7",
        None,
    )
    assert references["red-lock"] in ("yellow-lock", "green-lock", "blue-lock")
    assert references["penalty-1"] in ("penalty-2", "penalty-3", "penalty-4")


@pytest.mark.parametrize("slip", [(0, 0), (4, -3), (-5, 2)])
def test_a_reference_of_another_colour_shows_the_box_without_its_cross(slip):
    paper, blank = marked_paper(["red-8"], seed=11), marked_paper([], seed=11)
    box, reference = pose(paper, "red-8"), pose(paper, "blue-8")
    reference[:, 2] += slip
    crossed, guessed = np.dsplit(
        paired_view(Pyramid(paper.canvas.pixels), box, reference)[MIDDLE], 2
    )
    empty = paired_view(Pyramid(blank.canvas.pixels), box, None)[MIDDLE][..., :3]

    def likeness(view):
        return np.corrcoef(view[..., 1].ravel(), empty[..., 1].ravel())[0, 1]

    assert likeness(guessed) > 0.95 > 0.9 > likeness(crossed)
