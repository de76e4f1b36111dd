"""Pens, and the ink that they leave along a stroke."""

from dataclasses import dataclass

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas
from training.synth.rng import Colour, Rng, grey

_FINE = 3
_INKS: dict[Colour, float] = {
    (22, 22, 28): 30,
    (30, 50, 150): 24,
    (45, 85, 200): 9,
    (35, 40, 95): 8,
    (200, 30, 40): 13,
    (20, 120, 70): 9,
    (110, 40, 150): 3,
    (230, 60, 140): 2,
    (235, 115, 20): 1,
    (110, 65, 35): 1,
}
PEN_KINDS = {"ballpoint": 36, "pencil": 28, "gel": 14, "felt": 14, "marker": 8}


@dataclass(frozen=True)
class Pen:
    kind: str
    colour: Colour
    width: float
    """In columns; a column is about 11 mm."""
    opacity: float
    grain: float
    transparent: float
    softness: float = 0

    def draw(self, rng: Rng, canvas: Canvas, strokes: list[Array], dots: bool = False) -> None:
        """Ink (n, 2) lines in paper units; with `dots`, their points are dense but unordered."""
        lines = [canvas.to_pixels(stroke) for stroke in strokes]
        width = self.width * canvas.scale * rng.uniform(0.88, 1.12)
        points = np.concatenate(lines)
        pad = width + 3 + 2 * self.softness * canvas.scale
        left, top = np.floor(points.min(0) - pad).astype(int)
        wide, high = np.ceil(points.max(0) + pad).astype(int) - (left, top)
        fine = np.zeros((high * _FINE, wide * _FINE), np.uint8)
        thickness = max(1, round(width * _FINE))
        for line in lines:
            path = np.round((line - (left, top)) * _FINE + 1).astype(np.int32)
            if dots:
                cv2.polylines(fine, path[:, None].repeat(2, 1), False, (255,), max(2, thickness))
            else:
                _press(rng, fine, path, thickness)
        alpha: Array = cv2.resize(fine, (wide, high), interpolation=cv2.INTER_AREA)
        alpha = alpha.astype(np.float32)
        if self.softness:
            alpha = cv2.GaussianBlur(alpha, (0, 0), self.softness * canvas.scale)
        uneven = 0.7 * rng.grain(high, wide) + 0.5 * rng.clouds(high, wide, 7)
        alpha *= (1 + self.grain * uneven) * (self.opacity * rng.uniform(0.85, 1.1) / 255)
        canvas.paint(alpha.clip(0, 1), left, top, self.colour, self.transparent)

    @property
    def look(self) -> tuple[float, ...]:
        """Its line on white paper, as the reader reports a pen."""
        cover = min(self.opacity, 1)
        return *(1 - cover * (1 - level / 255) for level in self.colour), 10 * min(self.width, 0.25)


def _press(rng: Rng, fine: Array, path: Array, thickness: int) -> None:
    """One stroke, which may fade where the pen lands and lifts."""
    end = max(1, len(path) // 6)
    if len(path) > 5 and rng.maybe(0.6):
        cv2.polylines(
            fine, [path], False, (rng.randint(110, 230),), max(1, round(thickness * 0.75))
        )
        path = path[rng.choice([0, end // 2]) : len(path) - end]
    cv2.polylines(fine, [path], False, (rng.randint(215, 255),), thickness)


def random_pen(rng: Rng, kind: str | None = None) -> Pen:
    kind = kind or rng.pick(PEN_KINDS)
    ink, between = rng.near(rng.pick(_INKS), 12), rng.uniform
    if kind == "pencil":
        lead = rng.near(grey(between(50, 115)), 3) if rng.maybe(0.92) else ink
        return Pen(
            kind,
            lead,
            between(0.026, 0.07),
            between(0.55, 0.95),
            between(0.1, 0.35),
            between(0.2, 1),
        )
    width, opacity, grain = {
        "ballpoint": (between(0.02, 0.055), between(0.7, 1), between(0.03, 0.22)),
        "gel": (between(0.03, 0.08), between(0.9, 1.1), 0.04),
        "felt": (between(0.06, 0.15), between(0.7, 1.1), between(0.02, 0.1)),
        "marker": (between(0.11, 0.22), between(0.6, 1.1), between(0.03, 0.25)),
    }[kind]
    return Pen(kind, ink, width, opacity, grain, between(0.4, 1))


def other_pen(rng: Rng, first: Pen) -> Pen:
    """One that anybody would tell from the first."""
    while True:
        pen = random_pen(rng)
        if np.abs(np.subtract(pen.look[:3], first.look[:3])).max() > 0.25:
            return pen


def highlighter(rng: Rng) -> Pen:
    colour = rng.choice([(250, 240, 60), (255, 130, 190), (120, 240, 110), (255, 170, 60)])
    return Pen("highlighter", colour, rng.uniform(0.25, 0.45), rng.uniform(0.5, 0.9), 0.04, 1)
