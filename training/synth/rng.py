"""One seeded source of randomness for the whole generator."""

import math
import random
from collections.abc import Mapping
from typing import TypeVar

import cv2
import numpy as np

from sheetscan.vision.arrays import Array

T = TypeVar("T")
Colour = tuple[float, float, float]

_GRAIN = np.random.default_rng(0).standard_normal((1024, 1024), dtype=np.float32)


class Rng(random.Random):
    def maybe(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """Log-uniform: small values get as much attention as large ones."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def pick(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def normal(self, *shape: int) -> Array:
        return np.array([self.gauss(0, 1) for _ in range(math.prod(shape))]).reshape(shape)

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return self.uniform(low, high), self.uniform(low, high), self.uniform(low, high)

    def near(self, colour: Colour, amount: float) -> Colour:
        red, green, blue = (min(255, max(0, c + self.gauss(0, amount))) for c in colour)
        return red, green, blue

    def grain(self, height: int, width: int) -> Array:
        """White noise of deviation 1, cut from one stored sheet because drawing it is slow."""
        side = len(_GRAIN)
        if max(height, width) >= side:
            start = np.roll(_GRAIN, self.randrange(side * side))[:height, :width]
            below, beside = height - len(start), width - start.shape[1]
            return np.asarray(cv2.copyMakeBorder(start, 0, below, 0, beside, cv2.BORDER_WRAP))
        top, left = self.randrange(side - height), self.randrange(side - width)
        return _GRAIN[top : top + height, left : left + width]

    def clouds(self, height: int, width: int, size: float) -> Array:
        """Smooth noise whose blobs are about `size` pixels wide."""
        coarse = self.grain(int(height / size) + 2, int(width / size) + 2)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, moved toward `second` by `share`."""
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def grey(level: float) -> Colour:
    return level, level, level


WHITE, BLACK = grey(255), grey(0)
