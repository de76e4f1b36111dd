"""What hides boxes and yet looks like paper. Each lies at a pixel, and is added to a mask."""

import math

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, turned
from training.synth.rng import WHITE, Rng, grey
from training.synth.table_tops import cast_shadow


def slip(rng: Rng, picture: Array, cover: Array, spot: Array, column: float) -> None:
    """A label, a sticky note or a strip of tape. Most are stuck on straight."""
    height = rng.pick({rng.uniform(0.65, 1.1): 1, rng.spread(0.8, 3): 1})
    angle = rng.pick({rng.gauss(0, 0.05): 3, rng.uniform(0, math.pi): 1})
    outline = turned(Rect(0, 0, rng.spread(0.75, 5), height).outline(), angle) * column + spot
    canvas = Canvas(picture, 1)
    if rng.maybe(0.3):
        cast_shadow(rng, canvas, outline, column * rng.uniform(0.1, 0.4))
    white = rng.near(grey(rng.uniform(228, 252)), 2)
    canvas.polygon(outline, white if rng.maybe(0.55) else rng.colour(130, 255))
    Canvas(cover, 1).polygon(outline, WHITE)


def smear(rng: Rng, picture: Array, cover: Array, spot: Array, column: float) -> None:
    """Ink and print that have run, or a drop on the lens."""
    width, height = rng.spread(1.1, 3.5), rng.spread(1.1, 2.5)
    rounding = rng.choice([0.1, 1, 2])
    outline = turned(Rect(0, 0, width, height).outline(rounding), rng.gauss(0, 0.3))
    mask = Canvas(np.zeros_like(cover), 1)
    mask.polygon(outline * column + spot, WHITE)
    side = max(1, round(column * rng.uniform(0.28, 0.7)))
    run = cv2.blur(cv2.blur(picture, (side, side)), (side // 2 + 1,) * 2)
    edge = max(1, round(column * rng.uniform(0, 0.4)))
    share = cv2.blur(mask.pixels, (edge, edge)) / np.float32(255)
    picture[:] = cv2.blendLinear(run, picture, share, 1 - share)
    cover[share > 0.9] = 255
