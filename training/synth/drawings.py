"""Small random drawings, about 1 wide. No two are alike, so none can be learned by heart."""

import math

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import turned
from training.synth.rng import Rng
from training.synth.shapes import fitted, smooth


def drawing(rng: Rng) -> list[Array]:
    strokes = rng.choice([_rosette, _rosette, _mirrored, _compound])(rng)
    angle = rng.uniform(0, 7)
    return fitted([turned(stroke, angle) for stroke in strokes])


def sticks(rng: Rng) -> list[Array]:
    """A stem with barbs, bars, bows or loops: as few strokes as a cross has, and yet none."""
    strokes, size = [np.array([[0, -0.5], [0, 0.5]])], rng.uniform(0.22, 0.42)
    places = rng.choice([[0.5], [0.5], [0.5, -0.5], [0.5, -0.25], [0.5, 0.15], [0.5, 0.1, -0.3]])
    for y in places:
        strokes += [part * (1, np.sign(y)) + (0, y) for part in _branch(rng, size, len(places) > 1)]
    angle = rng.randrange(8) * math.pi / 4 + rng.gauss(0, 0.2)
    return fitted([turned(_dense(stroke), angle) for stroke in strokes])


def _branch(rng: Rng, size: float, among_others: bool) -> list[Array]:
    """It grows from 0, on a stem that comes from above.

    Alone, one arm would make a tick, and a T or a Y is how some hands make a cross.
    """
    arm = np.array([[0, 0], [1, rng.choice([-1, -1, -0.6, *[0, 0.8] * among_others])]]) * size
    bow = _polar(np.linspace(0, math.pi, 9), 1.2 * size) - (0, 1.2 * size)
    fork = [arm, arm * (-1, 1)]
    branches = [fork, fork, [*fork, np.array([arm[1], arm[1] * (-1, 1)])], [bow]]
    branches.append([_polar(np.linspace(0, 6.3, 12), size * 0.7) + (0, size * 0.7)])
    return rng.choice(branches + [[arm * (rng.choice([1, -1]), 1)]] * 2 * among_others)


def bends(rng: Rng) -> list[Array]:
    """One stroke that turns sharply two or three times, and never meets itself."""
    count = rng.randint(4, 5)
    swings = np.resize([1, -1], count) * [rng.uniform(0.1, 0.45) for _ in range(count)]
    corners = np.column_stack([swings, np.cumsum([rng.uniform(0.05, 0.5) for _ in swings])])
    return fitted([turned(_dense(corners), rng.uniform(0, 7))])


def redrawn(rng: Rng, strokes: list[Array]) -> list[Array]:
    """The same drawing once more by the same hand."""
    waves, phases = rng.normal(2, 2) * 4, rng.normal(2) * 3
    return [s + 0.045 * np.sin(s @ waves + phases) + rng.normal(2) * 0.012 for s in strokes]


def _dense(corners: Array) -> Array:
    """With points between the corners, so that the strokes can bend."""
    between = np.linspace(corners[:-1], corners[1:], 4, endpoint=False, axis=1)
    return np.vstack([between.reshape(-1, 2), corners[-1]])


def _polar(angles: Array, radii: Array | float) -> Array:
    return np.asarray(np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii]))


def _closed(rng: Rng, corners: Array, slop: float = 0.02) -> Array:
    """An outline through the corners, round or pointed."""
    path = np.vstack([corners, corners[:1]]) + rng.normal(len(corners) + 1, 2) * slop
    return smooth(path, 4) if rng.maybe(0.7) else _dense(path)


def _rosette(rng: Rng) -> list[Array]:
    """One motif, repeated around the middle."""
    count = rng.randint(3, 7)
    step = 2 * math.pi / count
    turns = np.arange(count) * step + rng.normal(count) * 0.06
    # Four thin arms would be a cross, and six a cross with a line through it.
    if count in (5, 7) and rng.maybe(0.4):
        ray = np.array([[rng.uniform(0, 0.25), 0], [0.5, rng.gauss(0, 0.08)]])
        strokes = [turned(ray, turn) for turn in turns]
    else:
        tips = rng.randint(1 if count % 2 else 2, 3)
        radii = [rng.spread(0.01, 0.25), *(rng.uniform(0.3, 0.5) for _ in range(tips))]
        reach = step * rng.uniform(0.22, 0.5) * rng.choice([1, 1, -1])
        angles = [-step / 2, *np.linspace(-reach, reach, len(radii) - 1)]
        motif = _polar(np.array(angles), np.array(radii))
        strokes = [_closed(rng, np.vstack([turned(motif, -turn) for turn in turns]))]
    ring = _polar(np.linspace(0, 6.5, 16), rng.uniform(0.06, 0.25))
    return strokes + [ring] * rng.maybe(0.3)


def _mirrored(rng: Rng) -> list[Array]:
    half = np.array(
        [(rng.uniform(0.08, 0.5), y + rng.gauss(0, 0.15)) for y in np.linspace(-0.4, 0.4, 3)]
    )
    top, bottom = (0, -rng.uniform(0, 0.5)), (0, rng.uniform(0, 0.5))
    outline = _closed(rng, np.vstack([top, half, bottom, half[::-1] * (-1, 1)]))
    return [outline, *[_curve(rng)] * rng.maybe(0.5)]


def _compound(rng: Rng) -> list[Array]:
    """A few outlines, and a stroke."""
    outlines = [
        _closed(rng, _polar(np.linspace(0, 2 * math.pi, rng.randint(3, 6), False), size), size / 6)
        + rng.normal(2) * 0.2
        for size in (rng.uniform(0.15, 0.35) for _ in range(rng.randint(1, 3)))
    ]
    return [*outlines, _curve(rng)]


def _curve(rng: Rng) -> Array:
    return smooth(rng.normal(rng.randint(2, 4), 2).clip(-1.5, 1.5) / 3)
