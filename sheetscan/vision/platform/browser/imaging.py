"""Resampling and encoding pictures without OpenCV. The native module says what each does."""

from typing import Any

import browser_platform
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]


def _canvas(like: NDArray[Any], size: tuple[int, int]) -> NDArray[Any]:
    return np.zeros((size[1], size[0], *like.shape[2:]), like.dtype)


def warp(picture: Picture, to_picture: NDArray[np.float64], size: tuple[int, int]) -> Picture:
    view, matrix = _canvas(picture, size), np.eye(3)
    matrix[: len(to_picture)] = to_picture
    browser_platform.warp(np.ascontiguousarray(picture), matrix, view)
    return view


def shrink(picture: Picture, size: tuple[int, int]) -> Picture:
    small = _canvas(picture, size)
    browser_platform.shrink(np.ascontiguousarray(picture), small)
    return small


def upright(picture: Picture, orientation: int | None) -> Picture:
    if orientation in (5, 6, 7, 8):
        picture = picture.swapaxes(0, 1)
    down = -1 if orientation in (3, 4, 7, 8) else 1
    across = -1 if orientation in (2, 3, 6, 7) else 1
    return np.ascontiguousarray(picture[::down, ::across])


def jpeg(picture: Picture, quality: int = 85) -> bytes:
    return bytes(browser_platform.jpeg(np.ascontiguousarray(picture), quality).to_bytes())
