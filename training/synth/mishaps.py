"""Marks that go wrong or are taken back, and writing where marks belong.

Each function adds to a paper whose marks are made, or changes the hand before it makes them.
"""

from dataclasses import replace

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.verdict import points
from training.synth.canvas import Rect
from training.synth.hand import Hand
from training.synth.paper import BoxInk, Paper
from training.synth.pens import MARK, Pen, random_pen


def cancelling_pen(hand: Hand) -> Pen:
    """Another pen is as often the sharper as the softer one, so that its look tells nothing."""
    rng, pen = hand.rng, hand.pen
    if rng.maybe(0.3):
        return random_pen(rng, rng.pick({"ballpoint": 5, "gel": 2, "pencil": 2, "felt": 1}))
    softness = pen.softness * rng.pick({1.0: 2, rng.random(): 1})
    return replace(pen, width=max(pen.width * rng.uniform(0.55, 1.1), 0.018), softness=softness)


def strike_out_some(hand: Hand, paper: Paper) -> None:
    empty = [box for row in paper.variant.rows for box in row.cells if box not in paper.marked]
    pen = cancelling_pen(hand)
    for box in hand.rng.sample(empty, min(len(empty), hand.rng.randint(1, 2))):
        hand.cancel(paper, box, pen)
    paper.notes["review"] = "may"


def dry_out(hand: Hand) -> None:
    hand.scanned, hand.photographed = False, None
    hand.pen = replace(random_pen(hand.rng, "ballpoint"), dry=hand.rng.uniform(0.15, 0.45))
    hand.size = max(hand.size, 0.75)


def overshoot(hand: Hand) -> None:
    """Crosses so large that they reach the middles of their neighbours."""
    hand.size, hand.small_box_growth = hand.rng.uniform(1.3, 1.95), 1
    hand.aim = hand.rng.uniform(0.04, 0.12)
    hand.pen = replace(hand.pen, width=min(hand.pen.width, 0.08))


def write_in_rest(hand: Hand, paper: Paper, rest: list[str]) -> None:
    """A name or a remark, in what is left of a row."""
    rng, first, last = hand.rng, paper.boxes[rest[0]], paper.boxes[rest[-1]]
    middle = (first.x + last.x) / 2, first.y + rng.gauss(0, 0.08)
    room = Rect(*middle, last.x - first.x + 0.9, rng.uniform(0.5, 1.15))
    paper.names.append(hand.words.write(paper.canvas, room, angle=rng.gauss(0, 0.04)))


def write_points(hand: Hand, paper: Paper, rest: list[str]) -> None:
    """A row's points, in what is left of it."""
    x, y, _, h = paper.boxes[hand.rng.choice(rest[:-1])]
    hand.writer.write(paper.canvas, str(hand.rng.randint(10, 78)), Rect(x + 0.5, y, 1.8, h))


def write_across(hand: Hand, paper: Paper) -> None:
    """Over the rows, whatever they hold."""
    rng = hand.rng
    room = Rect(rng.uniform(2, 9), rng.uniform(0, 3.7), rng.uniform(4, 9), rng.spread(0.6, 2.2))
    hand.words.write(paper.canvas, room, angle=rng.gauss(0, 0.25) * rng.maybe(0.6))
    paper.notes["review"] = "may"


def write_counts(hand: Hand, paper: Paper) -> None:
    """Each open row's crosses or points, on its lock or in a box after its last mark."""
    rng, on_lock, as_points = hand.rng, hand.rng.maybe(0.65), hand.rng.maybe(0.6)
    hand.writer.size = rng.uniform(0.5, 1)
    for row in paper.variant.rows:
        line = paper.variant.line(row)
        marks = [n for n, box in enumerate(line) if box in paper.marked]
        free = line[max(marks, default=0) + 1 :]
        if free and rng.maybe(0.9):
            x, y, w, h = paper.boxes[free[-1] if on_lock else rng.choice(free)]
            number = points(len(marks)) if as_points else len(marks)
            room = Rect(x + rng.gauss(0, 0.12), y, w * rng.uniform(0.9, 1.3), h)
            hand.writer.write(paper.canvas, str(number), room)


def write_penalties(hand: Hand, paper: Paper) -> None:
    """As "5" or "-5", in place of crosses."""
    text, hand.writer.size = hand.rng.choice(["5", "-5"]), hand.rng.uniform(0.7, 1.25)
    for box in PENALTIES:
        if box in paper.marked:
            x, y, w, h = paper.boxes[box]
            room = Rect(x - 0.15 * w * (text != "5"), y, w * (0.6 + 0.35 * len(text)), h)
            hand.writer.write(paper.canvas, text, room, MARK)
            paper.note(box, BoxInk("five", hand.pen))


def write_over_penalties(hand: Hand, paper: Paper) -> None:
    """Their number or their sum, which no box can hold as a mark."""
    free = [paper.boxes[box] for box in PENALTIES if box not in paper.marked][:2]
    if free:
        x, y, w, h = np.mean(free[: hand.rng.randint(1, 2)], axis=0)
        text = hand.rng.choice(["0", "2", "3", "4", "10", "-10", "20", "-20"])
        hand.writer.size = hand.rng.uniform(0.7, 1.2)
        hand.writer.write(paper.canvas, text, Rect(x, y, w * (0.5 + 0.5 * len(text)), h))
    paper.notes["review"] = "may"
