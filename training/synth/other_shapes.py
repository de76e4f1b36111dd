"""The paths of ink that is not a usual mark: small signs about 1 wide, and long strokes."""

import math
from collections.abc import Callable

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import turned
from training.synth.drawings import bends, drawing, sticks
from training.synth.rng import Rng
from training.synth.shapes import level_line, smooth

Strokes = list[Array]

# Each pair of figures is a point (x, y) on a grid from 0 to 9; "/" lifts the pen, and ","
# turns a sharp corner.
_FIGURES = {
    "square": ["11 81,81 88,88 18,18 11"],
    "letter": [
        "19 14 10,10 45,45 80,80 84 89",
        "81 40 12 44 86 58 18",
        "10 14 19,19 59 89",
        "81 40 14 38 88",
        "10 50 90/50 54 59",
        "80 10,10 19,19 89/14 64",
        "10 80,80 19,19 89",
        "19 10,10 89,89 80",
        "19 10,10 61 63 14,14 89",
        "10 14 19/80 84 89/14 84",
        "09 40,40 99/25 75",
        "10 14 19/80 15,15 89",
        "60 06,06 96/60 65 69",
        "80 20,20 14,14 53 86 58 18",
        "71 40 22 45 77 49 17 45 71",
    ],
    "hash": ["30 29/70 69/03 93/06 96"],
    "flower": ["44 20 60 44/44 92 96 44/44 79 29 44/44 06 02 44"],
    "face": ["40 12 16 49 86 83 50/33 34/63 64/26 47 76"],
    "fish": ["01 47 84 41 08"],
    "question": ["22 40 71 63 45 46/48 49"],
    "arrow": ["04 54 94/61 94,94 67"],
    "moon": ["70 21 05 28 79,79 44 70"],
    "heart": ["43 21 03 26 49,49 76 93 71 43"],
    "bolt": ["60 24,24 64,64 29"],
    "house": ["14 40,40 84,84 89,89 19,19 14,14 84"],
    "umbrella": ["04 21 61 94,94 04/44 48 39 28"],
    "quaver": ["57 36 17 39 57,57 50,50 72 74"],
    "anchor": ["40 44 49/22 62/05 28 49 68 85"],
    "brackets": ["20 04 29/70 94 79"],
    "sweet": ["34 42 62 74 66 46 34/34 02,02 06,06 34/74 92,92 96,96 74"],
    "kite": ["40 73,73 46,46 13,13 40/40 46/13 73/46 57 38 69"],
    "division": ["04 44 94/41 42/46 47"],
    "hangman": ["09 49/29 20,20 70,70 72/22 40/72 63 74 83 72/74 77/65 85/69 77,77 89"],
    "cube": ["03 63,63 69,69 09,09 03/03 30,30 90,90 96,96 69/63 90/30 36,36 96/36 09"],
}


def figure(rng: Rng, form: str, slop: float) -> Strokes:
    """The strokes of a form in the notation above, with `slop` in steps of its grid."""
    wobble: dict[str, Array] = {}
    strokes = []
    for stroke in form.split("/"):
        parts = []
        for part in stroke.split(","):
            places = [(name, np.array([int(name[0]), int(name[1])])) for name in part.split()]
            points = [wobble.setdefault(name, at + rng.normal(2) * slop) for name, at in places]
            parts.append(smooth(np.array(points), 4))
        strokes.append((np.vstack(parts) - 4.5) / 9)
    return strokes


def _dot(rng: Rng) -> Strokes:
    angles = np.linspace(0, rng.uniform(8, 25), 24)
    radii = np.linspace(rng.spread(0.015, 0.16), 0, 24)[:, None]
    return [np.column_stack([np.cos(angles), np.sin(angles)]) * radii + rng.normal(2) * 0.13]


def _spiral(rng: Rng) -> Strokes:
    angles = np.linspace(0, rng.uniform(10, 17), 50) + rng.uniform(0, 7)
    radii = np.linspace(0.03, 0.5, 50)[:, None]
    return [np.column_stack([np.cos(angles), np.sin(angles)]) * radii]


def _hatch(rng: Rng) -> Strokes:
    count, angle = rng.randint(2, 5), rng.choice([-1, 1]) * rng.uniform(0, 0.9)
    reach = min(0.4, 0.09 * count)
    places = np.linspace(-reach, reach, count)
    lines = [np.array([[x, -0.45], [x, 0.45]]) + rng.normal(2, 2) * 0.035 for x in places]
    return [turned(line, angle) for line in lines]


def _squiggle(rng: Rng) -> Strokes:
    """One random curve that turns too often to be a slash, a tick or a cross."""
    heading = rng.uniform(0, 7) + np.cumsum(rng.normal(rng.randint(6, 10)) * 1.5)
    path = smooth(np.cumsum(np.column_stack([np.cos(heading), np.sin(heading)]), 0))
    return [(path - (path.min(0) + path.max(0)) / 2) / np.maximum(np.ptp(path, axis=0), 1)]


def _tangle(rng: Rng) -> Strokes:
    """Straight strokes that cross, as those of a cross do, but too many of them."""
    angles = rng.uniform(0, 7) + np.cumsum(
        rng.uniform(1.7, 2.8) + rng.normal(rng.randint(5, 8)) * 0.4
    )
    corners = np.column_stack([np.cos(angles), np.sin(angles)]) * 0.52
    return [np.linspace(corners[:-1], corners[1:], 6, axis=1).reshape(-1, 2)]


def _figure_of(name: str) -> Callable[[Rng], Strokes]:
    return lambda rng: figure(rng, rng.choice(_FIGURES[name]), 0.4)


def wave(rng: Rng, left: float, right: float, y: float) -> Strokes:
    period, height = rng.spread(0.3, 1.5), rng.uniform(0.07, 0.34)
    xs = np.linspace(left, right, int((right - left) * 40) + 8)
    drift = np.interp(xs, np.linspace(left, right, 6), rng.normal(6))
    phase = (xs + 0.08 * drift) * 2 * math.pi / min(period, (right - left) * 0.9)
    swing = np.sin(phase + rng.uniform(0, 7)) * height * (1 + 0.15 * drift)
    return [np.column_stack([xs + swing * rng.gauss(0, 0.15), y + swing])]


def zigzag(rng: Rng, left: float, right: float, y: float) -> Strokes:
    count = max(5, round((right - left) / rng.spread(0.14, 0.6)))
    swing = (np.arange(count) % 2 * 2 - 1) * rng.uniform(0.14, 0.4)
    xs = np.linspace(left, right, count) + swing * rng.gauss(0, 0.25)
    return [np.column_stack([xs, y + swing]) + rng.normal(count, 2) * 0.035]


def coil(rng: Rng, left: float, right: float, y: float) -> Strokes:
    xs = np.linspace(left + 0.1, right - 0.1, int((right - left) * 60) + 8)
    phase, radius = xs * 2 * math.pi / rng.uniform(0.3, 0.65), rng.uniform(0.13, 0.3)
    return [np.column_stack([xs + np.cos(phase) * radius * 0.8, y + np.sin(phase) * radius])]


def long_cross(rng: Rng, left: float, right: float, y: float) -> Strokes:
    return diagonal(rng, left, right, y, 1) + diagonal(rng, left, right, y, -1)


def diagonal(rng: Rng, left: float, right: float, y: float, slope: int = 0) -> Strokes:
    rise = (slope or rng.choice([-1, 1])) * rng.uniform(0.25, 0.52)
    line = level_line(rng, left + rng.gauss(0, 0.06), right + rng.gauss(0, 0.06), y)
    line[:, 1] += np.linspace(-rise, rise, len(line))
    return [line]


def double_line(rng: Rng, left: float, right: float, y: float) -> Strokes:
    gap = rng.uniform(0.05, 0.17)
    return [level_line(rng, left, right, y + side * gap) for side in (-1, 1)]


def to_and_fro(rng: Rng, left: float, right: float, y: float) -> Strokes:
    count = rng.randint(4, 7)
    ends = np.column_stack([np.resize([left, right], count), y + np.linspace(-0.25, 0.25, count)])
    return [ends + rng.normal(count, 2) * (0.1, 0.05)]


def battlements(rng: Rng, left: float, right: float, y: float) -> Strokes:
    xs = np.arange(left, right, rng.uniform(0.25, 0.5)).repeat(2)
    ys = y + np.resize([-1, 1, 1, -1], len(xs)) * rng.uniform(0.12, 0.25)
    return [np.column_stack([xs, ys]) + rng.normal(len(xs), 2) * 0.02]


def dashes(rng: Rng, left: float, right: float, y: float) -> Strokes:
    step = rng.uniform(0.3, 0.6)
    return [level_line(rng, x, x + step * 0.6, y) for x in np.arange(left, right - 0.1, step)]


def long_arrow(rng: Rng, left: float, right: float, y: float) -> Strokes:
    head = np.array([[-0.3, -0.2], [0, 0], [-0.3, 0.2]]) + (right, y)
    return [level_line(rng, left, right, y), head]


def lasso(rng: Rng, left: float, right: float, y: float) -> Strokes:
    angles = np.linspace(0, 6.6, 80) + rng.uniform(0, 7)
    ring = np.column_stack([np.cos(angles) * (right - left) / 2, np.sin(angles) * 0.5])
    return [ring + ((left + right) / 2, y)]


def chain(rng: Rng, left: float, right: float, y: float) -> Strokes:
    step, angles = rng.uniform(0.4, 0.7), np.linspace(0, 6.4, 20)
    link = np.column_stack([np.cos(angles) * 0.65 * step, np.sin(angles) * rng.uniform(0.12, 0.25)])
    return [link + (x, y) + rng.normal(2) * 0.03 for x in np.arange(left + step / 2, right, step)]


def fence(rng: Rng, left: float, right: float, y: float) -> Strokes:
    """Short strokes side by side, mostly with a line through them."""
    post = np.array([[-1], [1]]) * (rng.gauss(0, 0.12), rng.uniform(0.15, 0.4))
    places = np.arange(left + 0.1, right, rng.spread(0.13, 0.45))
    posts = [post + (x, y) + rng.normal(2, 2) * 0.025 for x in places]
    return posts + [level_line(rng, left, right, y)] * rng.maybe(0.8)


SMALL_SIGNS: dict[str, Callable[[Rng], Strokes]] = {
    "dot": _dot,
    "dash": lambda rng: [level_line(rng, -0.5, 0.5, 0)],
    "underline": lambda rng: [level_line(rng, -0.5, 0.5, 0.4)],
    "equals": lambda rng: double_line(rng, -0.5, 0.5, 0),
    "tilde": lambda rng: rng.choice([wave, wave, zigzag])(rng, -0.5, 0.5, 0),
    "upright": lambda rng: [level_line(rng, -0.5, 0.5, 0)[:, ::-1]],
    "hatch": _hatch,
    "spiral": _spiral,
    "squiggle": _squiggle,
    "tangle": _tangle,
    "drawing": drawing,
    "sticks": lambda rng: rng.choice([sticks, sticks, sticks, bends])(rng),
    **{name: _figure_of(name) for name in _FIGURES},
}
LONG_STROKES: dict[str, Callable[[Rng, float, float, float], Strokes]] = {
    "line": lambda rng, left, right, y: [level_line(rng, left, right, y)],
    "wave": wave,
    "zigzag": zigzag,
    "coil": coil,
    "long cross": long_cross,
    "diagonal": diagonal,
    "double line": double_line,
    "to and fro": to_and_fro,
    "battlements": battlements,
    "dashes": dashes,
    "long arrow": long_arrow,
    "lasso": lasso,
    "chain": chain,
    "fence": fence,
}
SIGN_OF = {
    **dict.fromkeys([*SMALL_SIGNS, "picture"], "other"),
    **dict.fromkeys(["dash", "underline", "equals", "tilde"], "line"),
    **dict.fromkeys(["slash", "backslash", "upright"], "slash"),
    **dict.fromkeys(["cross", "careless", "loop"], "cross"),
    "tick": "tick",
    "circle": "circle",
    "fill": "filled",
    "dot": "dot",
}
"""Which of the reader's signs each way of marking is."""
