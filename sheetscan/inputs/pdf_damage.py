"""Finds damage that PDFium passes over: it leaves out what it cannot decode, and says nothing."""

import io
import re
import zlib
from contextlib import closing

import pypdfium2

from sheetscan.inputs.jpeg import is_cut_off

_DEFLATED = re.compile(rb"/FlateDecode[^<>]*>>\s*stream\r?\n")
_CHUNK = 1 << 14


def is_damaged(page: pypdfium2.PdfPage, index: int) -> bool:
    if not pypdfium2.raw.FPDFPage_CountObjects(page):
        return _has_lost_its_content(page.pdf, index)
    return any(map(_is_damaged_picture, page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])))


def _is_damaged_picture(picture: pypdfium2.PdfImage) -> bool:
    facts, filters = picture.get_metadata(), picture.get_filters()
    if not facts.bits_per_pixel:  # known only once its decoder has started
        return bool(facts.width and facts.height)
    if filters[-1:] == ["DCTDecode"]:
        return is_cut_off(bytes(picture.get_data(decode_simple=True)))
    if filters == ["FlateDecode"]:
        length = facts.width * facts.height * min(facts.bits_per_pixel, 24) // 8
        return _breaks_off(bytes(picture.get_data()), length)
    return False


def _has_lost_its_content(document: pypdfium2.PdfDocument, index: int) -> bool:
    """PDFium gives a page's streams only by saving it."""
    saved = io.BytesIO()
    with closing(pypdfium2.PdfDocument.new()) as single:
        single.import_pages(document, [index])
        single.save(saved)
    streams = _DEFLATED.split(saved.getvalue())[1:]
    return any(_breaks_off(stream.partition(b"\r\nendstream")[0]) for stream in streams)


def _breaks_off(deflated: bytes, enough: float = float("inf")) -> bool:
    """`enough` bytes need no proper end, which some programs do not write."""
    stream, length = zlib.decompressobj(), 0
    try:
        for at in range(0, len(deflated), _CHUNK):
            length += len(stream.decompress(deflated[at : at + _CHUNK]))
    except zlib.error as error:
        if "data check" in str(error):  # nor do all write the right checksum
            return False
    return bool(deflated) and not stream.eof and length < enough
