"""One way in for files, bytes, images and arrays: each becomes a series of pages."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, BinaryIO, TypeAlias, TypeGuard, cast

import numpy as np

from sheetscan.errors import TooLargeError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.inputs.files import open_file
from sheetscan.inputs.formats import is_photo, unsupported
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page, halved

if TYPE_CHECKING:
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | IO[bytes] | Array | Image"


def open_pages(source: Source, name: str | None = None, first: int = 1) -> Iterator[Page]:
    """The pages from number `first` on. `name` is what errors call the source."""
    name = name or name_of(source)
    if isinstance(source, np.ndarray):
        yield _array_page(source)
    elif isinstance(source, str | os.PathLike):
        with open_file(Path(source), name) as file:
            yield from _pages(file, name, first)
    elif is_pillow_image(source):
        from sheetscan.inputs.images import pillow_page

        yield pillow_page(source, name)
    else:
        yield from _pages(io.BytesIO(bytes_of(source, name)), name, first)


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    name = getattr(source, "name", None) or getattr(source, "filename", None)
    return name if name and isinstance(name, str) else "The data"


def is_pillow_image(source: object) -> TypeGuard["Image"]:
    """Without importing Pillow: whoever has such an image has done so."""
    pillow = sys.modules.get("PIL.Image")
    return pillow is not None and isinstance(source, pillow.Image)


def bytes_of(source: object, name: str) -> bytes:
    """Of bytes, or of an open file: whole if it can seek, and else from where it stands."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, io.TextIOBase):
        raise UnreadableError(f'{name} is open as text. Open it with "rb".')
    if not hasattr(source, "read"):
        raise UnreadableError(
            "Give a path, bytes, an open file, a PIL image or an RGB array, "
            f"not {type(source).__name__}."
        )
    file, content = cast(IO[bytes], source), io.BytesIO()
    try:
        with suppress(AttributeError, OSError):
            file.seek(0)
        while content.tell() <= limits.FILE_BYTES and (chunk := file.read(1 << 20)):
            content.write(chunk)
    except (OSError, ValueError, TypeError) as error:
        raise UnreadableError(f"{name} cannot be read: {error}") from error
    return content.getvalue()


def _array_page(array: Array) -> Page:
    if array.ndim == 2:
        array = np.dstack([array] * 3)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4) or not array.size:
        raise UnreadableError(
            f"An array must be uint8 RGB of shape (height, width, 3), "
            f"not {array.dtype} of shape {array.shape}."
        )
    if array.shape[2] == 4:  # on white
        array = (255 - (255 - array[..., :3]) * (array[..., 3:] / 255)).round().astype(np.uint8)
    picture = np.ascontiguousarray(array)
    return Page(1, 1, (array.shape[1], array.shape[0]), partial(halved, picture))


def _pages(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    # Imported here, so that scanning an array loads no decoder.
    from sheetscan.inputs.decoding import decoding

    with decoding(name):
        start, length = file.read(1024), file.seek(0, os.SEEK_END)
    if not length:
        raise UnreadableError(f"{name} is empty. Copy or send it again.")
    if length > limits.FILE_BYTES:
        raise TooLargeError(f"{name} is over {limits.FILE_BYTES // 10**6} MB. Split or shrink it.")
    if reason := unsupported(start):
        raise UnreadableError(f"{name} {reason}.")
    if is_photo(start):
        yield from decoded_here(file, name, first)
    else:
        from sheetscan.inputs.documents import document_pages

        yield from document_pages(file, name, first)


def decoded_here(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    """In this process, with no limit on time or memory."""
    from sheetscan.inputs.decoding import decoding
    from sheetscan.inputs.images import picture_pages

    file.seek(0)
    start, raw_exif = file.read(1024), None
    file.seek(0)
    if not is_photo(start):
        from sheetscan.inputs.pdf import pdf_pages
        from sheetscan.inputs.raw import preview_of

        if b"%PDF-" in start:
            yield from pdf_pages(file, name, first)
            return
        with decoding(name):
            if preview := preview_of(file, name, start):
                file, start, raw_exif = io.BytesIO(preview[0]), preview[0][:64], preview[1]
    yield from picture_pages(file, name, first, start, raw_exif)
