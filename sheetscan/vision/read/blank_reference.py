"""What a box would look like without ink, from its twin: an empty box with the same print.

Every number and lock is printed four times, so even an unknown edition shows what is print.
"""

import cv2
import numpy as np

from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.read.boxes import Measurements
from sheetscan.vision.views import BOX_SIDE, CLOSE_SIDE, Pyramid, close_view

_SURELY_EMPTY = 0.9
_PLAY = 4
"""How many pixels of a close view two poses may be off."""
_MIDDLE = slice(CLOSE_SIDE // 2 - 16, CLOSE_SIDE // 2 + 16)
_AROUND = slice(_MIDDLE.start - _PLAY, _MIDDLE.stop + _PLAY)
_GLANCED_MIDDLE = slice(BOX_SIDE // 4, -BOX_SIDE // 4, 2)
_NOISE = 4


def find_twins(seen: Measurements) -> list[Array | None]:
    """For each box of a sheet, its twin's pose if it has one."""
    printed, clean = seen.printed.argmax(1), seen.state[:, 0] * (1 - seen.hidden) * ~seen.outside
    shapes = _darkness(seen.views[:, _GLANCED_MIDDLE, _GLANCED_MIDDLE]).reshape(len(clean), -1)
    shapes -= shapes.mean(1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1
    merit = 0.5 * shapes @ shapes.T + np.minimum(clean, _SURELY_EMPTY)
    merit[(printed[:, None] != printed) | (clean < 0.5) | np.eye(len(clean), dtype=bool)] = -1
    return [seen.poses[n] if merit[box, n] > -1 else None for box, n in enumerate(merit.argmax(1))]


def paired_view(pyramid: Pyramid, pose: Array, twin: Array | None) -> Array:
    """Six channels: the box, and the same view with its twin's print in the middle."""
    view = close_view(pyramid, pose)
    blank = view.copy()
    if twin is not None:
        other = _aligned(close_view(pyramid, twin), view)
        blank[_AROUND, _AROUND] = _recoloured(other, view[_AROUND, _AROUND])
    return np.dstack([view, blank])


def _darkness(pixels: Array) -> Array:
    """Print of every hue is dark in its weakest channel."""
    red, green, blue = np.moveaxis(pixels, -1, 0)
    return np.asarray(np.minimum(np.minimum(red, green), blue), np.float32)


def _aligned(other: Array, view: Array) -> Array:
    """The middle of `other`, moved to lie on that of `view`."""
    searched, wanted = _darkness(other[_AROUND, _AROUND]), _darkness(view[_MIDDLE, _MIDDLE])
    fits = cv2.matchTemplate(searched, wanted, cv2.TM_CCOEFF_NORMED)
    weights = softmax(60 * fits.ravel()).reshape(fits.shape)
    steps = np.arange(-_PLAY, _PLAY + 1) + (CLOSE_SIDE - 1) / 2
    centre = float(weights.sum(0) @ steps), float(weights.sum(1) @ steps)
    return cv2.getRectSubPix(other, searched.shape, centre)


def _recoloured(other: Array, view: Array) -> Array:
    """`other` in the colours of `view`: twins lie in other rows, and in other light."""
    inner = slice(_PLAY, -_PLAY)
    source, target = (each[inner, inner].reshape(-1, 3).astype(float) for each in (other, view))
    before, after = source.mean(0), target.mean(0)
    source -= before
    damping = np.eye(3) * len(source) * _NOISE**2
    matrix = np.linalg.solve(source.T @ source + damping, source.T @ target).T
    return cv2.transform(other, np.column_stack([matrix, after - matrix @ before]))
