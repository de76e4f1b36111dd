"""One way in for files, bytes and arrays: each becomes a series of pages."""

import io
import mmap
import os
import stat
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from sheetscan import limits
from sheetscan.errors import NotFoundError, SheetscanError, TooLargeError, UnreadableError
from sheetscan.vision.arrays import Array
from sheetscan.vision.views import Pyramid

Source = str | os.PathLike[str] | bytes | Array

USUAL_SIDE = 1500
"""A picture is halved while its longer side stays above this."""

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_PDF_PIXELS_PER_POINT = 200 / 72
_ORIENTATION_TAG = 0x0112
_SUBFILE_TAG = 254
_PDFIUM = threading.RLock()  # PDFium is not thread-safe, even across documents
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


def open_pages(source: Source, name: str | None = None, first: int = 1) -> Iterator[Page]:
    """The pages from number `first` on. `name` is what errors call the source."""
    if isinstance(source, np.ndarray):
        yield _array_page(source)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from _pages(io.BytesIO(source), name or "The data", first)
    elif isinstance(source, str | os.PathLike):
        name = name or os.fspath(source)
        with _open(Path(source), name) as file:
            yield from _pages(file, name, first)
    else:
        raise UnreadableError(f"Give a path, bytes or an RGB array, not {type(source).__name__}.")


def _open(path: Path, name: str) -> BinaryIO:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise UnreadableError(f"{name} is a folder. Name a picture in it.")
        if not path.is_file():
            raise UnreadableError(f"{name} is not an ordinary file. Save the picture first.")
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise NotFoundError(f"{name} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise UnreadableError(f"{name} cannot be opened: {error.strerror}.") from None


def _array_page(array: Array) -> Page:
    if array.ndim == 2:
        array = np.dstack([array] * 3)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4) or not array.size:
        raise UnreadableError(
            f"An array must be uint8 RGB of shape (height, width, 3), "
            f"not {array.dtype} of shape {array.shape}."
        )
    picture = _rgb(Image.fromarray(array)) if array.shape[2] == 4 else np.ascontiguousarray(array)
    return Page(1, 1, (array.shape[1], array.shape[0]), partial(_halved, picture))


@contextmanager
def _decoding(name: str) -> Iterator[None]:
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


def _pages(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    length = file.seek(0, os.SEEK_END)
    if not length:
        raise UnreadableError(f"{name} is empty. Copy or send it again.")
    if length > limits.FILE_BYTES:
        raise TooLargeError(f"{name} is over {limits.FILE_BYTES // 10**6} MB. Split or shrink it.")
    file.seek(0)
    start = file.read(1024)
    if b"%PDF-" in start and not start.startswith((b"\xff\xd8", b"\x89PNG")):
        yield from _pdf_pages(file, name, first)
    else:
        yield from _picture_pages(file, name, first, start)


def _check_page_count(count: int, name: str) -> None:
    if count > limits.PAGES:
        raise TooLargeError(f"{name} has more than {limits.PAGES} pages. Split it.")


def _pdf_pages(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    import pypdfium2

    with _PDFIUM, _decoding(name):
        document = pypdfium2.PdfDocument(file)
        count = len(document)

    def render(index: int, size: tuple[int, int], side: int) -> Array:
        scale = _PDF_PIXELS_PER_POINT * min(1, 2 * side / max(size))
        with _PDFIUM, _decoding(name), closing(document[index]) as page:
            bitmap = page.render(scale=scale, rev_byteorder=True)
            with closing(bitmap):
                return np.array(bitmap.to_numpy()[..., :3])

    try:
        _check_page_count(count, name)
        for index in range(first - 1, count):
            with _PDFIUM, _decoding(name):
                points = document.get_page_size(index)
            if max(points) > limits.PAGE_POINTS:
                raise TooLargeError(f"Page {index + 1} of {name} is over 5 m long. Shrink it.")
            width, height = (max(1, round(side * _PDF_PIXELS_PER_POINT)) for side in points)
            yield Page(index + 1, count, (width, height), partial(render, index, (width, height)))
    finally:
        with _PDFIUM:
            document.close()


def _open_picture(file: BinaryIO, start: bytes) -> Image.Image:
    """Read the header alone. Pillow's own pixel limit would refuse a 200 MP phone photo."""
    file.seek(0)
    if start.startswith(b"\xff\xd8\xff"):
        from PIL.JpegImagePlugin import JpegImageFile

        return JpegImageFile(file)
    if start[4:8] == b"ftyp" and start[8:12] in _HEIF_BRANDS and b"avif" not in start[:40]:
        from pi_heif import HeifImageFile

        heif: Image.Image = HeifImageFile(file)
        return heif
    return Image.open(file, formats=_FORMATS)


def _picture_pages(file: BinaryIO, name: str, first: int, start: bytes) -> Iterator[Page]:
    def decode(frame: int | None, orientation: Any, side: int) -> Array:
        with _decoding(name):
            image = _open_picture(file, start)
            if frame is not None:
                image.seek(frame)
            picture = _jpeg(image, file, side) if image.format == "JPEG" else _rgb(image)
            return _upright(_halved(picture, side), orientation)

    with _decoding(name):
        header = _open_picture(file, start)
        frames = _tiff_pages(header, name) if header.format == "TIFF" else [None]
    for number, frame in enumerate(frames[first - 1 :], first):
        with _decoding(name):
            if frame is not None:
                header.seek(frame)
            _check_pixels(header, name)
            orientation = _orientation(header)
        size = header.size[::-1] if orientation in (5, 6, 7, 8) else header.size
        yield Page(number, len(frames), size, partial(decode, frame, orientation))


def _tiff_pages(image: Image.Image, name: str) -> list[int | None]:
    pages: list[int | None] = []
    for frame in range(limits.PAGES + 1):
        try:
            image.seek(frame)
        except EOFError:
            return pages or [0]
        if not image.getexif().get(_SUBFILE_TAG, 0) & 1:  # that bit marks a thumbnail
            pages.append(frame)
    _check_page_count(limits.PAGES + 1, name)
    return pages


def _check_pixels(image: Image.Image, name: str) -> None:
    scalable = image.format == "JPEG" and not image.info.get("progressive")
    most = limits.JPEG_PIXELS if scalable else limits.PIXELS
    if image.width * image.height > most:
        raise TooLargeError(
            f"{name} has {image.width} x {image.height} pixels; the limit for its format is "
            f"{most // 10**6} megapixels. Save it smaller."
        )


def _orientation(image: Image.Image) -> Any:
    if image.format in ("TIFF", "HEIF"):  # their decoders turn the picture themselves
        return None
    try:
        # Image.getexif directly, because PNG's own decodes the whole picture first.
        return Image.Image.getexif(image).get(_ORIENTATION_TAG)
    except Exception:  # broken EXIF data is no reason to refuse a photo
        return None


def _upright(picture: Array, orientation: Any) -> Array:
    if orientation in (5, 6, 7, 8):
        picture = cv2.transpose(picture)
    for flip, orientations in ((1, (2, 6)), (-1, (3, 7)), (0, (4, 8))):
        if orientation in orientations:
            return cv2.flip(picture, flip)
    return picture


def _halvings(longer_side: int, side: int) -> int:
    return max(0, (longer_side // side).bit_length() - 1)


def _halved(picture: Array, side: int) -> Array:
    height, width = picture.shape[:2]
    factor = 2 ** _halvings(max(height, width), side)
    size = max(1, width // factor), max(1, height // factor)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if factor > 1 else picture


def _jpeg(image: Image.Image, file: BinaryIO, side: int) -> Array:
    """Decode at reduced size, and refuse what a decoder would quietly fill in with grey."""
    scan_start = file.tell()
    data: bytes | mmap.mmap
    if isinstance(file, io.BytesIO):
        data = file.getvalue()
    else:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    if data.rfind(b"\xff\xd9", scan_start) < 0 and not any(data[-64:]):
        raise EOFError("the rest of the file is zeros")
    factor = 2 ** min(3, _halvings(max(image.size), side))
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    picture = _rgb(image)
    last_rows = picture[-8:]
    if (last_rows == 128).all() and not (picture[:8] == 128).all():
        raise EOFError("the data ends before the picture does")
    return picture


def _rgb(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image, np.float32)
        image = Image.fromarray((deep * (255 / max(deep.max(), 1e-6))).clip(0).astype(np.uint8))
    elif image.has_transparency_data:
        image.load()
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
