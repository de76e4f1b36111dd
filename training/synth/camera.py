"""Light, lens, sensor and compression."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth import looks
from training.synth.canvas import Canvas, Rect, turned
from training.synth.rng import WHITE, Rng

_COARSE = 4
_LUMA = np.array([0.299, 0.587, 0.114])


@dataclass
class Exposure:
    shadow: float = 0
    """The share of light that a shadow takes."""
    dim: bool = False
    glare: float = 0
    """From about 0.9 on, nothing is left to see at its centre."""
    defocus: float = 0.5
    shake: float = 0
    """The length of the streak; like `defocus`, in pixels."""
    quality: int = 88
    look: str = "photo"
    """Or "colourless", "black-and-white", "enhanced" or "screen"."""
    threshold: float = 0.6
    """Of a black-and-white scan."""

    @property
    def has_colour(self) -> bool:
        return self.look not in ("colourless", "black-and-white")

    @property
    def blur(self) -> float:
        """The deviation of all blur together, in pixels."""
        return math.sqrt(self.defocus**2 + self.shake**2 / 12 + 0.4)


def saturation(strength: float) -> Array:
    return np.asarray(np.eye(3) * strength + (1 - strength) * _LUMA)


def _shadow(rng: Rng, shape: tuple[int, int], spot: Array, column: float) -> Array:
    mask = np.zeros(shape, np.uint8)
    angle = rng.uniform(0, 7)
    for _ in range(rng.randint(1, 3)):
        rect = Rect(rng.gauss(0, 2), rng.gauss(0, 2), rng.uniform(1.5, 8), rng.uniform(5, 25))
        outline = turned(rect.outline(rng.uniform(0, 2)), angle + rng.gauss(0, 0.4))
        Canvas(mask, 1).polygon(outline * column + spot, WHITE)
    soft = max(1, round(column * rng.spread(0.05, 1.2)))
    return np.asarray(cv2.blur(cv2.blur(mask, (soft, soft)), (soft, soft)) / np.float32(255))


def expose(
    rng: Rng, scene: Array, exposure: Exposure, spots: Array, column: float
) -> tuple[Array, Array]:
    """The photo, and a (height, width) map of the share of contrast that glare has left.

    Shadow and glare fall near one of the (n, 2) pixels `spots`; `column` is their scale.
    """
    height, width = scene.shape[:2]
    coarse = height // _COARSE, width // _COARSE
    light = 1 + rng.clouds(*coarse, max(coarse) / rng.uniform(1, 3)) * rng.uniform(0.01, 0.1)
    if exposure.shadow:
        spot = spots[rng.randrange(len(spots))] / _COARSE
        light *= 1 - exposure.shadow * _shadow(rng, coarse, spot, column / _COARSE)
    level = rng.uniform(0.25, 0.65) if exposure.dim else rng.triangular(0.65, 1.12, 0.92)
    warmth = rng.uniform(0.1, 0.55) if exposure.dim else rng.triangular(-0.2, 0.3, 0.03)
    cast = np.array([1, 1 - warmth * 0.35 + rng.gauss(0, 0.02), 1 - warmth])
    cast *= level / cast.max()
    clear = np.ones(coarse, np.float32)
    if exposure.glare:
        x, y = spots[rng.randrange(len(spots))] / _COARSE
        reach = column / _COARSE * rng.spread(0.7, 4.5) * np.array([1, rng.spread(0.5, 2)])
        down = np.exp(-(((np.arange(coarse[0]) - y) / reach[1]) ** 2) / 2)
        across = np.exp(-(((np.arange(coarse[1]) - x) / reach[0]) ** 2) / 2)
        clear = (1 - exposure.glare * np.outer(down, across)).clip(0, 1).astype(np.float32)
    gain = cv2.merge([(light * clear * share * 200).astype(np.float32) for share in cast])
    gain = cv2.resize(cv2.convertScaleAbs(gain), (width, height))
    picture = cv2.multiply(scene, gain, scale=1 / 200)
    clear = cv2.resize(clear, (width, height))
    if exposure.glare:
        veil = cv2.convertScaleAbs(1 - clear, alpha=rng.uniform(250, 285))
        picture = cv2.add(picture, cv2.merge([veil] * 3))
    return _develop(rng, _lens(rng, picture, exposure), exposure), clear


def _lens(rng: Rng, picture: Array, exposure: Exposure) -> Array:
    if exposure.defocus > 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), exposure.defocus)
    if exposure.shake > 1:
        side = int(exposure.shake) // 2 * 2 + 3
        streak = np.zeros((side, side), np.uint8)
        ends = turned(np.array([[-0.5, 0], [0.5, 0]]) * exposure.shake, rng.uniform(0, math.pi))
        Canvas(streak, 1).line(ends + side // 2, WHITE, 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    return picture


def _develop(rng: Rng, picture: Array, exposure: Exposure) -> Array:
    height, width = picture.shape[:2]
    level = rng.uniform(2, 7) if exposure.dim else rng.spread(0.7, 5)
    noise = cv2.merge([rng.grain(height, width) for _ in range(3)])
    noise = cv2.transform(noise, saturation(rng.uniform(0.3, 1)) * level)
    picture = cv2.add(picture, noise, dtype=cv2.CV_8U)
    if rng.maybe(0.35):
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    colour = rng.triangular(0.7, 1.3) * exposure.has_colour
    tones = (np.arange(256) / 255) ** rng.spread(0.8, 1.3) * 255
    picture = cv2.LUT(cv2.transform(picture, saturation(colour)), tones.astype(np.uint8))
    if exposure.look == "black-and-white":
        picture = looks.black_and_white(rng, picture, exposure.threshold)
    elif exposure.look == "enhanced":
        picture = looks.enhanced(rng, picture)
    elif exposure.look == "screen":
        picture = looks.on_a_screen(rng, picture)
    bgr = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, exposure.quality])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
