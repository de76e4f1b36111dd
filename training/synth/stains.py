"""What an evening at the table leaves on paper."""

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, turned
from training.synth.rng import Colour, Rng, grey

_DRINKS: list[Colour] = [(150, 100, 50), (120, 75, 40), (190, 150, 70), (140, 40, 70), grey(150)]


def _distances(rng: Rng, canvas: Canvas) -> Array:
    """In columns, from a spot on the rows."""
    height, width = canvas.pixels.shape[:2]
    x, y = canvas.to_pixels(np.array([rng.uniform(0, 11), rng.uniform(-1, 5)]))
    across, down = (np.arange(n, dtype=np.float32) - at for n, at in ((width, x), (height, y)))
    return np.asarray(np.hypot(across[None], down[:, None]) / canvas.scale, np.float32)


def cup_ring(rng: Rng, canvas: Canvas) -> None:
    (height, wide), colour = canvas.pixels.shape[:2], rng.near(rng.choice(_DRINKS), 12)
    for _ in range(rng.choice([1, 1, 2])):
        off = _distances(rng, canvas) - rng.uniform(1.6, 3.8)
        width = rng.spread(0.04, 0.2) * (1 + 0.3 * rng.clouds(height, wide, canvas.scale * 2)).clip(
            0.3
        )
        wet = (0.8 + 0.35 * rng.clouds(height, wide, canvas.scale * 3)).clip(0, 1)
        ring = np.exp(-(np.minimum(np.abs(off / width), 4) ** rng.choice([2, 4])))
        alpha = ring * wet * rng.uniform(0.25, 0.8) + (off < 0) * rng.uniform(0, 0.1)
        canvas.paint(alpha.clip(0, 1), 0, 0, colour, 1)


def spill(rng: Rng, canvas: Canvas) -> None:
    """A drink or grease, darker at its edge."""
    (height, wide), colour = canvas.pixels.shape[:2], rng.near(rng.choice(_DRINKS), 12)
    for _ in range(rng.randint(1, 4)):
        size = rng.spread(0.25, 2)
        off = (
            _distances(rng, canvas) / size + 0.2 * rng.clouds(height, wide, canvas.scale * size) - 1
        )
        rim = np.exp(-np.minimum((off * size / 0.05) ** 2, 20)) * rng.uniform(0, 0.35)
        alpha = (off < 0) * np.float32(rng.uniform(0.1, 0.45)) + rim
        canvas.paint(cv2.blur(alpha, (3, 3)), 0, 0, colour, 1)


def crumbs(rng: Rng, canvas: Canvas) -> None:
    for _ in range(rng.randint(8, 30)):
        spot = np.array([rng.uniform(0, 11), rng.uniform(0, 5)])
        corners = turned(Rect(0, 0, 1, 1).outline(0.3)[::4], rng.random()) + rng.normal(6, 2) * 0.2
        canvas.polygon(corners * rng.spread(0.06, 0.25) + spot, rng.near((170, 120, 60), 25))


def tape(rng: Rng, canvas: Canvas) -> None:
    """A tear, mended."""
    spot, angle = np.array([rng.uniform(1, 10), 2]), rng.gauss(0, 0.4)
    tear = np.column_stack([np.cumsum(rng.normal(24)) * 0.05, np.linspace(-4, 4, 24)])
    canvas.line(turned(tear, angle) + spot, grey(rng.choice([120, 245])), 0.03)
    mask = Canvas(np.zeros(canvas.pixels.shape[:2], np.uint8), canvas.scale)
    mask.origin = canvas.origin
    mask.polygon(turned(Rect(0, 0, 1.6, 7).outline(), angle) + spot, grey(255))
    canvas.paint(mask.pixels / 255 * rng.uniform(0.15, 0.3), 0, 0, (235, 225, 190))
