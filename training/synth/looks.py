"""What scanners, scanning apps and screens make of a sheet."""

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.rng import Rng


def black_and_white(rng: Rng, picture: Array, threshold: float) -> Array:
    """`threshold` is a share of the paper's brightness. Yellow print is usually above it."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    zoom = rng.choice([1, 2, 2])
    level = threshold * float(np.percentile(grey[::4, ::4], 92))
    fine = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    dither = rng.grain(*fine.shape) * rng.pick({2: 7, 12: 2, 35: 1})
    binary = (fine + dither > level).astype(np.uint8) * 255
    small = cv2.resize(binary, grey.shape[::-1], interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.merge([small] * 3))


def enhanced(rng: Rng, picture: Array) -> Array:
    """A scanning app's filter: white paper, deep ink, loud colours."""
    white = np.percentile(picture[::4, ::4].reshape(-1, 3), rng.uniform(70, 92), axis=0) + 1
    black = rng.uniform(0, 0.35)
    gains = 255 / (white * (1 - black))
    return cv2.transform(picture, np.column_stack([np.diag(gains), -gains * white * black]))


def on_a_screen(rng: Rng, picture: Array) -> Array:
    """The screen's stripes beat against the camera's pixels."""
    height, width = picture.shape[:2]
    ys, xs = np.arange(height, dtype=np.float32)[:, None], np.arange(width, dtype=np.float32)
    bend, gain = (
        rng.clouds(height, width, 250) * rng.uniform(0, 4),
        np.ones_like(picture, np.float32),
    )
    for _ in range(rng.randint(1, 3)):
        angle = rng.choice([0, np.pi / 2]) + rng.gauss(0, 0.25)
        phase = (xs * float(np.cos(angle)) + ys * float(np.sin(angle))) * rng.spread(
            0.25, 2.6
        ) + bend
        depth, shift = rng.uniform(0.03, 0.16), rng.choice([0, 2.1])
        for channel in range(3):
            gain[..., channel] += depth * np.sin(phase + channel * shift)
    return cv2.convertScaleAbs(
        picture * gain, alpha=rng.uniform(0.7, 0.95), beta=rng.uniform(0, 25)
    )


def duplex_back(rng: Rng, front: Array) -> Array:
    """The empty back of a page, through which the front shows in a mirror."""
    share, paper = rng.uniform(0.03, 0.16), rng.uniform(232, 252)
    mirrored = cv2.blur(cv2.flip(front, rng.choice([0, 1])), (3, 3))
    return cv2.convertScaleAbs(mirrored, alpha=share, beta=paper * (1 - share))
