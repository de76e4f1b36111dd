"""Handwritten numbers: scanned digits written again with any pen, and digits of our own."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.imaging import shrink
from training.synth.canvas import Canvas, Rect, turned
from training.synth.materials import Materials, centre_line
from training.synth.other_shapes import figure
from training.synth.pens import WRITING, Pen
from training.synth.rng import Rng
from training.synth.shapes import level_line, scribble, smooth

# European and American forms. In the notation of `other_shapes.figure`.
_FORMS = {
    "0": [
        "50 22 15 28 59 87 94 71 40",
        "60 31 15 28 59 87 93 70 31",
        "40 13 17 49 87 83 50 22",
        "31 14 18 49 87 83 61",
    ],
    "1": [
        "50 55 59",
        "14 42 60,60 65 69",
        "06 43 60,60 65 69",
        "32 41 50,50 55 59",
        "22 41 50,50 55 59/19 59 99",
        "15 43 70,70 65 59",
    ],
    "2": [
        "12 40 71 73 46 19,19 59 99",
        "12 40 71 74 48 19 07 27 59 98",
        "21 50 81 64 19,19 48 69 98",
        "10 50 80,80 45 19,19 59 99",
        "23 11 40 72 56 19,19 58 99",
    ],
    "3": [
        "11 40 71 63 34,34 75 87 59 18",
        "10 50 80,80 62 34,34 75 87 59 18",
        "21 50 81 63 44,44 74 86 68 29",
        "12 30 61 53 34,34 64 86 69 39 17",
    ],
    "4": [
        "40 23 06,06 56 96/63 66 69",
        "10 13 15,15 55 95/70 75 79",
        "60 33 06,06 56 96/60 65 69",
        "20 13 25 55 74/80 75 69",
        "50 23 16 46 95/64 57 59",
        "20 13 15,15 45 74,74 72 71,71 75 79",
    ],
    "5": [
        "20 22 14,14 53 85 78 49 18/20 50 90",
        "80 50 20,20 22 24,24 54 86 68 39 18",
        "31 23 24,24 64 86 69 29/31 60 90",
        "80 40 22 34 75 78 49 18",
    ],
    "6": [
        "70 32 15 28 59 87 75 45 17",
        "60 33 16 39 78 76 55 37 39",
        "81 50 22 16 39 78 86 54 26",
        "50 33 27 39 58 46 27",
    ],
    "7": [
        "10 50 90,90 64 39",
        "10 50 80,80 64 49/25 55 95",
        "12 11 10,10 50 80,80 64 49",
        "11 30 51 80,80 64 39/25 54 84",
        "01 40 80,80 75 69/35 65 95",
        "10 12 14/10 40 70,70 65 59",
    ],
    "8": [
        "71 40 21 33 66 78 49 18 36 63 71",
        "50 21 33 54 73 71 50/54 26 28 59 88 76 54",
        "60 31 33 65 78 49 27 45 72 80",
        "44 22 40 72 44 17 39 78 66 44",
        "50 21 33 56 48 29 17 44 90",
    ],
    "9": [
        "71 40 12 24 54 81,81 75 69",
        "71 40 12 24 54 81,81 85 78 49 18",
        "81 50 22 24 54 81,81 65 39",
        "74 35 13 30 71 84 78 49 28",
        "60 40 31 42 61,61 55 49",
        "50 21 23 43 61,61 65 69",
    ],
}


class Writer:
    """One person's way of writing numbers."""

    def __init__(self, rng: Rng, materials: Materials, pen: Pen) -> None:
        self.rng, self.materials = rng, materials
        self.pen = replace(pen, width=min(pen.width, rng.uniform(0.07, 0.11)))
        scanned = bool(materials.digits) and rng.maybe(materials.scanned_share)
        self.source = rng.pick(materials.digit_sources) if scanned else None
        self.scanned = scanned and self.source != "recorded"
        self.own_ink = self.scanned and rng.maybe(0.25)
        if self.own_ink:
            self.pen = replace(self.pen, width=0.01, opacity=pen.opacity * rng.uniform(0.55, 1))
        self.size = rng.triangular(0.42, 1.15, 0.72)
        self.stretch = rng.uniform(0.7, 1.2)
        self.slant = rng.gauss(0.06, 0.13)
        self.gap = rng.triangular(-0.07, 0.3, 0.1)
        self.slop = rng.uniform(0.15, 0.5)
        self.joins = 0.0
        self.cramped = False
        """Such small digits that their loops close and their thin strokes break."""

    def hurry(self) -> None:
        """Take up the ways of a hasty hand: thin, faint, slanted, tall and joined."""
        rng = self.rng
        if rng.maybe(0.5):
            thin = min(self.pen.width, rng.uniform(0.014, 0.035))
            self.pen = replace(
                self.pen, width=thin, opacity=self.pen.opacity * rng.uniform(0.65, 1)
            )
        if rng.maybe(0.5):
            self.slant = rng.uniform(-0.3, 0.6)
        if rng.maybe(0.5):
            self.stretch, self.size = rng.uniform(0.45, 0.8), rng.uniform(0.7, 1.25)
        if rng.maybe(0.4):
            self.joins, self.gap = rng.uniform(0.3, 1), rng.uniform(-0.12, 0.15)

    def _glyph(self, sign: str) -> list[Array]:
        rng = self.rng
        if sign == "-":
            half = rng.uniform(0.12, 0.28)
            line = np.linspace((-half, rng.gauss(0, 0.04)), (half, rng.gauss(0, 0.04)), 40)
            return [line + (0, 0.03 * n) for n in range(3 if self.own_ink else 1)]
        if self.source is None:
            strokes = [s * (0.68, 1) for s in figure(rng, rng.choice(_FORMS[sign]), self.slop)]
        elif not self.scanned:
            strokes = rng.choice(self.materials.letters[""][sign])
        else:
            images = self.materials.digits[sign][self.source]
            image = images[rng.randrange(len(images))]
            if self.cramped:
                image = np.pad(shrink(image, (rng.randint(13, 20),) * 2), rng.randint(2, 7))
            strokes = [centre_line(image, self.own_ink)]
        shape = np.array([[self.stretch * rng.uniform(0.85, 1.15), 0], [-self.slant, 1]])
        angle, size = rng.gauss(0, 0.06), rng.uniform(0.87, 1.1)
        bend = rng.normal(2, 2) * 0.13
        bent = [stroke + (stroke**2 - 0.1) @ bend for stroke in strokes]
        return [turned(stroke @ shape, angle) * size for stroke in bent]

    def write(self, canvas: Canvas, text: str, rect: Rect, role: int = WRITING) -> Rect:
        """Write a number in or a little over `rect`; returns the room that it took."""
        rng, strokes, x = self.rng, list[Array](), 0.0
        for sign in text:
            glyph = self._glyph(sign)
            across = np.concatenate(glyph)[:, 0]
            shift = np.array([x - across.min(), rng.gauss(0, 0.045)])
            moved = [stroke + shift for stroke in glyph]
            if strokes and sign != "-" and text[0] != "-" and rng.maybe(self.joins):
                strokes.append(_join(rng, strokes[-1], moved[0]))
            strokes += moved
            thin = sign in "-1"
            x += np.ptp(across) + max(self.gap + rng.gauss(0, 0.04), 0.1 if thin else -0.08)
        extent = float(np.concatenate(strokes)[:, 0].max())
        height = max(rect.h * self.size * rng.uniform(0.9, 1.1), self.pen.width * 5.5)
        room = max(rect.w + rect.h * rng.uniform(-0.2, 0.3), 0.3)
        wide = min(height, room / max(extent, 0.1))
        height = min(height, wide * 1.6)
        slack = max(0.0, rect.w - wide * extent) * 0.35 + 0.08 * rect.h
        middle = rect.x + rng.triangular(-slack, slack), rect.y + rng.gauss(0, 0.06) * rect.h
        angle = rng.gauss(0, 0.05)
        placed = [turned((s - (extent / 2, 0)) * (wide, height), angle) + middle for s in strokes]
        self.pen.draw(rng, canvas, placed, role, dots=self.scanned)
        return Rect(*middle, wide * extent, height)

    def rewrite(self, canvas: Canvas, wrong: str, right: str, rect: Rect) -> None:
        """Strike a number out, and write another after it, or now and then before it."""
        rng, size = self.rng, self.size
        width = rect.w + rect.h * rng.uniform(-0.1, 0.35)
        share, side = len(wrong) / (len(wrong) + len(right)), rng.pick({1: 85, -1: 15})
        places = (-(1 - share) / 2, share), (share / 2, 1 - share)
        old, new = (
            Rect(rect.x + side * at * width, rect.y, part * width - 0.25, rect.h)
            for at, part in places
        )
        self.size = min(size, 0.85)
        self.strike_out(canvas, self.write(canvas, wrong, old))
        self.write(canvas, right, new)
        self.size = size

    def strike_out(self, canvas: Canvas, rect: Rect) -> None:
        rng = self.rng
        x, y, w, h = rect.grown(0.1)
        if rng.maybe(0.4):
            strokes = [line * (w, h * 0.8) + (x, y) for line in scribble(rng, Materials(), 0.1)]
        elif rng.maybe(0.4):
            strokes = [np.array([[-w, -h * s], [w, h * s]]) / 2 + (x, y) for s in (0.9, -0.9)]
        else:
            offsets = rng.choice([[0.0], [-0.1, 0.1], [-0.06, 0.06], [-0.15, 0.0, 0.15]])
            strokes = [level_line(rng, x - w * 0.55, x + w * 0.55, y + h * dy) for dy in offsets]
            for line in strokes:
                line[:, 1] += np.linspace(-1, 1, len(line)) * h * rng.gauss(0, 0.09)
        pen = replace(self.pen, width=0.05) if self.own_ink else self.pen
        pen.draw(rng, canvas, strokes, WRITING)


def _join(rng: Rng, before: Array, after: Array) -> Array:
    """The pen stays down between two digits."""
    start = before[(before @ (1, rng.choice([-0.7, 0.7]))).argmax()]
    end = after[(after @ (1, 0.8)).argmin()]
    return smooth(np.array([start, (start + end) / 2 + rng.normal(2) * 0.04, end]), 25)
