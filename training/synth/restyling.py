"""Boxes that an app or a stamp has changed in some random way, so that any change is noticed.

No style only changes a box's hue or frames it: variants print their boxes so.
"""

import math
from collections.abc import Callable

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.hand import Hand
from training.synth.paper import BoxInk, Paper
from training.synth.pens import MARK
from training.synth.rng import Rng, grey

_PLAIN_TO_SEE = 20
"""Grey levels by which a box must change on average, in the colour that changes most."""


def _part(rng: Rng) -> Callable[[Array, Array], Array]:
    """How far the style covers each place. x and y run from -1 to 1."""
    angle = rng.pick({rng.randrange(8) * math.pi / 4: 3, rng.uniform(0, 7): 1})
    cos, sin, waves = math.cos(angle), math.sin(angle), rng.spread(5, 28)
    size, power, level = rng.uniform(0.55, 1.05), rng.spread(1, 8), rng.uniform(-0.4, 0.4)
    parts: dict[Callable[[Array, Array], Array], float] = {
        lambda x, y: np.ones_like(x): 8,
        lambda x, y: abs(x) ** power + abs(y) ** power < size**power: 3,
        lambda x, y: cos * x + sin * y > level: 1.5,
        lambda x, y: (0.6 + (cos * x + sin * y) / 2).clip(0, 1): 1.5,
        lambda x, y: np.sin(waves * (cos * x + sin * y)) > level: 1.5,
        lambda x, y: (
            np.sin(waves * (cos * x + sin * y)) * np.sin(waves * (cos * y - sin * x)) > level
        ): 1.5,
    }
    return rng.pick(parts)


def _change(rng: Rng) -> Callable[[Array], Array]:
    """From a box's pixels to its new ones."""
    colour = np.array(grey(rng.uniform(0, 240)) if rng.maybe(0.4) else rng.colour(0, 250))
    strength, shade = rng.uniform(0.25, 0.95), rng.uniform(0.55, 0.95)
    changes: dict[Callable[[Array], Array], float] = {
        lambda box: box * (1 - strength * (1 - colour / 255)): 5,
        lambda box: box + strength * (colour - box): 4,
        lambda box: box.mean(2, keepdims=True) * shade: 1,
        lambda box: box + max(strength, 0.6) * (np.median(box, (0, 1)) * shade - box): 1,
    }
    return rng.pick(changes)


def restyle_marks(hand: Hand, paper: Paper) -> None:
    """A box on which the style would hardly show is left as it is, and so not marked."""
    rng, canvas = hand.rng, paper.canvas
    part, change, share = _part(rng), _change(rng), rng.pick({1.0: 3, rng.uniform(0.8, 1.12): 2})
    for box in paper.variant.in_order(paper.marked):
        rows, columns = canvas.window(paper.boxes[box].scaled(share))
        pixels = canvas.pixels[rows, columns]
        if not pixels.size:
            continue
        cover = part(*np.meshgrid(*(np.linspace(-1, 1, side) for side in pixels.shape[1::-1])))
        step = cover[..., None] * (change(pixels.astype(float)) - pixels)
        if np.abs(step).max(2).mean() < _PLAIN_TO_SEE:
            paper.marked = paper.marked - {box}
            continue
        pixels[:] = pixels + step
        canvas.record(cover.astype(float), columns.start, rows.start, MARK)
        paper.colours.pop(box, None)
        paper.note(box, BoxInk("shaded", hand.pen))
    paper.notes["review"] = "may"
