"""One player's hand: it draws signs and strokes, and notes on the paper what lies in each box."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.cancelling import cancelling_strokes, sparing_strokes
from training.synth.canvas import Rect, turned
from training.synth.crosses import CrossForm, HastyCross, TightCross
from training.synth.drawings import redrawn
from training.synth.handwriting import Writer
from training.synth.materials import Materials, centre_line
from training.synth.other_shapes import LONG_STROKES, SIGN_OF, SMALL_SIGNS
from training.synth.paper import BoxInk, Paper
from training.synth.pens import MARK, PASSING, Pen, random_pen
from training.synth.rng import Rng
from training.synth.shapes import MARK_STYLES, mark_shape, scribble
from training.synth.words import WordWriter

_PATCH = 46
"""Pixels that the ink spans in a photographed patch."""
_WIDEST = 1.5
"""In boxes. A flat hand must not stretch a scanned cross over its neighbours."""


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
        self.form: CrossForm | None = None
        self.photographed: Array | None = None
        """The crosses of one real hand."""
        self.drawings: dict[str, list[Array]] = {}
        """For some styles, the one drawing that this hand makes again and again."""
        self.cancelling = cancelling_strokes
        self.writer = Writer(rng, materials, self.pen)
        self.words = WordWriter(rng, materials, self.pen)

    def take_own_cross(self) -> None:
        """From now on each cross is like the last: flat, looped or hooked, or a real person's."""
        rng, hands = self.rng, self.materials.photographed_crosses
        self.scanned, self.size = False, max(rng.triangular(0.5, 1.35, 0.85), self.pen.width * 5.5)
        if rng.maybe(0.25):
            self.pen = replace(self.pen, softness=rng.uniform(0.008, 0.024))
        if hands and rng.maybe(0.2):
            self.photographed, self.aspect = rng.choice(hands), rng.spread(0.8, 2.2)
            self.scanned = self.pen.width < 0.06  # that ink is thick, so it is written again
        else:
            self.form = CrossForm(rng)

    def take_hasty_cross(self) -> None:
        """From now on each cross is flung down, and the pen's line swells and fades."""
        rng = self.rng
        self.pen = replace(
            self.pen,
            width=rng.spread(0.026, 0.09),
            softness=rng.uniform(0.008, 0.028) * rng.maybe(0.7),
            unsteady=rng.uniform(0.08, 0.35),
        )
        self.size = max(rng.triangular(0.55, 1.4, 0.85), self.pen.width * 7)
        self.scanned, self.form = False, HastyCross(rng)
        self.cancelling = rng.pick({sparing_strokes: 2, cancelling_strokes: 1})

    def take_blunt_cross(self) -> None:
        """A hasty cross in a broad, soft line, which hides much of the number under it."""
        rng = self.rng
        self.take_hasty_cross()
        self.pen = replace(
            self.pen,
            width=rng.uniform(0.04, 0.1),
            softness=rng.uniform(0.012, 0.032),
            opacity=max(self.pen.opacity, rng.uniform(0.6, 1)),
        )
        self.size = max(rng.triangular(0.6, 1.25, 0.85), self.pen.width * 8)
        self.form = TightCross(rng)

    def take_drawing(self, style: str) -> None:
        self.drawings[style] = self._shape(style, self.pen)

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
        role: int | None = MARK,
    ) -> Rect:
        """Make a sign anywhere; returns about the room that it took."""
        rng, style, pen = self.rng, style or self.style, pen or self.pen
        size = self.size * rng.uniform(0.85, 1.15)
        if rect.w < 0.7:  # people scale their marks only partly to a small box
            growth = self.small_box_growth * rng.uniform(0.9, 1.1)
            size = min(size * growth, 1.9) if grow else rng.uniform(0.75, 1.05)
            pen = replace(pen, width=min(pen.width, rect.w * 0.24))
        size = self._size_of(style, size, pen)
        own_form = self.form if style == "cross" else None
        angle = np.clip(self.tilt + rng.gauss(0, 0.1), -0.3, 0.3)
        if style == "cross" and not own_form and rng.maybe(0.15):
            angle = rng.uniform(-0.75, 0.75)
        if SIGN_OF[style] in ("slash", "line"):  # each must stay clear of the other's slope
            angle /= 3
        squashed = style in ("cross", "careless", "loop", "tick") and not own_form
        squash = self.aspect**0.5 if squashed else 1
        scale = np.array([rect.w * squash, rect.h / squash]) * size
        centre = (self.bias + rng.normal(2) * self.aim).clip(-0.24, 0.24) * rect[2:] + rect[:2]
        linear, scan = turned(np.eye(2), angle) * scale, self._scan(style)
        if scan is not None and not self.scanned:
            pen.stamp(rng, paper.canvas, scan, np.column_stack([linear.T / _PATCH, centre]), role)
        elif scan is not None:
            line = centre_line(scan) @ linear
            line *= min(1, _WIDEST * rect.w / np.ptp(line[:, 0]))
            pen.draw(rng, paper.canvas, [line + centre], role, dots=True)
        else:
            strokes, pressures = own_form.strokes() if own_form else (self._shape(style, pen), [])
            pen.draw(rng, paper.canvas, [s @ linear + centre for s in strokes], role, pressures)
        return Rect(*centre, *scale)

    def _size_of(self, style: str, size: float, pen: Pen) -> float:
        if style == "fill":
            return self.rng.uniform(0.6, 1.05)
        if style in SMALL_SIGNS or style == "picture":
            return min(max(size, 0.6, pen.width * 6), 1.0)
        if style == "circle":
            return min(max(size, 0.6), 1.25) if self.style == style else self.rng.uniform(0.45, 1.2)
        return size if style == "cross" else max(size, 0.5)

    def _scan(self, style: str) -> Array | None:
        if style != "cross" or (self.photographed is None and not self.scanned):
            return None
        if self.photographed is not None:
            return np.asarray(self.photographed[self.rng.randrange(len(self.photographed))])
        scan = self.materials.crosses[self.rng.randrange(len(self.materials.crosses))]
        return np.ascontiguousarray(scan[:: self.rng.choice([1, -1]), :: self.rng.choice([1, -1])])

    def _shape(self, style: str, pen: Pen) -> list[Array]:
        rng, materials = self.rng, self.materials
        if style in self.drawings:
            return redrawn(rng, self.drawings[style])
        if style == "fill":
            return scribble(rng, materials, pen.width)
        if style == "picture":
            pictures = materials.strokes.get("picture")
            return rng.choice(pictures) if pictures else SMALL_SIGNS["drawing"](rng)
        if style in SMALL_SIGNS:
            return SMALL_SIGNS[style](rng)
        return mark_shape(rng, materials, style, self.slop, self.drag)

    def cancel(self, paper: Paper, box: str, pen: Pen | None = None) -> None:
        """Make a mark in a box, and take it back with `pen`."""
        rng, rect, pen, scans = (
            self.rng,
            paper.boxes[box],
            pen or self.pen,
            self.materials.struck_out,
        )
        if rng.maybe(0.45):  # it was noticed at once, before the mark was full size
            rect = rect._replace(w=rect.w * rng.uniform(0.65, 1), h=rect.h * rng.uniform(0.5, 1))
        x, y, wide, _ = self.mark(paper, rect, pen=pen if rng.maybe(0.5) else None, grow=False)
        marked = _inked(paper, rect)
        size = np.clip(wide * rng.uniform(0.6, 1.2), 0.42 * rect.w, 1.2 * rect.w)
        centre = rng.normal(2) * 0.05 * rect.w + (x, y)
        if len(scans) and rng.maybe(0.08):
            linear = np.diag(rng.choices([1, -1], k=2)) * (1, rng.uniform(1, 1.8)) * size / 56
            scan = scans[rng.randrange(len(scans))]
            pen.stamp(rng, paper.canvas, scan, np.column_stack([linear, centre]), MARK)
        else:
            pen.draw(rng, paper.canvas, [s * size + centre for s in self.cancelling(rng)])
        if _inked(paper, rect) < 1.3 * marked:  # strokes that hide in the mark take nothing back
            pen.draw(rng, paper.canvas, [s * size + centre for s in self.cancelling(rng)])
        paper.ink[box] = BoxInk("struck", pen)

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
        pen.draw(self.rng, paper.canvas, strokes, PASSING)
        shares = np.linspace(0, 1, 12 if max(map(len, strokes)) > 30 else 60)[:, None, None]
        points = np.vstack([(s[:-1] + shares * np.diff(s, axis=0)).reshape(-1, 2) for s in strokes])
        low, high = points.min(0) - 1, points.max(0) + 1
        for box, (x, y, w, h) in paper.boxes.items():
            if low[0] < x < high[0] and low[1] < y < high[1]:
                inside = points[(abs(points - (x, y)) < (w * 0.45, h * 0.5)).all(1)]
                if len(inside) and np.ptp(inside, axis=0).max() > 0.4 * w:
                    paper.note(box, BoxInk("line", pen))


def _inked(paper: Paper, rect: Rect) -> int:
    around = paper.canvas.window(rect._replace(h=rect.w).scaled(1.2))
    return int((paper.canvas.layer[*around, MARK] > 60).sum())
