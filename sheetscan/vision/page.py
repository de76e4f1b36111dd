"""A picture to scan, at the sizes that a scan asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.imaging import shrink
from sheetscan.vision.views import Pyramid

USUAL_SIDE = 1500
"""Pixels. A picture is halved while its longer side stays above this: enough for six sheets."""


@dataclass
class Page:
    """A picture, or one page of a document. It can be decoded until the next one is asked for."""

    number: int
    count: int
    size: tuple[int, int]
    """Width and height at full size, upright."""
    decode: Callable[[int], Array]
    """The upright RGB picture, made smaller as far as a given longer side allows."""

    @cached_property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.decode(USUAL_SIDE))


def halvings(longer_side: int, side: int) -> int:
    return max(0, (longer_side // side).bit_length() - 1)


def halved(picture: Array, side: int) -> Array:
    height, width = picture.shape[:2]
    factor = 2 ** halvings(max(height, width), side)
    size = max(1, width // factor), max(1, height // factor)
    return shrink(picture, size) if factor > 1 else picture
