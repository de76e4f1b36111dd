"""A page, and what its decoders share."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import cv2
from PIL import Image, UnidentifiedImageError

from sheetscan import limits
from sheetscan.errors import SheetscanError, TooLargeError, UnreadableError
from sheetscan.vision.arrays import Array
from sheetscan.vision.views import Pyramid

USUAL_SIDE = 1500
"""A picture is halved while its longer side stays above this."""
_CUT_OFF = "is cut off or damaged. Copy or send it again"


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


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Decoders fail on damaged files with every kind of exception; users get one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SheetscanError:
        raise
    except Image.DecompressionBombError:
        raise TooLargeError(
            f"{name} has more than {limits.PIXELS // 10**6} megapixels. Save it smaller."
        ) from None
    except MemoryError:
        raise TooLargeError(f"{name} needs more memory than is free. Save it smaller.") from None
    except UnidentifiedImageError:
        raise UnreadableError(
            f"{name} is not a picture, or its start is damaged. "
            "Use JPEG, HEIC, AVIF, WebP, PNG, BMP, TIFF or PDF."
        ) from None
    except Exception as error:
        if "password" in str(error).lower():
            raise UnreadableError(f"{name} is password-protected. Save an open copy.") from None
        raise UnreadableError(f"{name} {_CUT_OFF}.") from error


def check_page_count(count: int, name: str) -> None:
    if count > limits.PAGES:
        raise TooLargeError(f"{name} has more than {limits.PAGES} pages. Split it.")


def halvings(longer_side: int, side: int) -> int:
    return max(0, (longer_side // side).bit_length() - 1)


def halved(picture: Array, side: int) -> Array:
    height, width = picture.shape[:2]
    factor = 2 ** halvings(max(height, width), side)
    size = max(1, width // factor), max(1, height // factor)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if factor > 1 else picture
