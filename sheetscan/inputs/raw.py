"""A camera's raw file is read by the JPEG that the camera put inside it as a preview."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import PurePath
from typing import BinaryIO

from PIL import Image
from tifffile import PHOTOMETRIC, TiffFile, TiffPage

from sheetscan.errors import UnreadableError
from sheetscan.inputs.formats import RAW_EXTENSIONS, extension_for
from sheetscan.inputs.jpeg import open_jpeg

_SENSOR = (PHOTOMETRIC.CFA, PHOTOMETRIC.LINEAR_RAW)
_PICTURE = (PHOTOMETRIC.MINISWHITE, PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.RGB, PHOTOMETRIC.YCBCR)
_PICTURE_ROLES = (0, 1, 0x10001)
"""Values of NewSubfileType: the main picture and its previews. Others are masks and depth maps."""
_DNG_VERSION_TAG, _CANON = 50706, b"CR\x02"
_JPEG_START = re.compile(rb"\xff\xd8\xff[\xc0\xc2\xc4\xdb\xe0-\xef]")
_LOSSLESS = re.compile(rb"\xff\xc3\x00[\x0b\x0e\x11\x14]")
"""The sensor's own data is often stored as this kind of JPEG."""
_HEADER_BYTES = 200_000
_MOST_DIRECTORIES, _MOST_JPEGS = 32, 2000
_SMALLEST_SIDE = 640


def preview_of(file: BinaryIO, name: str, start: bytes) -> tuple[bytes, Image.Exif] | None:
    """With the raw file's EXIF data. None for any other file, whatever it is named."""
    named, kind = PurePath(name).suffix.lower() in RAW_EXTENSIONS, extension_for(start)
    if kind != ".tif" and (kind or not named):
        return None
    directories = _directories(file)
    is_raw = start[8:11] == _CANON or any(
        each.photometric in _SENSOR or _DNG_VERSION_TAG in each.tags for each in directories
    )
    is_tiff = bool(kind) and any(each.size and not each.is_reduced for each in directories)
    if not is_raw and (is_tiff or not named):
        return None
    file.seek(0)
    data, exif = file.read(), Image.Exif()
    others = {at for each in directories if not _is_preview(each) for at in each.dataoffsets}
    best = max((jpeg for jpeg in _jpegs(data) if jpeg[-1] not in others), default=None)
    if best is None:
        raise UnreadableError(
            f"{name} is a raw file without a usable preview. Export it as a JPEG."
        )
    with suppress(Exception):  # not every raw file is built like a TIFF
        exif.load(data[:_HEADER_BYTES])
    return data[best[-1] :], exif


def _directories(file: BinaryIO) -> list[TiffPage]:
    found: list[TiffPage] = []
    file.seek(0)
    with suppress(Exception), TiffFile(file, name="raw") as tiff:  # nor is every one a valid TIFF
        found += (page.aspage() for page in islice(tiff.pages, _MOST_DIRECTORIES))
        for page in found[:]:
            found += (each.aspage() for each in islice(page.pages or (), _MOST_DIRECTORIES))
    return found


def _is_preview(directory: TiffPage) -> bool:
    """In one piece: a JPEG among several strips or tiles shows only a part."""
    is_picture = directory.photometric in _PICTURE and directory.subfiletype in _PICTURE_ROLES
    return is_picture and len(directory.dataoffsets) == 1


def _jpegs(data: bytes) -> Iterator[tuple[bool, int, int]]:
    """Whether each has colour, as no mask does, its longer side, and where it starts.

    They are searched for, since each maker has a place of its own for the preview.
    """
    for found in islice(_JPEG_START.finditer(data), _MOST_JPEGS):
        header = data[found.start() : found.start() + _HEADER_BYTES]
        with suppress(Exception):  # these bytes may be there by chance
            image = open_jpeg(io.BytesIO(header))
            if max(image.size) >= _SMALLEST_SIDE and not _LOSSLESS.search(header, 0, 500):
                yield image.mode != "L", max(image.size), found.start()
