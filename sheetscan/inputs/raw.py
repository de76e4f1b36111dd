"""A camera's raw file is read by the JPEG that the camera put inside it as a preview."""

import io
import re
from contextlib import suppress
from itertools import islice
from pathlib import PurePath

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from sheetscan.errors import UnreadableError
from sheetscan.inputs.formats import RAW_EXTENSIONS, extension_for

_DNG_VERSION_TAG = re.compile(rb"\x12\xc6\x01\x00\x04\x00|\xc6\x12\x00\x01\x00\x00\x00\x04")
_JPEG_START = re.compile(rb"\xff\xd8\xff[\xc0\xc2\xc4\xdb\xe0-\xef]")
_LOSSLESS = re.compile(rb"\xff\xc3\x00[\x0b\x0e\x11\x14]")
"""The sensor's own data is often stored as this kind of JPEG."""
_HEADER_BYTES = 200_000
_MOST_JPEGS = 2000
_SMALLEST_SIDE = 640


def is_raw(name: str, start: bytes) -> bool:
    extension = extension_for(start)
    named = PurePath(name).suffix.lower() in RAW_EXTENSIONS
    return extension in ("", ".tif") and (
        named or bool(extension and _DNG_VERSION_TAG.search(start))
    )


def preview_of(data: bytes, name: str) -> tuple[bytes, Image.Exif] | None:
    """The largest, with the raw file's EXIF data. None for an ordinary TIFF with a raw name."""
    sides = {}
    for found in islice(_JPEG_START.finditer(data), _MOST_JPEGS):
        header = data[found.start() : found.start() + _HEADER_BYTES]
        with suppress(Exception):  # these bytes may be there by chance
            if not _LOSSLESS.search(header, 0, 500):
                sides[found.start()] = max(JpegImageFile(io.BytesIO(header)).size)
    exif = Image.Exif()
    with suppress(Exception):  # not every raw file is built like a TIFF
        exif.load(data[:_HEADER_BYTES])
    if max(sides.values(), default=0) >= _SMALLEST_SIDE:
        return data[max(sides, key=lambda start: sides[start]) :], exif
    if extension_for(data) and not _DNG_VERSION_TAG.search(data, 0, _HEADER_BYTES):
        return None
    raise UnreadableError(f"{name} is a raw file without a usable preview. Export it as a JPEG.")
