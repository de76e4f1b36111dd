"""Fresh strokes on stored empty boxes, so that rare shapes meet every kind of print."""

import math
from dataclasses import replace

import numpy as np

from sheetscan.vision import labels, views
from sheetscan.vision.arrays import Array
from training.generator.canvas import Canvas, turned
from training.generator.chance import Chance
from training.generator.materials import Materials
from training.generator.pens import random_pen
from training.generator.shapes import level_line, mark_shape

_SCALE = views.BOX_SIDE / views.BOX_CONTEXT
_CORNER = -(views.BOX_SIDE - 1) / 2 / _SCALE
_NO_DATA = Materials()
_STYLES = {"cross": 62, "slash": 10, "backslash": 3, "tick": 10, "loop": 7, "circle": 8}


def ink_some(rng: Chance, crops: Array, truth: Array) -> Array:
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
        softness = math.exp(truth[n, 2]) * labels.READER_BLUR_UNIT
        replace(pen, softness=softness).draw(
            rng, Canvas(crops[n], _SCALE, (_CORNER, _CORNER)), strokes
        )
        truth[n, 0] = kind == "mark"
    return np.asarray(touched)
