"""One way in for files, bytes and arrays: each becomes a series of pages."""

import io
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from sheetscan.errors import TooLargeError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.inputs.files import open_file
from sheetscan.inputs.formats import ZIP_START
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page, halved

Source = str | os.PathLike[str] | bytes | Array


def open_pages(source: Source, name: str | None = None, first: int = 1) -> Iterator[Page]:
    """The pages from number `first` on. `name` is what errors call the source."""
    if isinstance(source, np.ndarray):
        yield _array_page(source)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from _pages(io.BytesIO(source), name or "The data", first)
    elif isinstance(source, str | os.PathLike):
        name = name or os.fspath(source)
        with open_file(Path(source), name) as file:
            yield from _pages(file, name, first)
    else:
        raise UnreadableError(f"Give a path, bytes or an RGB array, not {type(source).__name__}.")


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
    from sheetscan.inputs.images import picture_pages

    with decoding(name):
        start, length = file.read(1024), file.seek(0, os.SEEK_END)
    if not length:
        raise UnreadableError(f"{name} is empty. Copy or send it again.")
    if length > limits.FILE_BYTES:
        raise TooLargeError(f"{name} is over {limits.FILE_BYTES // 10**6} MB. Split or shrink it.")
    if start.startswith(ZIP_START):
        raise UnreadableError(
            f"{name} is a ZIP file or an office document. Take the pictures out of it."
        )
    file.seek(0)
    if b"%PDF-" in start and not start.startswith((b"\xff\xd8", b"\x89PNG")):
        from sheetscan.inputs.pdf import pdf_pages

        yield from pdf_pages(file, name, first)
    else:
        yield from picture_pages(file, name, first, start)
