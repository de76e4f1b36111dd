"""Marks and covers that are easily taken for empty boxes. These are for tests."""

from functools import partial

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from training.synth.canvas import Rect, turned
from training.synth.habits import Habit, crosses_but, tidy
from training.synth.hand import Hand
from training.synth.paper import Paper
from training.synth.rng import Colour
from training.synth.shading import highlight_marks, shade_marks

_NOTES: list[Colour] = [(250, 240, 130), (250, 190, 200), (180, 230, 170), (170, 210, 240)]


def _highlighter_late(hand: Hand, paper: Paper) -> None:
    """The pen gave out in mid-game."""
    change = hand.rng.uniform(5, 8)
    late = {box for box in paper.marked if paper.boxes[box].x > change}
    crosses_but(late, highlight_marks, hand, paper)


def _shaded_penalties(hand: Hand, paper: Paper) -> None:
    penalties = paper.marked.intersection(PENALTIES) | {PENALTIES[0]}
    crosses_but(penalties, hand.rng.choice([shade_marks, highlight_marks]), hand, paper)


def _underlined(hand: Hand, paper: Paper) -> None:
    for box in paper.variant.in_order(paper.marked):
        x, y, w, h = paper.boxes[box]
        line = np.array([[-0.35, 0.36], [0.35, 0.36]]) * (w, h) + hand.rng.normal(2, 2) * 0.02
        hand.pen.draw(hand.rng, paper.canvas, [line + (x, y)])
    paper.notes["review"] = "may"


def _counters(hand: Hand, paper: Paper) -> None:
    """They lie on a sheet that is used again."""
    rng = hand.rng
    colour, size = rng.colour(0, 200), rng.uniform(0.3, 0.85)
    for box in paper.variant.in_order(paper.marked):
        x, y, w, _ = paper.boxes[box]
        counter = Rect(rng.gauss(x, 0.05), rng.gauss(y, 0.05), size * w, size * w)
        paper.canvas.box(counter, w, colour)
    paper.notes["review"] = "may"


def _slip_on_a_mark(colours: list[Colour], highest: float, hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    tidy(hand, paper)
    x, y, _, h = paper.boxes[rng.choice(paper.variant.in_order(paper.marked))]
    slip = Rect(0, 0, rng.uniform(0.9, 4), h * rng.uniform(0.85, highest))
    paper.canvas.polygon(turned(slip.outline(), rng.gauss(0, 0.03)) + (x, y), rng.choice(colours))
    paper.notes["review"] = "may"


ODD_MARKS: dict[str, Habit] = {
    "highlighter-late": _highlighter_late,
    "shaded-penalties": _shaded_penalties,
    "underlined": _underlined,
    "counters": _counters,
    "sticky-note": partial(_slip_on_a_mark, _NOTES, 2.4),
    "white-strip": partial(_slip_on_a_mark, [(245, 245, 242)], 1.1),
}
