"""Twins, and the marks that only the examiner tells from print."""

from dataclasses import replace

import numpy as np
import pytest
from conftest import FINISHED

from sheetscan import scan
from sheetscan.vision.measure import measure
from sheetscan.vision.twins import find_twins, paired_view
from sheetscan.vision.views import Pyramid
from training.generator.shapes import level_line
from training.generator.staged import marked_paper, neat_hand, snapshot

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


@pytest.mark.parametrize("seed", range(10, 14))
def test_upright_crosses_among_skip_lines(seed):
    paper, hand = marked_paper([], seed=seed), neat_hand(seed)
    pen = replace(hand.pen, colour=(22, 22, 28), width=0.035)
    for box in (*FINISHED[:-1], "yellow-2", "yellow-3", "green-12", "blue-11", "blue-10"):
        x, y, *_ = paper.boxes[box]
        strokes = [level_line(hand.rng, x - 0.4, x + 0.4, y)]
        if box in FINISHED:
            strokes.append(np.linspace((x + 0.04, y - 0.33), (x - 0.04, y + 0.33), 8))
        pen.draw(hand.rng, paper.canvas, strokes)
    (sheet,) = scan(snapshot(paper, seed=seed))
    assert sheet.marked == FINISHED[:-1]


@pytest.mark.parametrize("seed", range(10, 14))
def test_tiny_crosses_on_padlocks(seed):
    paper, hand = marked_paper([], seed=seed), neat_hand(seed)
    hand.size, hand.pen = 0.42, replace(hand.pen, width=0.035)
    marks = ("red-12", "red-lock", "blue-2", "blue-lock")
    for box in marks:
        hand.mark(paper, paper.boxes[box])
    (sheet,) = scan(snapshot(paper, seed=seed), lock_after=0)
    assert sheet.marked == marks
