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
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.ledger.papers import Reading
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.rulings import sheet_of
from sheetscan.vision.arrays import UNIT_SQUARE, quad_to_quad
from sheetscan.vision.page import Page
from sheetscan.vision.platform.imaging import jpeg

_PHOTO_SIDE = 1600
_NAME_SIZE = (480, 120)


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


def straightened(log: Log, result: Result) -> Straightened | None:
    """With each box under the id that it has now. None for a sheet without a photo."""
    if not result.files:
        return None
    read, rules = log.whole_sheet(result.shown), result.sheet.rules
    with _page(log.folder / result.files[0], result.page) as page:
        if page is None or not read.outlines:
            return None
        flat = straighten(page, read)
    places = read.rules.same_places(rules) if read.variant != rules.key else {}
    return replace(flat, outlines={places.get(b, b): quad for b, quad in flat.outlines.items()})


def name_jpeg(log: Log, result: Result) -> bytes | None:
    """What is written on the sheet, upright. None where no word was found."""
    corners = np.array(sheet_of(result.shown).name_corners or ())
    if not (result.files and len(corners)):
        return None
    width, height = np.hypot(*(corners[[1, 3]] - corners[0]).T)
    step = (height + 1) * 2 / _NAME_SIZE[1]
    step = max(step, (width + height) / _NAME_SIZE[0])
    flat = (UNIT_SQUARE - 0.5) * (width, height) / step + np.divide(_NAME_SIZE, 2)
    with _page(log.folder / result.files[0], result.page) as page:
        if page is None:
            return None
        zoom = page.pyramid.width / page.size[0]
        view = page.pyramid.view(quad_to_quad(flat, corners * zoom), _NAME_SIZE, step * zoom)
    return jpeg(view, 85)


def overlay_jpeg(log: Log, result: Result, title: str) -> bytes | None:
    flat = straightened(log, result)
    title += f" (adjusted by {result.adjustment:+})" * bool(result.adjustment)
    return marked_as_own(jpeg(draw_overlay(flat, result.sheet, title), 70)) if flat else None


def case_file(log: Log, result: Result) -> tuple[str, bytes]:
    """The name and content of a case: the sheet's picture, with its marks as they were decided."""
    flat = straightened(log, result) if result.has_marks else None
    if flat is None:
        raise UsageError(f"A case needs a photo and its marks, and sheet #{result.id} lacks one.")
    picture = jpeg(flat.picture, 90)
    return case_name(picture), make_case(picture, result.sheet)


def reading_jpeg(log: Log, files: Sequence[str], reading: Reading) -> bytes | None:
    """One of a paper's photos, with the paper framed. `files` are its copies."""
    frames = [sheet_of(reading).corners]
    return photo_jpeg(log.folder / files[0], reading.act.page, frames) if files else None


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
