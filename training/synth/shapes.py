"""The paths of handmade marks, about 1 wide and centred on 0."""

import math

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import turned
from training.synth.materials import Materials
from training.synth.rng import Rng

MARK_STYLES = {
    "cross": 58,
    "loop": 9,
    "slash": 9,
    "backslash": 3,
    "tick": 9,
    "circle": 8,
    "fill": 4,
}


def smooth(points: Array, steps: int = 5) -> Array:
    """A Catmull-Rom curve through the points."""
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    a, b, c, d = (padded[n : len(padded) - 3 + n, None] for n in range(4))
    t = (np.arange(steps) / steps)[:, None]
    curve = 2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * (b - c) + d - a) * t**3
    return np.vstack([curve.reshape(-1, 2) / 2, points[-1]])


def distances_along(path: Array) -> Array:
    """How far the pen has travelled at each point."""
    return np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())


def rounded(path: Array, radius: float) -> Array:
    """The path as a quick hand takes it: corners are cut over about `radius`."""
    corners = distances_along(path)
    along = np.linspace(0, corners[-1], int(corners[-1] / 0.03) + 2)
    points = np.column_stack([np.interp(along, corners, axis) for axis in path.T])
    return np.asarray(
        cv2.GaussianBlur(points, (1, 0), 0, sigmaY=radius / 0.03, borderType=cv2.BORDER_REPLICATE)
    )


def fitted(strokes: list[Array]) -> list[Array]:
    """Centred on 0, with a longer side of 1."""
    points = np.vstack(strokes)
    low, high = points.min(0), points.max(0)
    return [(stroke - (low + high) / 2) / (high - low).max() for stroke in strokes]


def _stroke(rng: Rng, start: tuple[float, float], end: tuple[float, float], slop: float) -> Array:
    ends = np.array([start, end]) + rng.normal(2, 2).clip(-2, 2) * slop
    middle = ends.mean(0) + rng.normal(2).clip(-2, 2) * slop * 0.55
    return smooth(np.array([ends[0], middle, ends[1]]))


def _cross(rng: Rng, slop: float, drag: float) -> list[Array]:
    first = _stroke(rng, (-0.5, -0.5), (0.5, 0.5), slop)
    second = _stroke(rng, (0.5, -0.5), (-0.5, 0.5), slop) * rng.uniform(0.75, 1.1)
    if rng.maybe(0.3):
        second = second[::-1]
    strokes = [first, second]
    if rng.maybe(drag):
        gap = second[0] - first[-1]
        strokes.append(
            np.array(
                [first[-1], first[-1] + turned(gap, rng.gauss(0, 0.3)) * rng.uniform(0.1, 0.7)]
            )
        )
        if rng.maybe(0.5):
            strokes.append(np.array([second[0], second[0] - gap * rng.uniform(0.05, 0.3)]))
    if rng.maybe(0.06):
        strokes += [line + rng.normal(2) * 0.05 for line in (first, second)]
    flip = np.array([rng.choice([1, -1]), 1])
    return [line * flip for line in strokes]


def _careless(rng: Rng, slop: float) -> list[Array]:
    """A cross with arms of any length and angle, or two bows back to back, as in writing."""
    if rng.maybe(0.2):
        bow = np.array([[0.5, -0.3], [0.3, -0.45], [0, 0], [0.25, 0.5], [0.55, 0.35]])
        bows = (bow * (side, 1) + rng.normal(5, 2) * (0.04 + slop / 2) for side in (1, -1))
        return fitted([smooth(each[rng.randint(0, 1) : rng.randint(4, 5)]) for each in bows])
    first = rng.uniform(0, math.pi)
    strokes = [
        turned(_stroke(rng, (-rng.uniform(0.3, 1), 0), (rng.uniform(0.3, 1), 0), slop), angle)
        for angle in (first, first + rng.uniform(0.7, math.pi / 2))
    ]
    for n, stroke in enumerate(strokes):
        if rng.maybe(0.25):
            strokes[n] = np.vstack([stroke, stroke[-1] + rng.normal(2) * 0.25])
    return fitted(strokes)


def _loop(rng: Rng, slop: float) -> list[Array]:
    """A cross made without lifting the pen."""
    corners = np.array([[-0.5, -0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, 0.5]])
    corners += rng.normal(4, 2).clip(-2, 2) * slop
    if rng.maybe(0.5):
        corners[1:3] *= (rng.uniform(0.6, 1), rng.uniform(0.5, 0.9))
        path = smooth(corners, 7)
    else:
        path = np.vstack([_stroke(rng, corners[n], corners[n + 1], 0.02) for n in range(3)])
    return [turned(path, rng.choice([0, 0, 1, 2, 3]) * math.pi / 2)]


def _tick(rng: Rng, slop: float) -> list[Array]:
    knee = (rng.uniform(-0.3, 0), rng.uniform(0.3, 0.5))
    short = _stroke(rng, (knee[0] - rng.uniform(0.15, 0.4), rng.uniform(-0.3, 0.2)), knee, slop / 3)
    long = _stroke(rng, knee, (rng.uniform(0.3, 0.6), -0.5), slop / 2)
    return [np.vstack([short, long - long[0] + short[-1]]) * (-1 if rng.maybe(0.06) else 1, 1)]


def _circle(rng: Rng, slop: float) -> list[Array]:
    angles = rng.uniform(0, 7) + np.linspace(0, rng.uniform(5.6, 7.8), 10)
    radii = np.linspace(0.5, rng.uniform(0.42, 0.56), 10) + rng.normal(10) * slop * 0.15
    ring = np.column_stack([np.cos(angles), np.sin(angles) * rng.uniform(0.8, 1.1)])
    return [turned(smooth(ring * radii[:, None], 4), rng.uniform(0, 3))]


def scribble(rng: Rng, materials: Materials, pen_width: float) -> list[Array]:
    """To and fro, or round and round, until the box is dark."""
    if materials.strokes.get("scribble") and rng.maybe(0.3):
        drawings = rng.choices(materials.strokes["scribble"], k=1 + (pen_width < 0.05))
        return [stroke for drawing in drawings for stroke in drawing]
    passes = int(np.clip(rng.uniform(0.5, 1.4) / pen_width, 8, 34))
    strokes = []
    for _ in range(rng.choice([1, 1, 2])):
        if rng.maybe(0.3):
            angles = np.arange(passes * 5) * 0.8
            radii = np.abs(np.sin(np.linspace(0.2, rng.choice([1.6, 3, 4.7]), len(angles)))) * 0.48
            path = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
        else:
            across = np.linspace(-0.47, 0.47, passes)
            reach = np.sqrt(0.3 - across**2 * rng.random())
            path = np.column_stack([across, reach * (np.arange(passes) % 2 * 2 - 1)])
        strokes.append(turned(path + rng.normal(len(path), 2) * 0.028, rng.uniform(0, math.pi)))
    return strokes


def mark_shape(rng: Rng, materials: Materials, style: str, slop: float, drag: float) -> list[Array]:
    """One mark; `slop` is how carelessly it is drawn, `drag` how often the pen hooks."""
    recorded = materials.strokes.get(style)
    if recorded and rng.maybe(0.35):
        drawing = rng.choice(recorded)
        extent = np.ptp(np.concatenate(drawing), axis=0)
        return [stroke / np.maximum(extent, 0.05) ** 0.7 for stroke in drawing]
    if style == "cross":
        return _cross(rng, slop, drag)
    if style in ("slash", "backslash"):
        lean = rng.uniform(0.15, 0.6) * (1 if style == "slash" else -1)
        rise = rng.uniform(0.55, 0.8) * abs(lean) if abs(lean) > 0.44 else 0.5
        line = _stroke(rng, (lean, -rise), (-lean, rise), slop * 1.4 * rise)
        hook = [np.array([line[-1], line[-1] + rng.normal(2) * 0.08])] * rng.maybe(drag)
        return [line, *hook]
    shapes = {"careless": _careless, "loop": _loop, "tick": _tick, "circle": _circle}
    return shapes[style](rng, slop)


def level_line(rng: Rng, left: float, right: float, y: float) -> Array:
    """A line through skipped numbers, in paper units."""
    length = right - left
    count = max(3, round(length * 1.2))
    slope = np.clip(rng.gauss(0, 0.1), -0.22, 0.22) / max(1, length)
    xs = np.linspace(left, right, count)
    ys = y + (xs - xs.mean()) * slope + rng.normal(count) * rng.uniform(0.004, 0.035)
    line = smooth(np.column_stack([xs, ys]), 10)
    if length > 1.5 and rng.maybe(0.12):
        line[:, 1] += np.sin(line[:, 0] * rng.uniform(5, 10)) * rng.uniform(0.03, 0.08)
    return line
