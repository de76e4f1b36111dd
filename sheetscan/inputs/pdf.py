"""The pages of a PDF, as a viewer shows them: all layers, annotations and form fields.

PDFium is not thread-safe, so this runs only in a worker.
"""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import BinaryIO

import numpy as np
import pypdfium2

from sheetscan.errors import SheetscanError, TooLargeError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.inputs.decoding import check_page_count, decoding, failed_page
from sheetscan.inputs.pdf_annotations import add_appearances
from sheetscan.inputs.pdf_damage import is_damaged
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page

_PDF_PIXELS_PER_POINT = 200 / 72


def pdf_pages(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    with decoding(name):
        document = pypdfium2.PdfDocument(file)
        count = len(document)
    try:
        check_page_count(count, name)
        for number in range(first, count + 1):
            title = f"Page {number} of {name}"
            try:
                size = _size(document, number - 1, title)
            except SheetscanError as error:
                yield failed_page(number, count, error)
            else:
                yield Page(number, count, size, partial(_render, file, number - 1, title, size))
    finally:
        document.close()


def _size(document: pypdfium2.PdfDocument, index: int, title: str) -> tuple[int, int]:
    with decoding(title):
        points = document.get_page_size(index)
    if max(points) > limits.PAGE_POINTS:
        raise TooLargeError(f"{title} is over 5 m long. Shrink it.")
    width, height = (max(1, round(side * _PDF_PIXELS_PER_POINT)) for side in points)
    return width, height


def _render(file: BinaryIO, index: int, title: str, size: tuple[int, int], side: int) -> Array:
    scale = _PDF_PIXELS_PER_POINT * min(1, 2 * side / max(size))
    # A document of its own: PDFium keeps the data of every page that it has drawn.
    with decoding(title), closing(pypdfium2.PdfDocument(file)) as document:
        page = document[index]
        if is_damaged(page, index):
            raise UnreadableError(f"{title} is damaged, and cannot be shown whole. Scan it again.")
        add_appearances(page)
        document.init_forms()  # or what was filled in through form fields is not drawn
        if document.formenv:
            pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
            page.close()
            page = document[index]
        with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
            return np.array(bitmap.to_numpy()[..., :3])
