"""Anti-aliased drawing on paper, in units of one column."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sheetscan.vision.arrays import Array
from training.synth.rng import Colour

_SHIFT = 4
_QUARTER = np.linspace(0, math.pi / 2, 6)
_ARCS = np.concatenate([_QUARTER + turn * math.pi / 2 for turn in range(4)])
_ROUND = np.column_stack([np.cos(_ARCS), np.sin(_ARCS)])
_CORNERS = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], len(_QUARTER), axis=0)


class Rect(NamedTuple):
    """By its centre."""

    x: float
    y: float
    w: float
    h: float

    def grown(self, amount: float) -> "Rect":
        return Rect(self.x, self.y, self.w + 2 * amount, self.h + 2 * amount)

    def scaled(self, share: float) -> "Rect":
        return Rect(self.x, self.y, self.w * share, self.h * share)

    def outline(self, radius: float = 0) -> Array:
        radius = max(0, min(radius, self.w / 2, self.h / 2))
        inner = _CORNERS * (self.w / 2 - radius, self.h / 2 - radius)
        return np.asarray(inner + _ROUND * radius + (self.x, self.y))


def turned(points: Array, angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


@lru_cache(maxsize=20_000)
def lettering(font_file: str, text: str) -> Array:
    font = ImageFont.truetype(font_file, 56) if font_file else ImageFont.load_default(56)
    left, top, right, bottom = map(int, font.getbbox(text))
    mask = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(mask).text((2 - left, 2 - top), text, 255, font)
    return np.asarray(mask)


class Canvas:
    def __init__(self, pixels: Array, scale: float, origin: tuple[float, float] = (0, 0)) -> None:
        self.pixels, self.scale, self.origin = pixels, scale, np.array(origin)

    @cached_property
    def layer(self) -> Array:
        """(height, width, 3): how far a mark, a passing stroke and writing cover each pixel."""
        return np.zeros((*self.pixels.shape[:2], 3), np.uint8)

    def to_pixels(self, points: Array) -> Array:
        return np.asarray((points - self.origin) * self.scale)

    def window(self, rect: Rect) -> tuple[slice, slice]:
        """The rows and columns of its pixels."""
        corners = np.array([[-0.5], [0.5]]) * rect[2:] + rect[:2]
        (left, top), (right, bottom) = self.to_pixels(corners).clip(0).astype(int).tolist()
        return slice(top, bottom), slice(left, right)

    def part(self, low: Array, high: Array) -> "Canvas":
        """A copy of what lies between two corners."""
        left, top = self.to_pixels(low).clip(0).astype(int)
        right, bottom = self.to_pixels(high).astype(int)
        origin = self.origin[0] + left / self.scale, self.origin[1] + top / self.scale
        return Canvas(self.pixels[top:bottom, left:right].copy(), self.scale, origin)

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy(), self.scale, (self.origin[0], self.origin[1]))

    def _fixed(self, points: Array) -> list[Array]:
        return [(self.to_pixels(points) * 2**_SHIFT).astype(np.int32)]

    def polygon(self, points: Array, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, self._fixed(points), colour, cv2.LINE_AA, _SHIFT)

    def line(self, points: Array, colour: Colour, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.scale - 0.5))
        fixed = self._fixed(points)
        cv2.polylines(self.pixels, fixed, closed, colour, thickness, cv2.LINE_AA, _SHIFT)

    def box(
        self, rect: Rect, radius: float, fill: Colour, edge: Colour | None = None, width: float = 0
    ) -> None:
        if edge is not None:
            self.polygon(rect.grown(width / 2).outline(radius + width / 2), edge)
            rect, radius = rect.grown(-width / 2 - 0.5 / self.scale), radius - width / 2
        self.polygon(rect.outline(radius), fill)

    def text(self, text: str, rect: Rect, font: str, colour: Colour, stretch: float = 1) -> Rect:
        """Centred in `rect`, as high as it, and squeezed to fit; returns the room that it took."""
        mask = lettering(font, text)
        width = min(rect.w, rect.h * stretch * mask.shape[1] / mask.shape[0])
        size = max(2, round(width * self.scale)), max(2, round(rect.h * self.scale))
        left, top = (self.to_pixels(np.array(rect[:2])) - np.array(size) / 2 + 1).astype(int)
        self.paint(cv2.resize(mask, size, interpolation=cv2.INTER_AREA) / 255, left, top, colour)
        return rect._replace(w=width)

    def paint(
        self, alpha: Array, left: int, top: int, colour: Colour, transparent: float = 0
    ) -> None:
        """Lay colour on at a pixel position; `transparent` ink only darkens what is below."""
        below, cover = _overlap(self.pixels, alpha, left, top)
        if not below.size:
            return
        cover = cover.astype(np.float32)
        tint = np.array(colour)
        inking = np.column_stack([np.diag(tint / 255 * transparent), tint * (1 - transparent)])
        below[:] = cv2.blendLinear(cv2.transform(below, inking), below, cover, 1 - cover)

    def record(self, alpha: Array, left: int, top: int, channel: int) -> None:
        """Note in the layer where ink was laid on."""
        below, cover = _overlap(self.layer[..., channel], alpha, left, top)
        np.maximum(below, (cover.clip(0, 1) * 255).astype(np.uint8), out=below)


def _overlap(pixels: Array, patch: Array, left: int, top: int) -> tuple[Array, Array]:
    """The parts of both that meet when the patch lies at a pixel position."""
    x0, y0 = max(left, 0), max(top, 0)
    x1 = max(x0, min(left + patch.shape[1], pixels.shape[1]))
    y1 = max(y0, min(top + patch.shape[0], pixels.shape[0]))
    return pixels[y0:y1, x0:x1], patch[y0 - top : y1 - top, x0 - left : x1 - left]
