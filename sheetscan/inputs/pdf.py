"""The pages of a PDF."""

import threading
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import BinaryIO

import numpy as np
import pypdfium2

from sheetscan.errors import TooLargeError
from sheetscan.inputs import limits
from sheetscan.inputs.decoding import check_page_count, decoding
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page

_PDF_PIXELS_PER_POINT = 200 / 72
_PDFIUM = threading.RLock()  # PDFium is not thread-safe, even across documents


def pdf_pages(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    with _PDFIUM, decoding(name):
        document = pypdfium2.PdfDocument(file)
        count = len(document)

    def render(index: int, size: tuple[int, int], side: int) -> Array:
        scale = _PDF_PIXELS_PER_POINT * min(1, 2 * side / max(size))
        # A document of its own: PDFium keeps the data of every page that it has drawn.
        with _PDFIUM, decoding(name), closing(pypdfium2.PdfDocument(file)) as fresh:
            fresh.init_forms()  # or what was filled in through form fields is not drawn
            if fresh.formenv:
                pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(fresh.formenv, 0)
            with (
                closing(fresh[index]) as page,
                closing(page.render(scale=scale, rev_byteorder=True)) as bitmap,
            ):
                return np.array(bitmap.to_numpy()[..., :3])

    try:
        check_page_count(count, name)
        for index in range(first - 1, count):
            with _PDFIUM, decoding(name):
                points = document.get_page_size(index)
            if max(points) > limits.PAGE_POINTS:
                raise TooLargeError(f"Page {index + 1} of {name} is over 5 m long. Shrink it.")
            width, height = (max(1, round(side * _PDF_PIXELS_PER_POINT)) for side in points)
            yield Page(index + 1, count, (width, height), partial(render, index, (width, height)))
    finally:
        with _PDFIUM:
            document.close()
