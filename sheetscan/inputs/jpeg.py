"""Decodes a JPEG at reduced size, and refuses one of which a part is missing."""

import io
import re
import threading
from typing import BinaryIO

import numpy as np
import simplejpeg
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from sheetscan.vision.arrays import Array
from sheetscan.vision.page import halvings

_END, _START_OF_SCAN = b"\xff\xd9", 0xDA
_BETWEEN_SCANS = {0xC4, 0xDB, 0xDD, _START_OF_SCAN}
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_SCAN_HEADER = re.compile(rb"\xff\xda\x00(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
_MISSING = ("premature end", "huffman", "instead of rst")
_PADDING_KEPT = 8
"""Bytes. The picture's own data may end in the byte that it is padded with."""
_opening = threading.Lock()


def open_jpeg(file: BinaryIO) -> JpegImageFile:
    """Reads the header. Pillow's global limit would refuse a phone's 200 MP; ours follows."""
    with _opening:
        usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            return JpegImageFile(file)
        finally:
            Image.MAX_IMAGE_PIXELS = usual


def decode_jpeg(data: bytes, size: tuple[int, int], cmyk: bool, side: int) -> Array:
    """Raises EOFError where a decoder would quietly fill in with grey."""
    factor = 2 ** min(3, halvings(max(size), side))
    wanted = max(1, size[0] // factor), max(1, size[1] // factor)
    outcome = _strictly(data, wanted)
    if isinstance(outcome, str):
        data = _with_proper_end(data)
        outcome = _strictly(data, wanted)
    if not isinstance(outcome, str) and not cmyk:
        return outcome
    if isinstance(outcome, str) and any(words in outcome for words in _MISSING):
        raise EOFError(outcome)
    # Pillow knows CMYK, and passes over the stray bytes that some cameras write.
    image = open_jpeg(io.BytesIO(data))
    image.draft(None, wanted)
    picture = np.asarray(image.convert("RGB"))
    if (picture[-8:] == 128).all() and not (picture[:8] == 128).all():
        raise EOFError("the data ends before the picture does")
    return picture


def count_scans(data: bytes) -> int:
    return len(_SCAN_HEADER.findall(data))


def is_cut_off(data: bytes) -> bool:
    outcome = _strictly(_with_proper_end(data), (1, 1))
    return isinstance(outcome, str) and any(words in outcome for words in _MISSING)


def _strictly(data: bytes, size: tuple[int, int]) -> Array | str:
    """The picture, or the first complaint. Twice as fast as Pillow, which does not complain."""
    try:
        # Without `fastupsample`, these are the very pixels that a browser decodes.
        picture: Array = simplejpeg.decode_jpeg(data, min_width=size[0], min_height=size[1])
    except ValueError as error:
        return str(error).lower()
    return picture


def _with_proper_end(data: bytes) -> bytes:
    """Without the trailer or padding that some phones write in place of the end marker.

    Padding would decode as pixels, and so hide that the picture was cut off.
    """
    at, end = 2, None
    while marker := _MARKER.search(data, at):
        start, kind = marker.start(), marker[0][1]
        length = int.from_bytes(data[start + 2 : start + 4])
        if end is not None and marker[0] == _END and start == end:
            return data
        if end is not None and kind not in _BETWEEN_SCANS:
            break
        at = start + 2 + length
        if kind == _START_OF_SCAN:
            if length not in (8, 10, 12, 14):  # for one to four colours; else part of a trailer
                break
            following = _MARKER.search(data, at)
            at = end = following.start() if following else len(data)
    scans = data[:end]
    unpadded = len(scans.rstrip(scans[-1:]))
    return scans[: unpadded + _PADDING_KEPT] + _END
