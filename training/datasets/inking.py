"""Fresh strokes and frames on stored boxes, so that rare shapes meet every kind of print."""

import math
from dataclasses import replace

import numpy as np

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, turned
from training.synth.materials import Materials
from training.synth.pens import Pen, random_pen
from training.synth.rng import BLACK, Rng, grey, mix
from training.synth.shapes import level_line, mark_shape

_SCALE = views.BOX_SIDE / views.BOX_CONTEXT
_CORNER = -(views.BOX_SIDE - 1) / 2 / _SCALE
_NO_DATA = Materials()
_STYLES = {"cross": 62, "slash": 10, "backslash": 3, "tick": 10, "loop": 7, "circle": 8}


def ink_some(rng: Rng, crops: Array, truth: Array) -> Array:
    """Changes one sheet's crops and labels in place, and returns which it touched."""
    sharp_and_empty = (truth[:, 0] == 0) & (truth[:, 1] < 0.05) & (truth[:, 2] < 0.5)
    touched = sharp_and_empty & np.array([rng.maybe(0.6) for _ in truth])
    pen, style = (
        random_pen(rng, rng.pick({"ballpoint": 5, "pencil": 3, "gel": 2, "felt": 1})),
        rng.pick(_STYLES),
    )
    pen = replace(pen, width=max(pen.width, 0.03), transparent=1)
    size = rng.triangular(0.65 if style == "circle" else 0.42, 1.25, 0.7)
    for n in np.nonzero(touched)[0]:
        kind = rng.pick({"mark": 70, "line": 18, "neighbour": 12})
        if kind == "line":
            strokes = [
                level_line(rng, -rng.uniform(0.3, 1), rng.uniform(0.3, 1), rng.gauss(0, 0.08))
            ]
        else:
            angle = rng.uniform(-0.85, 0.85) if style == "cross" else rng.gauss(0, 0.06)
            centre = (rng.normal(2) * 0.08).clip(-0.2, 0.2)
            if kind == "neighbour":
                centre += rng.choice([(1.03, 0), (-1.03, 0), (0, 1.2), (0, -1.2)])
            shape = mark_shape(rng, _NO_DATA, style, rng.uniform(0.02, 0.12), 0.3)
            strokes = [turned(line, angle) * max(size, pen.width * 5) + centre for line in shape]
        _draw(rng, pen, crops[n], truth[n, 2], strokes)
        truth[n, 0] = kind == "mark"
    return np.asarray(touched)


def decorate_some(rng: Rng, crops: Array, truth: Array) -> Array:
    """Frames and symbols of any colour on some numbers of a plain sheet; returns which."""
    plain = (truth[:, 3] > outputs.PRINTED.index("lock")) & (not truth[:, 5].any())
    touched = plain & (truth[:, 1] < 0.05) & np.array([rng.maybe(0.33) for _ in truth])
    kind = rng.pick({"frame": 7, "symbol": 3})
    colour = rng.choice([grey(rng.uniform(0, 90)), rng.colour(0, 190)])
    pen = Pen("print", colour, rng.uniform(0.035, 0.11), 1.15, 0, 0)
    if kind == "frame":
        half = rng.uniform(0.42, 0.52)
        outline = Rect(0, 0, 2 * half, 2 * half).outline(rng.uniform(0, 0.2))
    else:
        corner = np.array([rng.choice([-1, 1]), rng.choice([-1, 1])]) * rng.uniform(0.26, 0.4)
        badge = Rect(0, 0, *[rng.uniform(0.1, 0.22)] * 2).outline(rng.choice([0, 1]))
        outline, pen = turned(badge, rng.uniform(0, 2)) + corner, replace(pen, width=0.12)
    for n in np.nonzero(touched)[0]:
        # More than once around, so that the stroke's fading end does not show.
        stroke = np.vstack([outline, outline]) + rng.normal(2) * 0.02
        lit = mix(BLACK, colour, float(crops[n].max()) / 255)
        _draw(rng, replace(pen, colour=lit), crops[n], truth[n, 2], [stroke])
        truth[n, 5] = outputs.DECORATIONS.index(kind)
    return np.asarray(touched)


def _draw(rng: Rng, pen: Pen, crop: Array, log_blur: float, strokes: list[Array]) -> None:
    """As soft as the photo that the crop is from."""
    soft = replace(pen, softness=math.exp(log_blur) * outputs.READER_BLUR_UNIT)
    soft.draw(rng, Canvas(crop, _SCALE, (_CORNER, _CORNER)), strokes)
