"""When a photo was taken. A file's own times say only when it was copied."""

import io
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image

from sheetscan.inputs.file_names import time_in
from sheetscan.inputs.files import open_file
from sheetscan.inputs.formats import extension_for, is_photo
from sheetscan.inputs.images import open_picture

_HEADER_BYTES = 200_000


def photo_time(path: Path, content: bytes | None = None) -> str | None:
    """As "2026-03-12 20:10:00", by the camera's clock. `content` is for a file not yet saved.

    Chat apps remove the camera's note, but most put the time of sending into the name.
    """
    time = time_in(path.stem)
    # A file without a legible time is no error here.
    with suppress(Exception), io.BytesIO(content) if content else open_file(path) as file:
        noted = _exif(file).get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal]
        time = datetime.strptime(noted[:19], "%Y:%m:%d %H:%M:%S")
    return str(time) if time else None


def _exif(file: BinaryIO) -> Image.Exif:
    """From the header alone, since nothing here limits the cost of decoding."""
    start, exif = file.read(_HEADER_BYTES), Image.Exif()
    if is_photo(start):
        return Image.Image.getexif(open_picture(file, start))
    if extension_for(start) == ".tif":
        exif.load(start)
    return exif
