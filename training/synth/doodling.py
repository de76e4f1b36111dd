"""Strokes that belong to no box. Each function adds to a paper whose marks are made."""

import numpy as np

from training.synth.canvas import Rect, turned
from training.synth.hand import Hand
from training.synth.other_shapes import SMALL_SIGNS, figure
from training.synth.paper import Paper
from training.synth.pens import PASSING
from training.synth.shapes import level_line


def beside_the_boxes(hand: Hand, paper: Paper) -> None:
    """Beside the boxes, such as over the table of points."""
    rng, canvas = hand.rng, paper.canvas
    rects = np.array([*paper.boxes.values(), *paper.fields.values()])
    extent = np.array(canvas.pixels.shape[1::-1]) / canvas.scale
    for _ in range(rng.randint(10, 40)):
        spot = canvas.origin + extent * (rng.random(), rng.random())
        if (np.abs(rects[:, :2] - spot) > rects[:, 2:] / 2 + 0.42).any(1).all():
            rect = Rect(spot[0], spot[1], 0.8, 0.8)
            if rng.maybe(0.3):
                hand.writer.write(canvas, str(rng.randint(1, 99)), rect)
            else:
                styles = ["cross", "fill", "circle", "tick", "squiggle", "spiral", "face", "hatch"]
                hand.mark(paper, rect, rng.choice(styles), role=PASSING)


def stray_stroke(hand: Hand, paper: Paper) -> None:
    """The pen slipped, or the finished sheet was struck through."""
    rng = hand.rng
    for _ in range(rng.choice([1, 1, 2])):
        start = np.array([rng.uniform(-1, 8), rng.uniform(-1, 1)])
        end = start + (rng.uniform(-2, 11), rng.uniform(2.5, 5))
        middle = (start + end) / 2 + rng.normal(2) * 0.3
        share = np.linspace(0, 1, 40)[:, None]
        hand.draw(
            paper, [(1 - share) ** 2 * start + 2 * share * (1 - share) * middle + share**2 * end]
        )
    paper.notes["review"] = "may"


def drawings_across(hand: Hand, paper: Paper) -> None:
    """A drawing that is larger than a box."""
    rng = hand.rng
    for _ in range(rng.randint(1, 3)):
        drawing = SMALL_SIGNS[rng.choice(["squiggle", "drawing", "spiral", "face", "square"])](rng)
        if rng.maybe(0.5):
            drawing = rng.choice(hand.materials.strokes.get("picture", [drawing]))
        size, middle = rng.uniform(2, 4), (rng.uniform(0, 11), rng.uniform(0, 4))
        hand.draw(paper, [stroke * size + middle for stroke in drawing])
    paper.notes["review"] = "may"


def figure_across(styles: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    size, middle = rng.uniform(2, 3.5), (rng.uniform(2, 10), rng.uniform(1, 3))
    hand.draw(paper, [stroke * size + middle for stroke in SMALL_SIGNS[rng.choice(styles)](rng)])
    paper.notes["review"] = "may"


def lines_across(hand: Hand, paper: Paper) -> None:
    """Long lines that meet in boxes, where they look like crosses."""
    rng = hand.rng
    angle, cells = rng.gauss(0, 0.12), [box for row in paper.variant.rows for box in row.cells]
    for box in rng.sample(cells, rng.randint(2, 4)):
        first = angle + rng.pick({0.0: 2, rng.uniform(0, 3): 1})
        middle = rng.normal(2) * 0.13 + paper.boxes[box][:2]
        for turn in (first, first + rng.triangular(0.8, 2.3, 1.57)):
            # One arm may be as short as a cross's.
            line = level_line(rng, -rng.uniform(0.35, 1.6), rng.uniform(1.2, 2.2), 0)
            hand.draw(paper, [turned(line * rng.choice([1, -1]), turn) + middle])
    paper.notes["review"] = "may"


def tally(hand: Hand, paper: Paper, rest: list[str]) -> None:
    """A row's crosses, counted in strokes."""
    rng = hand.rng
    x, y, *_ = paper.boxes[rest[0]]
    x += rng.uniform(-0.3, 0.3)
    places = x + np.arange(rng.randint(4, 7)) * rng.uniform(0.1, 0.25)
    strokes = [np.array([[at, y - 0.3], [at, y + 0.3]]) for at in places]
    strokes.append(np.array([[x - 0.1, y + 0.2], [places[3] + 0.1, y - 0.2]]))
    hand.draw(paper, [stroke + rng.normal(2, 2) * 0.025 for stroke in strokes])


def roman_numeral(hand: Hand, paper: Paper, rest: list[str]) -> None:
    """A row's crosses, counted in Roman numerals."""
    rng = hand.rng
    form = rng.choice(["10 19/40 49/70 79", "00 09/30 69,69 90", "00 29,29 40/60 69/90 99"])
    size, middle = (rng.uniform(0.6, 1.3), 0.6), paper.boxes[rng.choice(rest)][:2]
    hand.draw(paper, [stroke * size + middle for stroke in figure(rng, form, 0.3)])
