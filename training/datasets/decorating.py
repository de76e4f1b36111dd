"""Fresh frames and symbols on stored boxes, so that these rare things meet every kind of print."""

import math
from dataclasses import replace

import numpy as np

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, turned
from training.synth.pens import Pen
from training.synth.rng import BLACK, Rng, grey, mix

_SCALE = views.BOX_SIDE / views.BOX_CONTEXT
_CORNER = -(views.BOX_SIDE - 1) / 2 / _SCALE


def decorate_some(rng: Rng, crops: Array, truth: Array) -> Array:
    """Frames and symbols of any colour on some numbers of a plain sheet; returns which."""
    plain = np.isin(truth["printed"], range(2, 17)) & (not truth["decoration"].any())
    touched = plain & (truth["hidden"] < 0.05) & np.array([rng.maybe(0.33) for _ in truth])
    kind = rng.pick({"frame": 1, "symbol": 1})
    colour = rng.choice([grey(rng.uniform(0, 90)), rng.colour(0, 190)])
    pen = Pen("print", colour, rng.uniform(0.035, 0.11), 1.15, 0, 0, taper=0, unsteady=0)
    if kind == "frame":
        half = rng.uniform(0.42, 0.52)
        outline = Rect(0, 0, 2 * half, 2 * half).outline(rng.uniform(0, 0.2))
    else:
        corner = np.array([rng.choice([-1, 1]), rng.choice([-1, 1])]) * rng.uniform(0.26, 0.4)
        badge = Rect(0, 0, *[rng.uniform(0.1, 0.3)] * 2).outline(rng.choice([0, 1]))
        outline, pen = (
            turned(badge, rng.uniform(0, 2)) + corner,
            replace(pen, width=rng.uniform(0.1, 0.25)),
        )
    for n in np.nonzero(touched)[0]:
        stroke = np.vstack([outline, outline[:1]]) + rng.normal(2) * 0.02
        colour = rng.colour(0, 230) if kind == "symbol" and rng.maybe(0.5) else colour
        lit = mix(BLACK, colour, float(crops[n].max()) / 255)
        _draw(rng, replace(pen, colour=lit), crops[n], truth["log_blur"][n], [stroke])
        truth["decoration"][n] = outputs.DECORATIONS.index(kind)
    return np.asarray(touched)


def _draw(rng: Rng, pen: Pen, crop: Array, log_blur: float, strokes: list[Array]) -> None:
    """As soft as the photo that the crop is from."""
    soft = replace(pen, softness=math.exp(log_blur) * outputs.PRINT_BLUR_UNIT)
    soft.draw(rng, Canvas(crop, _SCALE, (_CORNER, _CORNER)), strokes, role=None)
