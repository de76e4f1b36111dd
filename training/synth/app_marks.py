"""How an app might show a marked box. These are for tests; `restyling` draws those for training."""

from collections.abc import Callable
from functools import partial

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.habits import Habit
from training.synth.hand import Hand
from training.synth.paper import Paper

Style = Callable[[Array, Array, float], Array]
"""From a box's pixels, a colour and a strength: its new pixels."""


def _faded(box: Array, colour: Array, strength: float) -> Array:
    return np.asarray(box + strength * (215 - box))


def _in_another_hue(box: Array, colour: Array, strength: float) -> Array:
    return np.asarray(np.roll(box, 1, 2) * (0.7 + 0.3 * colour / 255))


def _without_number(box: Array, colour: Array, strength: float) -> Array:
    down, across = (slice(side // 7, -side // 7) for side in box.shape[:2])
    box[down, across] = 0.93 * np.median(box[down, across], (0, 1))
    return box


def _patterned(cover: Callable[[Array, Array], Array]) -> Style:
    """`cover` is given x and y from 0 to 1."""

    def style(box: Array, colour: Array, strength: float) -> Array:
        x, y = np.meshgrid(*(np.linspace(0, 1, side) for side in box.shape[1::-1]))
        return np.asarray(box * (1 - strength * cover(x, y)[..., None] * (1 - colour / 255)))

    return style


def _mark_all(style: Style, hand: Hand, paper: Paper) -> None:
    colour, strength = np.array(hand.rng.colour(0, 230)), hand.rng.uniform(0.35, 0.8)
    for marked in paper.marked:
        box = paper.canvas.pixels[paper.canvas.window(paper.boxes[marked])]
        box[:] = style(box.astype(float), colour, strength)
    paper.notes["review"] = "may"


_STYLES: dict[str, Style] = {
    "faded": _faded,
    "another-hue": _in_another_hue,
    "without-number": _without_number,
    "gradient": _patterned(lambda x, y: y),
    "dotted": _patterned(lambda x, y: np.sin(40 * x) * np.sin(40 * y) > 0.4),
    "striped": _patterned(lambda x, y: np.sin(45 * (x + y)) > 0.3),
    "half-filled": _patterned(lambda x, y: x > y),
    "bordered": _patterned(lambda x, y: np.maximum(abs(x - 0.5), abs(y - 0.5)) > 0.36),
}
APP_MARKS: dict[str, Habit] = {name: partial(_mark_all, style) for name, style in _STYLES.items()}
