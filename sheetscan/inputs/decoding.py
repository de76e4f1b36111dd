"""What the decoders share: one kind of error for every damaged file."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, UnidentifiedImageError

from sheetscan.errors import SheetscanError, TooLargeError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page

_CUT_OFF = "is cut off or damaged. Copy or send it again"


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Decoders fail on damaged files with every kind of exception; users get one."""
    try:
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


def failed_page(number: int, count: int, error: SheetscanError) -> Page:
    """It fails only when it is decoded, so that the pages after it are still read."""

    def decode(_: int) -> Array:
        raise error

    return Page(number, count, (1, 1), decode)
