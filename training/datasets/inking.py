"""Fresh strokes and frames on stored boxes, so that rare shapes meet every kind of print."""

import math
from dataclasses import replace

import numpy as np

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, turned
from training.synth.materials import Materials
from training.synth.other_shapes import LONG_STROKES, SIGN_OF, SMALL_SIGNS
from training.synth.pens import Pen, random_pen
from training.synth.rng import BLACK, Rng, grey, mix
from training.synth.shapes import mark_shape, scribble

_SCALE = views.BOX_SIDE / views.BOX_CONTEXT
_CORNER = -(views.BOX_SIDE - 1) / 2 / _SCALE
_NO_DATA = Materials()
_STYLES = {"cross": 30, "careless": 16, "drawing": 16, "slash": 12, "backslash": 5, "tick": 8}
_STYLES |= {"loop": 6, "circle": 7, "fill": 4, "squiggle": 4, "letter": 3, "hatch": 2, "spiral": 1}
_STYLES |= {"square": 1, "face": 1, "dot": 6, "tangle": 4, "hash": 1}
_LINES = {"line": 5, "wave": 5, "zigzag": 3, "coil": 1, "double line": 1}


def _shape(rng: Rng, style: str, pen: Pen) -> list[Array]:
    if style == "fill":
        return scribble(rng, _NO_DATA, pen.width)
    if style in SMALL_SIGNS:
        return SMALL_SIGNS[style](rng)
    return mark_shape(rng, _NO_DATA, style, rng.uniform(0.02, 0.12), 0.3)


def ink_some(rng: Rng, crops: Array, truth: Array) -> Array:
    """Changes one sheet's crops and truth in place, and returns which it touched."""
    sharp = (truth["hidden"] < 0.05) & (truth["log_blur"] < 0.5)
    plain = (truth["sign"] == 0) & (truth["printed"] != outputs.PRINTED.index("label"))
    crossed = (truth["sign"] == outputs.SIGNS.index("cross")) & ~truth["additions"].any(1)
    pen = random_pen(rng, rng.pick({"ballpoint": 5, "pencil": 3, "gel": 2, "felt": 1}))
    pen = replace(pen, width=max(pen.width, 0.03), transparent=1)
    styles = rng.pick(_STYLES), rng.pick(_STYLES)
    if rng.maybe(0.25):  # a second game
        plain |= crossed & (np.abs(truth["pen"][:, :3] - pen.look[:3]).max(1) > 0.25)
        styles = (rng.choice(["cross", "cross", "circle"]),) * 2
    touched = sharp & plain & np.array([rng.maybe(0.6) for _ in truth])
    size = rng.triangular(0.42, 1.25, 0.7)
    for n in np.nonzero(touched)[0]:
        kind, style = rng.pick({"mark": 70, "line": 20, "neighbour": 10}), rng.choice(styles)
        if kind == "line":
            ends = -rng.uniform(0.35, 1), rng.uniform(0.35, 1)
            strokes = LONG_STROKES[rng.pick(_LINES)](rng, *ends, rng.gauss(0, 0.08))
        else:
            angle = rng.uniform(-0.85, 0.85) if style == "cross" else rng.gauss(0, 0.06)
            centre = (rng.normal(2) * 0.08).clip(-0.2, 0.2)
            if kind == "neighbour":
                centre += rng.choice([(1.03, 0), (-1.03, 0), (0, 1.2), (0, -1.2)])
            scale = max(size, pen.width * 5, 0 if style in ("cross", "slash") else 0.65)
            strokes = [turned(line, angle) * scale + centre for line in _shape(rng, style, pen)]
        _draw(rng, pen, crops[n], truth["log_blur"][n], strokes)
        if crossed[n] and kind == "mark":
            truth["additions"][n] = 1, style == "circle", 0
        elif not crossed[n] and kind != "neighbour":
            sign = "line" if kind == "line" else SIGN_OF[style]
            truth["sign"][n], truth["pen"][n] = outputs.SIGNS.index(sign), pen.look
    return np.asarray(touched)


def decorate_some(rng: Rng, crops: Array, truth: Array) -> Array:
    """Frames and symbols of any colour on some numbers of a plain sheet; returns which."""
    plain = np.isin(truth["printed"], range(2, 17)) & (not truth["decoration"].any())
    touched = plain & (truth["hidden"] < 0.05) & np.array([rng.maybe(0.33) for _ in truth])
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
        _draw(rng, replace(pen, colour=lit), crops[n], truth["log_blur"][n], [stroke])
        truth["decoration"][n] = outputs.DECORATIONS.index(kind)
    return np.asarray(touched)


def _draw(rng: Rng, pen: Pen, crop: Array, log_blur: float, strokes: list[Array]) -> None:
    """As soft as the photo that the crop is from."""
    soft = replace(pen, softness=math.exp(log_blur) * outputs.READER_BLUR_UNIT)
    soft.draw(rng, Canvas(crop, _SCALE, (_CORNER, _CORNER)), strokes)
