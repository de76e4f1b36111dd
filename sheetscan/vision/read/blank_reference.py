"""What a box would look like without ink, from a reference: an empty box with the same print.

Every number and lock is printed four times, so even an unknown edition shows what is print.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.detect.prints import Prints
from sheetscan.vision.platform.imaging import warp
from sheetscan.vision.views import BOX_SIDE, CLOSE_SIZE, Pyramid, close_view

SURELY_EMPTY = 0.9
"""Among references this surely empty, the most alike is taken."""
SHARP_MATCH = 60
"""Turns correlations into weights, so that a reference is placed between pixels."""
PIXEL_NOISE = 4
"""Grey levels. Smaller differences in a reference are not stretched to another row's colour."""
_PLAY = 4
"""How many pixels of a close view two poses may be off."""
_MIDDLE = tuple(slice(side // 2 - 16, side // 2 + 16) for side in CLOSE_SIZE[::-1])
_AROUND = tuple(slice(part.start - _PLAY, part.stop + _PLAY) for part in _MIDDLE)
_GLANCED_MIDDLE = slice(BOX_SIDE // 6, -BOX_SIDE // 6, 2)


def find_references(seen: Prints, empty: Array) -> list[Array | None]:
    """For each box of a sheet, the pose of its reference if it has one.

    `empty` is how likely each box holds no ink.
    """
    printed, clean = seen.printed.argmax(1), empty * seen.visible
    shapes = _darkness(seen.views[:, _GLANCED_MIDDLE, _GLANCED_MIDDLE]).reshape(len(clean), -1)
    shapes -= shapes.mean(1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1
    merit = 0.5 * shapes @ shapes.T + np.minimum(clean, SURELY_EMPTY)
    merit[(printed[:, None] != printed) | (clean < 0.5) | np.eye(len(clean), dtype=bool)] = -1
    return [seen.poses[n] if merit[box, n] > -1 else None for box, n in enumerate(merit.argmax(1))]


def paired_view(pyramid: Pyramid, pose: Array, reference: Array | None) -> Array:
    """Six channels: the box, and the same view with its reference's print in the middle."""
    view = close_view(pyramid, pose)
    pair = np.concatenate([view, view], 2)
    if reference is not None:
        other = _aligned(close_view(pyramid, reference), view)
        pair[_AROUND][..., 3:] = _recoloured(other, view[_AROUND])
    return pair


def _darkness(pixels: Array) -> Array:
    """Print of every hue is dark in its weakest channel."""
    red, green, blue = pixels[..., 0], pixels[..., 1], pixels[..., 2]
    return np.asarray(np.minimum(np.minimum(red, green), blue), np.float32)


def _aligned(other: Array, view: Array) -> Array:
    """The middle of `other`, moved to where it correlates best with that of `view`."""
    searched, wanted = _darkness(other[_AROUND]), _darkness(view[_MIDDLE])
    windows = sliding_window_view(searched - searched.mean(), wanted.shape).reshape(-1, wanted.size)
    centred = (wanted - wanted.mean()).ravel()
    sums = windows @ np.ones_like(centred)
    spreads = np.einsum("ij,ij->i", windows, windows) - sums**2 / wanted.size
    fits = windows @ centred / np.sqrt(spreads.clip(0) * (centred @ centred) + 1)
    weights, steps = (
        softmax(SHARP_MATCH * fits).reshape(2 * _PLAY + 1, -1),
        np.arange(-_PLAY, _PLAY + 1),
    )
    left, top = (_AROUND[1 - axis].start + weights.sum(axis) @ steps for axis in (0, 1))
    return warp(other, np.array([[1, 0, left], [0, 1, top]], float), searched.shape)


def _recoloured(other: Array, view: Array) -> Array:
    """`other` in the colours of `view`: references lie in other rows, and in other light."""
    inner = slice(_PLAY, -_PLAY)
    source, target = (
        each[inner, inner].reshape(-1, 3).astype(np.float32) for each in (other, view)
    )
    shares = np.full(len(source), 1 / len(source), np.float32)
    before, after = shares @ source, shares @ target
    source -= before
    damping = np.eye(3, dtype=np.float32) * len(source) * PIXEL_NOISE**2
    matrix = np.linalg.solve(source.T @ source + damping, source.T @ target)
    recoloured = other.reshape(-1, 3).astype(np.float32) @ matrix + (after - before @ matrix + 0.5)
    return np.asarray(recoloured.clip(0, 255).reshape(other.shape))
