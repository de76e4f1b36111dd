"""Resampling and encoding pictures: uint8 arrays of shape (height, width, 3)."""

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]


def warp(picture: Picture, to_picture: NDArray[np.float64], size: tuple[int, int]) -> Picture:
    """A bilinear view of `size` (width, height), black beyond the picture's edge.

    `to_picture` is a 2 x 3 or 3 x 3 matrix from the view's pixels to the picture's.
    """
    resample = cv2.warpAffine if len(to_picture) == 2 else cv2.warpPerspective
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(resample(picture, to_picture, size, flags=flags))


def shrink(picture: Picture, size: tuple[int, int]) -> Picture:
    """Each new pixel is the mean of those that it covers."""
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def upright(picture: Picture, orientation: int | None) -> Picture:
    """As an EXIF orientation says that it should be shown."""
    if orientation in (5, 6, 7, 8):
        picture = np.asarray(cv2.transpose(picture))
    for flip, orientations in ((1, (2, 6)), (-1, (3, 7)), (0, (4, 8))):
        if orientation in orientations:
            return np.asarray(cv2.flip(picture, flip))
    return picture


def jpeg(picture: Picture, quality: int = 85) -> bytes:
    bgr = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def use_one_thread() -> None:
    cv2.setNumThreads(1)
