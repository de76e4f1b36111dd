"""The pages of a picture file, upright."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

import numpy as np
from PIL import Image

from sheetscan.errors import TooLargeError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.inputs.decoding import check_page_count, decoding
from sheetscan.inputs.jpeg import count_scans, decode_jpeg, open_jpeg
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


def picture_pages(
    file: BinaryIO, name: str, first: int, start: bytes, raw_exif: Image.Exif | None = None
) -> Iterator[Page]:
    """`raw_exif` is that of the raw file whose preview this is."""

    def decode(frame: int | None, orientation: Any, side: int) -> Array:
        with decoding(name):
            image = open_picture(file, start)
            if frame is not None:
                image.seek(frame)
            return upright(halved(_pixels(image, file, side), side), orientation)

    with decoding(name):
        header = open_picture(file, start)
        frames = _tiff_pages(header, name) if header.format == "TIFF" else [None]
    for number, frame in enumerate(frames[first - 1 :], first):
        with decoding(name):
            if frame is not None:
                header.seek(frame)
            _check_pixels(header, name)
            _check_scans(header, file, name)
            orientation = raw_exif.get(_ORIENTATION_TAG) if raw_exif else None
            orientation = orientation or _orientation(header, file)
        size = header.size[::-1] if orientation in (5, 6, 7, 8) else header.size
        is_jpeg = header.format == "JPEG"
        yield Page(number, len(frames), size, partial(decode, frame, orientation), is_jpeg)


def open_picture(file: BinaryIO, start: bytes) -> Image.Image:
    """Read the header alone. Pillow's own pixel limit would refuse a 200 MP phone photo."""
    file.seek(0)
    if start.startswith(b"\xff\xd8\xff"):
        return open_jpeg(file)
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
    from_phone = image.format in ("JPEG", "HEIF") and not image.info.get("progressive")
    most = limits.PHOTO_PIXELS if from_phone else limits.PIXELS
    if image.width * image.height > most:
        raise TooLargeError(
            f"{name} has {image.width} x {image.height} pixels; the limit for its format is "
            f"{most // 10**6} megapixels. Save it smaller."
        )


def _check_scans(image: Image.Image, file: BinaryIO, name: str) -> None:
    if image.format == "JPEG" and image.info.get("progressive"):
        file.seek(0)
        if count_scans(file.read()) > limits.JPEG_SCANS:
            raise TooLargeError(
                f"{name} is stored in more than {limits.JPEG_SCANS} passes. Save it again."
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


def _pixels(image: Image.Image, file: BinaryIO, side: int) -> Array:
    file.seek(0)
    if image.format == "JPEG":
        return decode_jpeg(file.read(), image.size, image.mode == "CMYK", side)
    if image.format == "HEIF" and image.mode == "RGB":
        from pi_heif import open_heif

        return np.asarray(open_heif(file))  # without Pillow's copy, which doubles the memory
    return to_rgb(image, side)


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


def pillow_page(image: Image.Image, name: str) -> Page:
    """The frame that a caller's image stands at, turned as its EXIF data says."""
    with decoding(name):
        image.load()
        orientation = image.getexif().get(_ORIENTATION_TAG)
    if not image.width or not image.height:
        raise UnreadableError(f"{name} has no pixels.")

    def decode(side: int) -> Array:
        with decoding(name):
            return upright(to_rgb(image, side), orientation)

    return Page(1, 1, image.size[::-1] if orientation in (5, 6, 7, 8) else image.size, decode)
