"""Pens, and the ink that they leave along a stroke."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas
from training.synth.rng import Colour, Rng, grey
from training.synth.shapes import distances_along

MARK, PASSING, WRITING = range(3)
"""What ink is for: the channels of a canvas's layer."""
_FINE = 3
_LEVELS = 6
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
    taper: float = 0.15
    """Columns over which a stroke fades as the pen lifts."""
    unsteady: float = 0.1
    """How much the pressure varies along a stroke."""
    dry: float = 0
    """The share of a stroke in which no ink flows."""

    def draw(
        self,
        rng: Rng,
        canvas: Canvas,
        strokes: list[Array],
        role: int | None = MARK,
        pressures: Sequence[float] = (),
        dots: bool = False,
    ) -> None:
        """Ink (n, 2) lines in paper units; with `dots`, their points are dense but unordered."""
        lines = [canvas.to_pixels(s if len(s) > 1 else s.repeat(2, 0)) for s in strokes]
        width = self.width * canvas.scale * rng.uniform(0.88, 1.12)
        points = np.concatenate(lines)
        pad = width + 3 + 2 * self.softness * canvas.scale
        left, top = np.floor(points.min(0) - pad).astype(int)
        wide, high = np.ceil(points.max(0) + pad).astype(int) - (left, top)
        # Where the strokes of a mark cross, the ink is darker.
        coats = np.zeros((min(len(lines), 2), high * _FINE, wide * _FINE), np.uint8)
        for n, line in enumerate(lines):
            path, coat = (line - (left, top)) * _FINE + 1, coats[n % 2]
            if dots:
                spots = path.round().astype(np.int32)[:, None].repeat(2, 1)
                cv2.polylines(coat, spots, False, (255,), max(2, round(width * _FINE)))
            else:
                pressure = pressures[n] if pressures else rng.uniform(0.85, 1)
                self._press(rng, coat, path, width * _FINE, canvas.scale * _FINE, pressure)
        first, last = (
            cv2.resize(coats[n], (wide, high), interpolation=cv2.INTER_AREA) / np.float32(255)
            for n in (0, -1)
        )
        alpha = np.maximum(first, last) + 0.3 * first * last * (len(coats) - 1)
        self._lay(rng, canvas, alpha, left, top, role)

    def _press(
        self, rng: Rng, coat: Array, path: Array, width: float, column: float, pressure: float
    ) -> None:
        """One stroke. It thins and fades where the pen lands and lifts."""
        corners = distances_along(path) / column
        length = corners[-1] + 1e-3
        along = np.sort(np.append(corners, np.arange(0, length, 0.05)))
        points = np.column_stack([np.interp(along, corners, axis) for axis in path.T])
        along = (along[1:] + along[:-1]) / 2
        slow, quick = (
            np.interp(along / step, np.arange(count), rng.grain(1, count)[0])
            for step in (0.35, 0.1)
            for count in [int(length / step) + 2]
        )
        landing, lifting = (
            min(self.taper * rng.uniform(0, most), length / 3) + 1e-6 for most in (0.7, 1.8)
        )
        ends = np.minimum(along / landing, (length - along) / lifting).clip(0, 1)
        force = pressure * (1 + self.unsteady * slow) * (0.2 + 0.8 * ends)
        levels = np.ceil(force.clip(0.01, 1.15) * _LEVELS).astype(int)
        if self.dry:
            levels[quick < np.quantile(quick, self.dry * rng.uniform(0.5, 1.3))] = rng.randint(0, 1)
        pieces = (np.stack([points[:-1], points[1:]], 1) * 4).round().astype(np.int32)
        for level in sorted(set(levels.tolist()) - {0}):
            share = level / _LEVELS
            thickness, ink = max(1, round(width * (0.4 + 0.6 * share))), min(255, 70 + 185 * share)
            cv2.polylines(coat, pieces[levels == level], False, (ink,), thickness, shift=2)

    def stamp(
        self, rng: Rng, canvas: Canvas, scan: Array, to_paper: Array, role: int | None
    ) -> None:
        """Real ink in this pen's colour. `to_paper` is (2, 3), from the scan's middle in pixels."""
        half = np.array(scan.shape[::-1]) / 2
        linear, middle = to_paper[:, :2] * canvas.scale, canvas.to_pixels(to_paper[:, 2])
        reach = np.abs(linear) @ half + 3
        left, top = (middle - reach).astype(int)
        wide, high = (2 * reach).astype(int)
        matrix = np.column_stack([linear, middle - (left, top) - linear @ half]) * 2
        fine = cv2.warpAffine(scan, matrix, (2 * wide, 2 * high))
        alpha = cv2.resize(fine, (wide, high), interpolation=cv2.INTER_AREA) / np.float32(255)
        self._lay(rng, canvas, alpha, left, top, role)

    def _lay(
        self, rng: Rng, canvas: Canvas, alpha: Array, left: int, top: int, role: int | None
    ) -> None:
        if role is not None:
            canvas.record(alpha * 1.6, left, top, role)
        if self.softness:
            # A soft line keeps some of its strength: ink that bleeds is no fainter for it.
            gain = math.hypot(1, 1.5 * self.softness / self.width) if role is not None else 1
            alpha = cv2.GaussianBlur(alpha, (0, 0), self.softness * canvas.scale) * gain
        uneven = 0.7 * rng.grain(*alpha.shape) + 0.5 * rng.clouds(alpha.shape[0], alpha.shape[1], 7)
        alpha = alpha * (1 + self.grain * uneven) * (self.opacity * rng.uniform(0.85, 1.1))
        canvas.paint(alpha.clip(0, 1), left, top, self.colour, self.transparent)

    @property
    def look(self) -> tuple[float, ...]:
        """Its line on white paper, as the reader reports a pen."""
        cover = min(self.opacity, 1)
        return tuple(1 - cover * (1 - level / 255) for level in self.colour)


def random_pen(rng: Rng, kind: str | None = None) -> Pen:
    """With a hand's way of pressing on it."""
    return replace(
        _bought_pen(rng, kind),
        softness=rng.uniform(0.006, 0.026) * rng.maybe(0.35),
        taper=rng.spread(0.04, 0.4),
        unsteady=rng.spread(0.03, 0.25),
    )


def _bought_pen(rng: Rng, kind: str | None) -> Pen:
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
        if np.abs(np.subtract(pen.look, first.look)).max() > 0.25:
            return pen


def highlighter(rng: Rng) -> Pen:
    usual = rng.choice([(250, 240, 60), (255, 130, 190), (120, 240, 110), (255, 170, 60)])
    colour = rng.near(usual if rng.maybe(0.85) else (110, 200, 250), 10)
    width, opacity = rng.uniform(0.25, 0.45), rng.uniform(0.5, 0.9)
    return Pen("highlighter", colour, width, opacity, 0.04, 1, taper=0.01, unsteady=0.03)
