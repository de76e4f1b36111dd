"""How a sheet lies before the camera: turned, tilted, curled or folded."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from sheetscan.vision.arrays import Array, project
from training.synth.canvas import Canvas, Rect
from training.synth.rng import Rng

_MESH = 8


@dataclass
class Placement:
    canvas: Canvas
    to_picture: Array
    """From paper units about the paper's middle to pixels, as if the paper were flat."""
    bend: Array
    """(2, 5): how far each of five shapes of curl and fold shifts the paper, in columns."""
    crease: Array
    crumples: Array = field(default_factory=lambda: np.empty((0, 5)))
    """For each slanting fold: its normal, its distance from the middle, and the shift a column."""

    @property
    def half(self) -> Array:
        return np.array([side / self.canvas.scale / 2 for side in self.canvas.pixels.shape[1::-1]])

    @property
    def middle(self) -> Array:
        return np.asarray(self.canvas.origin + self.half)

    def _shift(self, centred: Array) -> Array:
        x, y = np.moveaxis((centred / self.half).clip(-1.2, 1.2), -1, 0)
        folds = np.abs(x - self.crease[0]) - 0.5, np.abs(y - self.crease[1]) - 0.5
        shapes = np.stack([x * x - 0.4, y * y - 0.4, np.sin(3 * x + self.crease[2]), *folds], -1)
        if not len(self.crumples):
            return np.asarray(shapes @ self.bend.T)
        beside = np.abs(centred.clip(-12, 12) @ self.crumples[:, :2].T - self.crumples[:, 2]) - 3
        return np.asarray(shapes @ self.bend.T + beside @ self.crumples[:, 3:])

    def crumple(self, rng: Rng) -> None:
        """Folds in any direction. The paper between them catches the light differently."""
        angles = np.array([rng.uniform(0, math.pi) for _ in range(rng.randint(2, 6))])
        count, pixels = len(angles), self.canvas.pixels
        shifts = rng.normal(count, 2).clip(-1.5, 1.5) * rng.uniform(0.01, 0.05)
        self.crumples = np.column_stack(
            [np.cos(angles), np.sin(angles), rng.normal(count) * 2, shifts]
        )
        ys, xs = (
            (np.arange(n, dtype=np.float32) - n / 2) / self.canvas.scale for n in pixels.shape[:2]
        )
        light = np.ones(pixels.shape[:2], np.float32)
        for across, down, distance, _, _ in self.crumples.tolist():
            off = xs * across + ys[:, None] * down - distance
            light *= 1 + np.sign(off) * np.exp(-abs(off) / rng.spread(0.3, 5)) * rng.gauss(0, 0.07)
            light *= 1 + (abs(off) < 0.02) * np.float32(rng.uniform(-0.25, 0.12))
        pixels[:] = cv2.multiply(pixels, cv2.merge([light] * 3), dtype=cv2.CV_8U)

    def beside(self, canvas: Canvas, offset: Array, angle: float = 0) -> "Placement":
        """Another paper in the same plane, `offset` columns away."""
        cos, sin = math.cos(angle), math.sin(angle)
        moved = np.array([[cos, -sin, offset[0]], [sin, cos, offset[1]], [0, 0, 1]])
        return Placement(canvas, self.to_picture @ moved, self.bend, self.crease)

    def points(self, on_paper: Array) -> Array:
        centred = flat = on_paper - self.middle
        for _ in range(6):
            flat = centred - self._shift(flat)
        return project(self.to_picture, flat)

    def on_paper(self, pixels: Array) -> Array:
        flat = project(np.linalg.inv(self.to_picture), pixels)
        return np.asarray(flat + self._shift(flat) + self.middle)

    def covers(self, pixels: Array) -> Array:
        return np.asarray((np.abs(self.on_paper(pixels) - self.middle) < self.half).all(-1))

    def poses(self, rects: list[Rect]) -> Array:
        """(n, 2, 3): each box's width vector, height vector and centre in the picture."""
        boxes = np.array(rects).reshape(-1, 1, 4)
        steps = np.array([[0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5], [0, 0]])
        seen = self.points(boxes[..., :2] + steps * boxes[..., 2:])
        return np.stack([seen[:, 0] - seen[:, 1], seen[:, 2] - seen[:, 3], seen[:, 4]], -1)

    def outline(self) -> Array:
        return self.points(Rect(*self.middle, *(2 * self.half)).outline()[::6])

    def column(self) -> float:
        """Pixels to a column at the paper's middle."""
        return math.sqrt(
            abs(np.linalg.det(self.poses([Rect(self.middle[0], self.middle[1], 1, 1)])[0, :, :2]))
        )

    def move(self, zoom: float, shift: Array) -> None:
        moved = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]], [0, 0, 1]])
        self.to_picture = moved @ self.to_picture

    def lay_on(self, picture: Array) -> None:
        outline = self.outline()
        pad = self.column()
        left, top = np.maximum(outline.min(0) - pad, 0).astype(int)
        right, bottom = np.minimum(outline.max(0) + pad, picture.shape[1::-1]).astype(int)
        if right - left < 2 or bottom - top < 2:
            return
        across, down = -((left - right) // _MESH) + 2, -((top - bottom) // _MESH) + 2
        mesh = np.stack(np.meshgrid(np.arange(across), np.arange(down)), -1) * _MESH
        source = self.canvas.to_pixels(
            self.on_paper(mesh + np.array([left, top]) - _MESH / 2 - 0.5)
        )
        pixels, shrink = self.canvas.pixels, pad / self.canvas.scale * 1.25
        if shrink < 0.85:
            pixels = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            source = (source + 0.5) * shrink - 0.5
        dense = cv2.resize(source.clip(-9999, 9999).astype(np.float32), None, fx=_MESH, fy=_MESH)
        xs, ys = cv2.split(dense[_MESH : _MESH + bottom - top, _MESH : _MESH + right - left])
        region = picture[top:bottom, left:right].copy()
        cv2.remap(pixels, xs, ys, cv2.INTER_LINEAR, region, cv2.BORDER_TRANSPARENT)
        picture[top:bottom, left:right] = region


def place(rng: Rng, canvas: Canvas, angle: float, tilt: float, curl: float) -> Placement:
    """The paper about the origin, one pixel to a column; angles in radians, `curl` in columns."""
    heading, distance = rng.uniform(0, 2 * math.pi), rng.uniform(15, 32)
    lean = cv2.Rodrigues(np.array([math.cos(heading), math.sin(heading), 0]) * tilt)[0]
    turn = lean @ cv2.Rodrigues(np.array([0, 0, angle], float))[0]
    matrix = np.column_stack([turn[:, 0], turn[:, 1], [0, 0, distance]])
    matrix[2] /= distance
    shapes = np.array([rng.maybe(0.45) for _ in range(5)]) * (1, 0.4, 0.3, 0.8, 0.35)
    bend = np.outer(rng.normal(2).clip(-1.3, 1.3) * (0.6, 1), shapes) * curl
    crease = np.array([rng.uniform(-0.5, 0.5), rng.uniform(-0.4, 0.4), rng.uniform(0, 7)])
    return Placement(canvas, matrix, bend, crease)
