"""One player's hand: it draws signs and strokes, and notes on the paper what lies in each box."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Rect, turned
from training.synth.handwriting import Writer
from training.synth.materials import Materials, centre_line
from training.synth.other_shapes import LONG_STROKES, SIGN_OF, SMALL_SIGNS
from training.synth.paper import BoxInk, Paper
from training.synth.pens import Pen, random_pen
from training.synth.rng import Rng
from training.synth.shapes import MARK_STYLES, mark_shape, scribble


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
        self.scanned = bool(len(materials.crosses)) and rng.maybe(0.12)
        self.writer = Writer(rng, materials, self.pen)

    def put(self, paper: Paper, box: str, style: str | None = None, pen: Pen | None = None) -> None:
        """Make a sign in a box, and note it."""
        style, pen, rect = style or self.style, pen or self.pen, paper.boxes[box]
        twice = paper.decorations.get(box) == "double" and style == "cross" and self.rng.maybe(0.7)
        for side in (-1, 1) if twice else ():
            half = Rect(rect.x + side * rect.w * 0.24, rect.y, rect.w * 0.5, rect.h * 0.75)
            self.mark(paper, half, style, pen, grow=False)
        if not twice:
            self.mark(paper, rect, style, pen)
        paper.note(box, BoxInk(SIGN_OF[style], pen, second_cross=twice))

    def mark(
        self,
        paper: Paper,
        rect: Rect,
        style: str | None = None,
        pen: Pen | None = None,
        grow: bool = True,
    ) -> None:
        """Make a sign anywhere."""
        rng, style, pen = self.rng, style or self.style, pen or self.pen
        size = self.size * rng.uniform(0.85, 1.15)
        if rect.w < 0.7:  # people scale their marks only partly to a small box
            growth = self.small_box_growth * rng.uniform(0.9, 1.1)
            size = min(size * growth, 1.9) if grow else rng.uniform(0.75, 1.05)
            pen = replace(pen, width=min(pen.width, rect.w * 0.24))
        if style == "fill":
            size = rng.uniform(0.6, 1.05)
            strokes = scribble(rng, self.materials, pen.width)
        elif style in SMALL_SIGNS:
            size, strokes = min(max(size, 0.6, pen.width * 6), 1.0), SMALL_SIGNS[style](rng)
        else:
            strokes = mark_shape(rng, self.materials, style, self.slop, self.drag)
        if style == "circle":
            size = min(max(size, 0.6), 1.25) if self.style == style else rng.uniform(0.45, 1.2)
        elif style != "cross":
            size = max(size, 0.5)
        angle = np.clip(self.tilt + rng.gauss(0, 0.1), -0.3, 0.3)
        if style == "cross" and rng.maybe(0.15):
            angle = rng.uniform(-0.75, 0.75)
        if SIGN_OF[style] in ("slash", "line"):  # each must stay clear of the other's slope
            angle /= 3
        scanned = style == "cross" and self.scanned
        if scanned:
            scan = self.materials.crosses[rng.randrange(len(self.materials.crosses))]
            strokes = [centre_line(scan) * rng.choices([1, -1], k=2)]
        squash = self.aspect**0.5 if style in ("cross", "careless", "loop", "tick") else 1
        scale = np.array([rect.w * squash, rect.h / squash]) * size
        centre = (self.bias + rng.normal(2) * self.aim).clip(-0.24, 0.24) * rect[2:] + rect[:2]
        lines = [turned(line, angle) * scale + centre for line in strokes]
        pen.draw(rng, paper.canvas, lines, dots=scanned)

    def strike(self, paper: Paper, run: list[str], manner: str, pen: Pen | None = None) -> None:
        """One of LONG_STROKES through neighbouring boxes."""
        rng, start, end = self.rng, paper.boxes[run[0]], paper.boxes[run[-1]]
        if len(run) == 1 and manner in ("long cross", "diagonal", "lasso"):
            manner = "line"  # in one box, these would be marks
        left, right = start.x - rng.uniform(0.25, 0.55), end.x + rng.uniform(0.25, 0.55)
        self.draw(paper, LONG_STROKES[manner](rng, left, right, start.y + rng.gauss(0, 0.07)), pen)

    def draw(self, paper: Paper, strokes: list[Array], pen: Pen | None = None) -> None:
        """Strokes that belong to no box. Each box that they run through notes a line."""
        pen = pen or self.pen
        pen.draw(self.rng, paper.canvas, strokes)
        shares = np.linspace(0, 1, 12 if max(map(len, strokes)) > 30 else 60)[:, None, None]
        points = np.vstack([(s[:-1] + shares * np.diff(s, axis=0)).reshape(-1, 2) for s in strokes])
        for box, (x, y, w, h) in paper.boxes.items():
            inside = points[(abs(points[:, 0] - x) < w * 0.45) & (abs(points[:, 1] - y) < h * 0.5)]
            if len(inside) and np.ptp(inside, axis=0).max() > 0.4 * w:
                paper.note(box, BoxInk("line", pen))
