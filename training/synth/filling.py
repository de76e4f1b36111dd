"""A player fills in a blank: marks, and the many things that are not marks."""

from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np

from sheetscan.rules.boxes import PENALTIES
from training.synth.canvas import Rect
from training.synth.habits import Habit
from training.synth.hand import Hand
from training.synth.mishaps import cancelling_pen
from training.synth.paper import Paper
from training.synth.pens import PASSING, random_pen
from training.synth.shapes import MARK_STYLES, mark_shape
from training.synth.wear import emboss


def fill_in(hand: Hand, paper: Paper, habit: Habit | None = None, corrections: int = 0) -> None:
    """Ink `paper.marked`, with some of all that is no mark, each by its own chance."""
    rng = hand.rng
    paper.notes.update(pen=hand.pen.kind, style=hand.style)
    erases = 0.35 if hand.pen.kind == "pencil" else 0.04
    for add, often in ((add_dents, 0.22), (add_show_through, 0.1), (add_erasures, erases)):
        if rng.maybe(often):
            add(hand, paper)
    (habit or _mixed_marks)(hand, paper)
    empty = [box for box in paper.boxes if box not in paper.marked and hand.style != "fill"]
    empty = [box for box in empty if box not in paper.ink]
    pen = cancelling_pen(hand)
    for box in rng.sample(empty, min(corrections, len(empty))):
        if rng.maybe(0.86):
            hand.cancel(paper, box, pen)
            continue
        if rng.maybe(0.7):
            hand.mark(paper, paper.boxes[box])
        hand.put(paper, box, "fill")
    for add, often in (
        (add_dots, 0.3),
        (add_skip_lines, 0 if habit else 0.25),
        (add_margin_notes, 0.3),
    ):
        if rng.maybe(often):
            add(hand, paper)


def _mixed_marks(hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    second, mixed = random_pen(rng), hand.style != "fill" and rng.maybe(0.08)
    pen_change = rng.pick({0.0: 88, 0.08: 6, 0.4: 6})
    for box in paper.variant.in_order(paper.marked):
        style = rng.choice(list(MARK_STYLES)[:-1]) if mixed and rng.maybe(0.3) else None
        hand.put(paper, box, style, second if rng.maybe(pen_change) else None)


def write_totals(hand: Hand, paper: Paper, texts: dict[str, str]) -> None:
    """In "12#" the number is struck out, and in "12#15" another is written beside it."""
    for name, text in texts.items():
        if name in paper.fields:
            first, struck, second = text.partition("#")
            if second:
                hand.writer.rewrite(paper.canvas, first, second, paper.fields[name])
            elif struck:
                used = hand.writer.write(paper.canvas, first, paper.fields[name])
                hand.writer.strike_out(paper.canvas, used)
            else:
                hand.writer.write(paper.canvas, first, paper.fields[name])
            paper.written[name] = second or struck or first


def add_dents(hand: Hand, paper: Paper) -> None:
    """From a game on the sheet above."""
    rng, lines = hand.rng, []
    earlier = Hand(rng, hand.materials, "ballpoint", "cross")
    for box in rng.choices(list(paper.boxes), k=rng.randint(8, 50)):
        x, y, w, h = paper.boxes[box]
        shape = mark_shape(rng, hand.materials, "cross", earlier.slop, earlier.drag)
        place = rng.normal(2) * 0.12 + (x, y)
        lines += [line * (w, h) * earlier.size * rng.uniform(1, 1.3) + place for line in shape]
    emboss(rng, paper.canvas, lines)


def add_show_through(hand: Hand, paper: Paper) -> None:
    rng, pixels = hand.rng, paper.canvas.pixels
    back = cv2.blur(cv2.flip(pixels, rng.choice([1, -1])), (3, 3))
    share = rng.uniform(0.03, 0.11)
    veil = cv2.convertScaleAbs(back, alpha=share, beta=255 * (1 - share))
    pixels[:] = cv2.multiply(pixels, veil, scale=1 / 255)
    bleed = replace(random_pen(rng, "felt"), opacity=share * 1.2, softness=0.03, transparent=1)
    for _ in range(rng.randint(0, 12)):
        hand.mark(
            paper, Rect(rng.uniform(0, 11), rng.uniform(0, 4), 1, 1), "cross", bleed, role=None
        )


def add_erasures(hand: Hand, paper: Paper) -> None:
    rng, empty = hand.rng, [box for box in paper.boxes if box not in paper.marked]
    lead = hand.pen if hand.pen.kind == "pencil" else random_pen(rng, "pencil")
    for box in rng.choices(empty, k=rng.randint(1, 3)) if empty else []:
        left = lead.opacity * rng.uniform(0.08, 0.22)
        hand.mark(
            paper, paper.boxes[box], pen=replace(lead, opacity=left, softness=0.014), role=None
        )
        smear = replace(lead, width=0.25, opacity=rng.uniform(0, 0.1), softness=0.08)
        hand.mark(paper, paper.boxes[box], "cross", smear, role=None)


def add_dots(hand: Hand, paper: Paper) -> None:
    """Where the pen's tip has rested."""
    rng = hand.rng
    for box in rng.choices(list(paper.boxes), k=rng.choice([1, 3])):
        spot = rng.normal(2) * 0.25 + paper.boxes[box][:2]
        hand.pen.draw(rng, paper.canvas, [np.array([spot, spot + rng.normal(2) * 0.025])], PASSING)


def add_skip_lines(hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    manner = rng.pick({"each": 40, "runs": 40, "through": 20})
    for row in paper.variant.rows:
        line = list(paper.variant.line(row))
        last = max((n for n, box in enumerate(line) if box in paper.marked), default=0)
        closed = rng.maybe(0.25)
        reach = line[: len(line) - rng.maybe(0.5)] if closed else line[:last]
        runs = [list(run) for hit, run in groupby(reach, paper.marked.__contains__) if not hit]
        if manner == "each":
            runs = [run for run in runs if run[0] in line[last:]] + [
                [box] for box in line[:last] if box not in paper.marked
            ]
        elif manner == "through" and reach:
            runs = [reach]
        for run in runs:
            hand.strike(paper, run, "line")


def add_margin_notes(hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    first, penalty = paper.boxes[paper.variant.lines[0][0]], paper.boxes[PENALTIES[0]]
    x = rng.uniform(0, 11)
    if penalty.y > -0.5 or abs(x - penalty.x - 1) > 3:
        above = Rect(x, -first.h / 2 - rng.uniform(0.4, 0.7), 1.6, 0.7)
        hand.writer.write(paper.canvas, str(rng.randint(1, 199)), above)
    if (
        paper.variant.has_locks
        and not paper.row_totals
        and penalty.x < paper.frame[1, 0]
        and rng.maybe(0.4)
    ):
        for row in paper.variant.rows:
            lock = paper.boxes[row.lock]
            beside = Rect(lock.x + lock.w / 2 + 0.45, lock.y, 0.6, 0.7)
            if not paper.totals or paper.totals["red"].x < lock.x:
                hand.writer.write(paper.canvas, str(rng.randint(1, 12)), beside)
