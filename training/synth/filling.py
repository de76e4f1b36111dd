"""A player fills in a blank: marks, and the many things that are not marks."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np

from sheetscan.rules.boxes import PENALTIES
from training.synth.canvas import Rect, turned
from training.synth.handwriting import Writer
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.pens import Ink, Pen, random_pen
from training.synth.rng import Rng
from training.synth.shapes import MARK_STYLES, level_line, mark_shape, scribble
from training.synth.wear import emboss


class Hand:
    """One player, with one pen and one way of marking."""

    def __init__(
        self, rng: Rng, materials: Materials, pen: str | None = None, style: str | None = None
    ) -> None:
        self.rng, self.materials = rng, materials
        self.pen = random_pen(rng, pen)
        self.style = style or rng.pick(MARK_STYLES)
        self.size = rng.triangular(0.35, 1.4, 0.85)
        if self.style in ("circle", "fill"):
            self.size = rng.uniform(0.62, 1.15 if self.style == "circle" else 1)
        self.size = max(self.size, self.pen.width * 4.2, 0.5 * (self.style != "cross"))
        self.aspect = rng.spread(0.68, 1.4)
        self.slop, self.drag = rng.uniform(0.02, 0.14), rng.choice([0, 0.2, 0.8])
        self.aim, self.bias = rng.uniform(0.02, 0.11), rng.normal(2) * 0.04
        self.small_box_growth = rng.uniform(1, 1.5)
        self.tilt = rng.gauss(0, 0.1)
        self.scanned = bool(materials.crosses) and rng.maybe(0.12)
        self.writer = Writer(rng, materials, self.pen)

    def mark(
        self, paper: Paper, rect: Rect, style: str | None = None, pen: Pen | None = None
    ) -> Ink:
        rng, style, pen = self.rng, style or self.style, pen or self.pen
        size = self.size * rng.uniform(0.85, 1.15)
        if rect.w < 0.7:  # people scale their marks only partly to a small box
            size = min(size * self.small_box_growth * rng.uniform(0.9, 1.1), 1.9)
            pen = replace(pen, width=min(pen.width, rect.w * 0.24))
        if style == "fill":
            size = rng.uniform(0.68, 1.05)
            strokes = scribble(rng, pen.width)
        else:
            strokes = mark_shape(rng, self.materials, style, self.slop, self.drag)
        if style == "circle":
            size = min(max(size, 0.6), 1.25)
        angle = np.clip(self.tilt + rng.gauss(0, 0.1), -0.3, 0.3)
        if style == "cross" and rng.maybe(0.15):
            angle = rng.uniform(-0.65, 0.65)
        if "slash" in style:  # it must stay steeper than a line through a skipped number
            angle /= 3
        scanned = style == "cross" and self.scanned
        if scanned:
            strokes = [rng.choice(self.materials.crosses)]
        squash = self.aspect**0.5 if style in ("cross", "loop", "tick") else 1
        scale = np.array([rect.w * squash, rect.h / squash]) * size
        centre = (self.bias + rng.normal(2) * self.aim).clip(-0.24, 0.24) * rect[2:] + rect[:2]
        lines = [turned(line, angle) * scale + centre for line in strokes]
        return pen.draw(rng, paper.canvas, lines, dots=scanned)


def fill_in(hand: Hand, paper: Paper, marked: Iterable[str], corrections: int = 0) -> None:
    rng = hand.rng
    paper.marked = set(marked)
    paper.notes.update(pen=hand.pen.kind, style=hand.style)
    empty = [box for box in paper.boxes if box not in paper.marked]
    erases = 0.35 if hand.pen.kind == "pencil" else 0.04
    for add, often in (
        (add_dents, 0.3),
        (add_show_through, 0.12),
        (add_erasures, erases),
        (add_dots, 0.4),
    ):
        if rng.maybe(often):
            add(hand, paper)
    other_pen, mixed = random_pen(rng), hand.style != "fill" and rng.maybe(0.08)
    pen_change = rng.pick({0.0: 88, 0.08: 6, 0.4: 6})
    for box in paper.variant.in_order(paper.marked):
        style = rng.choice(list(MARK_STYLES)[:-1]) if mixed and rng.maybe(0.3) else hand.style
        pen = other_pen if rng.maybe(pen_change) else None
        paper.inks[box] = hand.mark(paper, paper.boxes[box], style, pen)
    if hand.style == "fill":
        paper.filled = set(paper.marked)
    else:
        for box in rng.sample(empty, min(corrections, len(empty))):
            if rng.maybe(0.7):
                hand.mark(paper, paper.boxes[box])
            paper.inks[box] = hand.mark(paper, paper.boxes[box], "fill")
            paper.filled.add(box)
    if rng.maybe(0.25):
        add_skip_lines(hand, paper)
    if rng.maybe(0.3):
        add_margin_notes(hand, paper)


def write_totals(hand: Hand, paper: Paper, texts: dict[str, str]) -> None:
    """A text that ends in "#" is written and struck out."""
    for name, text in texts.items():
        if name in paper.totals:
            used = hand.writer.write(paper.canvas, text.rstrip("#"), paper.totals[name])
            if text.endswith("#"):
                hand.writer.strike_out(paper.canvas, used)
            paper.written[name] = "#" if text.endswith("#") else text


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
        hand.mark(paper, Rect(rng.uniform(0, 11), rng.uniform(0, 4), 1, 1), "cross", bleed)


def add_erasures(hand: Hand, paper: Paper) -> None:
    rng, empty = hand.rng, [box for box in paper.boxes if box not in paper.marked]
    lead = hand.pen if hand.pen.kind == "pencil" else random_pen(rng, "pencil")
    for box in rng.choices(empty, k=rng.randint(1, 3)) if empty else []:
        left = lead.opacity * rng.uniform(0.08, 0.22)
        hand.mark(paper, paper.boxes[box], pen=replace(lead, opacity=left, softness=0.014))
        smear = replace(lead, width=0.25, opacity=rng.uniform(0, 0.1), softness=0.08)
        hand.mark(paper, paper.boxes[box], "cross", smear)


def add_dots(hand: Hand, paper: Paper) -> None:
    """Where the pen's tip has rested."""
    rng = hand.rng
    for box in rng.choices(list(paper.boxes), k=rng.choice([1, 3])):
        spot = rng.normal(2) * 0.25 + paper.boxes[box][:2]
        hand.pen.draw(rng, paper.canvas, [np.array([spot, spot + rng.normal(2) * 0.025])])


def add_skip_lines(hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    manner = rng.pick({"each": 40, "runs": 40, "through": 20})
    for row in paper.variant.rows:
        line = [*row.cells, row.lock]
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
            start, end = paper.boxes[run[0]], paper.boxes[run[-1]]
            left, right = start.x - rng.uniform(0.25, 0.6), end.x + rng.uniform(0.25, 0.6)
            stroke = level_line(rng, left, right, start.y + rng.gauss(0, 0.08))
            hand.pen.draw(rng, paper.canvas, [stroke])


def add_margin_notes(hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    first, penalty = paper.boxes[paper.variant.rows[0].cells[0]], paper.boxes[PENALTIES[0]]
    x = rng.uniform(0, 11)
    if penalty.y > 0 or abs(x - penalty.x - 1) > 3:
        above = Rect(x, -first.h / 2 - rng.uniform(0.4, 0.7), 1.6, 0.7)
        hand.writer.write(paper.canvas, str(rng.randint(1, 199)), above)
    if penalty.x < paper.frame[1, 0] and rng.maybe(0.4):
        for row in paper.variant.rows:
            lock = paper.boxes[row.lock]
            beside = Rect(lock.x + lock.w / 2 + 0.45, lock.y, 0.6, 0.7)
            if not paper.totals or paper.totals["red"].x < lock.x:
                hand.writer.write(paper.canvas, str(rng.randint(1, 12)), beside)
