"""How far each box looks unlike its neighbours. It shows markings that no network knows."""

import numpy as np

from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.box_ids import NamedBoxes
from sheetscan.vision.outputs import SIGNS
from sheetscan.vision.views import BOX_SIDE

OWN_CONTRAST = 0.4
"""The log of the ratio by which the contrast of two numbers in one print may differ."""
_INSIDE, _NUMBER = slice(5, -5), slice(9, -9)
_RIM = np.pad(np.zeros((BOX_SIDE - 4,) * 2, bool), 2, constant_values=True)
_BAND = np.r_[:4, -4:0]
"""The lines of a view above and below its box."""
_DOWN = np.linspace(0, 1, BOX_SIDE)[:, None, None]
_NO_STROKES = [SIGNS.index("nothing"), SIGNS.index("shaded")]
_BLACK = 16
"""Added to every pixel: in the dark, noise is a large share of the light."""


def tints(boxes: NamedBoxes, rules: Variant, sign: Array) -> Array:
    """For each box: the largest step, as a log of light, to a like one beside it.

    A shadow or another print changes what lies around a box too, and a marking does not.
    """
    pixels = boxes.seen.views + np.float32(_BLACK)
    steps = np.maximum(_ground_steps(pixels), _number_steps(pixels)) * _alike(boxes, rules, sign)
    return np.asarray(np.maximum(np.append(steps, 0), np.append(0, steps)))


def _ground_steps(pixels: Array) -> Array:
    """In any colour. The median passes over the pixels in which the numbers differ."""
    steps = np.diff(np.log(pixels), axis=0)
    above, below = (rim.mean(1, keepdims=True) for rim in (steps[:, :2], steps[:, -2:]))
    lights = 0, np.median(steps[:, _RIM], 1)[:, None, None], above + _DOWN * (below - above)
    guesses = [np.median((steps - light)[:, _INSIDE, _INSIDE], (1, 2)) for light in lights]
    return np.asarray(_least(guesses).max(1))


def _number_steps(pixels: Array) -> Array:
    """An app may grey out a number, and leave its ground as it is."""
    dark, light = np.quantile(pixels[:, _NUMBER, _NUMBER], (0.02, 0.98), (1, 2))
    band = np.quantile(pixels[:, _BAND, _NUMBER], 0.1, (1, 2))
    own, around = (
        np.diff(np.log(np.linalg.norm(1 - each / light, axis=1) + 0.02)) for each in (dark, band)
    )
    return _least([own, own - around]) - OWN_CONTRAST


def _least(guesses: list[Array]) -> Array:
    """The size of the step that all guesses agree on: none, if they differ in direction."""
    return np.asarray(np.maximum(np.min(guesses, 0), -np.max(guesses, 0)).clip(0))


def _alike(boxes: NamedBoxes, rules: Variant, sign: Array) -> Array:
    """For each box: whether it and the next are neighbours in one print, with no strokes in them.

    Their colours are the variant's, because a marking may be any colour.
    """
    seen = boxes.seen
    colours = [rules.box_colours.get(box, "") for box in boxes.ids]
    prints = np.column_stack([colours, seen.decoration.argmax(1).astype(str)])
    bare = np.isin(boxes.ids, rules.cells) & seen.visible & np.isin(sign.argmax(1), _NO_STROKES)
    ends = np.isin(boxes.ids[:-1], [row.cells[-1] for row in rules.rows])
    return np.asarray((prints[1:] == prints[:-1]).all(1) & bare[1:] & bare[:-1] & ~ends)
