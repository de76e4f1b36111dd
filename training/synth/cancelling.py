"""The paths with which people take a mark back: about 1 wide, and centred on 0."""

import math

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import turned
from training.synth.rng import Rng
from training.synth.shapes import distances_along, rounded, smooth


def _open_strokes(rng: Rng, height: float) -> list[Array]:
    count = rng.pick({2: 14, 3: 28, 4: 24, 5: 16, 6: 10, 7: 8})
    slop, strokes = rng.uniform(0.01, 0.06), []
    for y in np.linspace(-height, height, count) * min(0.5, 0.16 * count):
        line = np.array([[-0.5, y], [0, y], [0.5, y]]) + rng.normal(3, 2) * (0.09, slop)
        strokes.append(smooth(line))
    return strokes


def _to_and_fro(rng: Rng, height: float) -> list[Array]:
    count = rng.randint(4, 11)
    xs = np.resize([-0.5, 0.5], count) * [rng.uniform(0.55, 1.15) for _ in range(count)]
    ys = np.linspace(-height, height, count) / 2 + rng.normal(count) * rng.uniform(0.01, 0.08)
    return [rounded(np.column_stack([xs, ys]), rng.spread(0.01, 0.1))]


def _zigzag(rng: Rng, height: float) -> list[Array]:
    """Up and down, moving along."""
    count = rng.randint(5, 13)
    ys = np.resize([-0.5, 0.5], count) * max(height, 0.4)
    xs = np.linspace(-0.45, 0.45, count) + ys * rng.gauss(0, 0.5)
    return [rounded(np.column_stack([xs, ys]) + rng.normal(count, 2) * 0.05, rng.spread(0.01, 0.1))]


def _loops(rng: Rng, height: float) -> list[Array]:
    turns = rng.uniform(2.2, 6)
    angles = rng.uniform(0, 7) + np.linspace(0, 2 * math.pi * turns, round(6 * turns))
    drift = np.outer(np.linspace(-1, 1, len(angles)), rng.normal(2).clip(-1.4, 1.4) * (0.2, 0.12))
    radii = np.array([rng.uniform(0.2, 0.5), max(height, 0.3) * rng.uniform(0.25, 0.55)])
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * radii
    swell = np.interp(angles, angles[::5], 1 + 0.25 * rng.normal(len(angles[::5])))
    return [smooth(ring * swell[:, None] + drift + rng.normal(len(angles), 2) * 0.025, 3)]


def _tangle(rng: Rng, height: float) -> list[Array]:
    count = rng.randint(6, 12)
    angles = np.cumsum(math.pi + rng.normal(count) * 0.7)
    radii = np.array([[rng.uniform(0.25, 0.58)] for _ in range(count)]) * (1, max(height, 0.45))
    path = np.column_stack([np.cos(angles), np.sin(angles)]) * radii
    return [rounded(path, rng.spread(0.02, 0.14))]


def _swirl(rng: Rng, height: float) -> list[Array]:
    """A few wide curves, which may change their sense as in an 8."""
    steps = np.linspace(0, 2 * math.pi * rng.uniform(1.4, 2.6), 24)
    beats, phases = rng.choice([(1, 1), (1, 2), (1, 1.5), (1.5, 1)]), rng.normal(2) * 3
    path = np.sin(np.outer(steps, beats) + phases) * (0.45, max(height, 0.45) / 2)
    drift = np.outer(np.linspace(-1, 1, len(steps)), rng.normal(2) * 0.1 + (0, 0.12))
    return [smooth(path * rng.uniform(0.8, 1) + drift + rng.normal(len(steps), 2) * 0.02, 3)]


_WAYS = {_open_strokes: 28, _to_and_fro: 30, _zigzag: 11, _loops: 12, _tangle: 11, _swirl: 8}


def cancelling_strokes(rng: Rng) -> list[Array]:
    """Mostly level and flatter than the mark; now and then two ways on top of each other."""
    strokes = []
    for _ in range(rng.pick({1: 85, 2: 15})):
        angle = rng.pick(
            {rng.gauss(-0.05, 0.13): 62, rng.gauss(-0.6, 0.25): 23, rng.uniform(0, 3): 15}
        )
        path = rng.pick(_WAYS)(rng, rng.triangular(0.15, 0.85, 0.3))
        if rng.maybe(0.25):  # the pen runs out to one side
            away = rng.choice([1, 1, -1]) * rng.uniform(0.6, 1.2), rng.gauss(0.1, 0.15)
            path[-1] = np.vstack([path[-1], np.linspace(path[-1][-1], away, 6)[1:]])
        strokes += [turned(stroke, angle) for stroke in path]
    return strokes


def sparing_strokes(rng: Rng) -> list[Array]:
    """As few as will do."""
    ways = [cancelling_strokes(rng) for _ in range(3)]
    return min(ways, key=lambda way: sum(distances_along(s)[-1] for s in way))
