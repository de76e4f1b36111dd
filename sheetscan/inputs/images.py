"""The pages of a picture file, upright."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

import numpy as np
import simplejpeg
from PIL import Image

from sheetscan.errors import TooLargeError
from sheetscan.inputs import limits
from sheetscan.inputs.decoding import check_page_count, decoding
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page, halved, halvings
from sheetscan.vision.platform.imaging import upright

_FORMATS = (
    "JPEG",
    "PNG",
    "WEBP",
    "TIFF",
    "BMP",
    "GIF",
    "AVIF",
    "JPEG2000",
    "PPM",
    "PSD",
    "QOI",
    "PCX",
    "TGA",
)
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_ORIENTATION_TAG = 0x0112
_SUBFILE_TAG = 254


def picture_pages(file: BinaryIO, name: str, first: int, start: bytes) -> Iterator[Page]:
    def decode(frame: int | None, orientation: Any, side: int) -> Array:
        with decoding(name):
            image = _open_picture(file, start)
            if frame is not None:
                image.seek(frame)
            picture = _jpeg(image, file, side) if image.format == "JPEG" else to_rgb(image, side)
            return upright(halved(picture, side), orientation)

    with decoding(name):
        header = _open_picture(file, start)
        frames = _tiff_pages(header, name) if header.format == "TIFF" else [None]
    for number, frame in enumerate(frames[first - 1 :], first):
        with decoding(name):
            if frame is not None:
                header.seek(frame)
            _check_pixels(header, name)
            orientation = _orientation(header, file)
        size = header.size[::-1] if orientation in (5, 6, 7, 8) else header.size
        yield Page(number, len(frames), size, partial(decode, frame, orientation))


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


def _tiff_pages(image: Image.Image, name: str) -> list[int | None]:
    pages: list[int | None] = []
    for frame in range(limits.PAGES + 1):
        try:
            image.seek(frame)
        except EOFError:
            return pages or [0]
        if not image.getexif().get(_SUBFILE_TAG, 0) & 1:  # that bit marks a thumbnail
            pages.append(frame)
    check_page_count(limits.PAGES + 1, name)
    return pages


def _check_pixels(image: Image.Image, name: str) -> None:
    scalable = image.format == "JPEG" and not image.info.get("progressive")
    most = limits.JPEG_PIXELS if scalable else limits.PIXELS
    if image.width * image.height > most:
        raise TooLargeError(
            f"{name} has {image.width} x {image.height} pixels; the limit for its format is "
            f"{most // 10**6} megapixels. Save it smaller."
        )


def _orientation(image: Image.Image, file: BinaryIO) -> Any:
    if image.format in ("TIFF", "HEIF"):  # their decoders turn the picture themselves
        return None
    try:
        if image.format == "PNG" and b"eXIf" in _last_bytes(file):
            image.load()  # some programs put the EXIF data behind the pixels
        # Image.getexif directly, because PNG's own would always decode the picture first.
        return Image.Image.getexif(image).get(_ORIENTATION_TAG)
    except Exception:  # broken EXIF data is no reason to refuse a photo
        return None


def _last_bytes(file: BinaryIO) -> bytes:
    file.seek(max(0, file.seek(0, os.SEEK_END) - 100_000))
    return file.read()


def _jpeg(image: Image.Image, file: BinaryIO, side: int) -> Array:
    """Decode at reduced size, and refuse what a decoder would quietly fill in with grey."""
    factor = 2 ** min(3, halvings(max(image.size), side))
    width, height = max(1, image.width // factor), max(1, image.height // factor)
    file.seek(0)
    data = file.read()
    for ending in (b"", b"\xff\xd9"):  # some programs leave out only the end marker
        try:
            # Twice as fast as Pillow, and it reports data that runs out.
            picture: Array = simplejpeg.decode_jpeg(
                data + ending, fastupsample=True, min_height=height, min_width=width
            )
        except ValueError as error:
            complaint = str(error).lower()
        else:
            if image.mode != "CMYK":
                return picture
            complaint = ""
        if "end of jpeg file" not in complaint or not any(data[-16:]):
            break
    if "premature end" in complaint or "huffman" in complaint or "instead of rst" in complaint:
        raise EOFError(complaint)
    # Pillow knows CMYK, and passes over the stray bytes that some cameras write.
    image.draft(None, (width, height))
    picture = to_rgb(image)
    if (picture[-8:] == 128).all() and not (picture[:8] == 128).all():
        raise EOFError("the data ends before the picture does")
    return picture


def to_rgb(image: Image.Image, side: int | None = None) -> Array:
    """On white, and halved down towards `side` before the pixels are copied."""
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image, np.float32)
        image = Image.fromarray((deep * (255 / max(deep.max(), 1e-6))).clip(0).astype(np.uint8))
    elif image.has_transparency_data:
        image.load()
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    image = image if image.mode == "RGB" else image.convert("RGB")
    factor = 2 ** halvings(max(image.size), side) if side else 1
    return np.asarray(image.reduce(factor) if factor > 1 else image)
