"""A picture to scan, at the sizes that a scan asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.imaging import shrink
from sheetscan.vision.views import Pyramid

USUAL_SIDE = 1500
"""Pixels. A picture is halved while its longer side stays above this: enough for six sheets."""
SMALL_SIDE, LARGEST_SIDE = USUAL_SIDE // 2, USUAL_SIDE * 2
"""The same, for one sheet that fills half of the picture, and for a table full of them."""


@dataclass
class Page:
    """A picture, or one page of a document. It can be decoded until the next one is asked for."""

    number: int
    count: int
    size: tuple[int, int]
    """Width and height at full size, upright."""
    decode: Callable[[int], Array]
    """The upright RGB picture, made smaller as far as a given longer side allows."""
    is_jpeg: bool = False
    _pyramids: dict[int, Pyramid] = field(default_factory=dict, init=False, repr=False)

    @property
    def pyramid(self) -> Pyramid:
        return self.at(USUAL_SIDE)

    @property
    def first_side(self) -> int:
        """A JPEG decodes faster when smaller. A huge one hardly does, and is dear to repeat."""
        quicker = self.is_jpeg and halvings(max(self.size), USUAL_SIDE) == 1
        return SMALL_SIDE if quicker else USUAL_SIDE

    def at(self, side: int) -> Pyramid:
        """Decoded once, or halved from the next larger size."""
        if side not in self._pyramids:
            larger = self._pyramids.get(2 * side)
            picture = halved(larger.picture, side) if larger else self.decode(side)
            self._pyramids[side] = Pyramid(picture)
        return self._pyramids[side]


def halvings(longer_side: int, side: int) -> int:
    return max(0, (longer_side // side).bit_length() - 1)


def halved(picture: Array, side: int) -> Array:
    height, width = picture.shape[:2]
    factor = 2 ** halvings(max(height, width), side)
    size = max(1, width // factor), max(1, height // factor)
    return shrink(picture, size) if factor > 1 else picture
