"""Pictures of stored sheets. They are made from the photos when asked for, and never stored."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from sheetscan.errors import SheetscanError, UsageError
from sheetscan.inputs.formats import marked_as_own
from sheetscan.inputs.load import open_pages
from sheetscan.report.case import case_name, make_case
from sheetscan.report.overlay import draw_overlay
from sheetscan.report.straighten import Straightened, straighten
from sheetscan.rules.sheet import Quad
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.rulings import applied
from sheetscan.tournament.service import Service
from sheetscan.vision.page import Page
from sheetscan.vision.platform.imaging import jpeg

_PHOTO_SIDE = 1600


@contextmanager
def _page(file: Path, number: int) -> Iterator[Page | None]:
    """None if the photo cannot be opened now."""
    with closing(open_pages(file, first=number)) as pages:  # type: ignore[type-var]
        try:
            page = next(pages, None)
            page and page.pyramid  # noqa: B018 - decoding is what can fail
        except SheetscanError:
            page = None
        yield page


def straightened(service: Service, entry: Entry) -> Straightened | None:
    """With each box under the id that it has now. None for a sheet without a photo."""
    if not entry.files:
        return None
    read = replace(entry.ruled.read, outlines=service.store.outlines(entry.id))
    with _page(service.folder / entry.files[0], entry.page) as page:
        if page is None or not read.outlines:
            return None
        flat = straighten(page, read)
    sheet = replace(read, outlines={b: tuple(map(tuple, q)) for b, q in flat.outlines.items()})
    for decision in entry.decisions:
        sheet = applied(sheet, decision)
    return replace(flat, outlines={box: np.array(quad) for box, quad in sheet.outlines.items()})


def overlay_jpeg(service: Service, entry: Entry) -> bytes | None:
    flat = straightened(service, entry)
    return marked_as_own(jpeg(draw_overlay(flat, entry.sheet, entry.title), 70)) if flat else None


def case_file(service: Service, entry: Entry) -> tuple[str, bytes]:
    """The name and content of a case: the sheet's picture, with its marks as they were decided."""
    flat = straightened(service, entry) if entry.has_marks else None
    if flat is None:
        raise UsageError(f"A case needs a photo and its marks, and sheet #{entry.id} lacks one.")
    picture = jpeg(flat.picture, 90)
    return case_name(picture), make_case(picture, entry.sheet)


def photo_jpeg(file: Path, number: int, framed: Sequence[Quad] = ()) -> bytes | None:
    """A whole photo or page, at a screen's size, with a frame around some things in it."""
    with _page(file, number) as page:
        if page is None:
            return None
        image = Image.fromarray(page.decode(_PHOTO_SIDE))
    image.thumbnail((_PHOTO_SIDE, _PHOTO_SIDE))
    scale, draw = image.width / page.size[0], ImageDraw.Draw(image)
    for corners in filter(None, framed):
        line = [(x * scale, y * scale) for x, y in (*corners, *corners[:2])]
        draw.line(line, "white", 10, joint="curve")
        draw.line(line, "#c400c4", 5, joint="curve")
    return jpeg(np.asarray(image), 78)
