"""The straightened sheet with what was read drawn on it. Signs repeat what colours say."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from sheetscan.report.lettering import tag, text_width, wrapped, write
from sheetscan.report.result import PageResult
from sheetscan.report.straighten import Straightened
from sheetscan.report.words import (
    STATUS_WORDS,
    finding_label,
    illegal_boxes,
    reading_lines,
    unread_lines,
    variant_title,
)
from sheetscan.rules.corrections import disputed_boxes
from sheetscan.rules.sheet import Sheet
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page

_MARKED, _DOUBTFUL, _ILLEGAL, _INK = "#00695c", "#c400c4", "#d50000", "#1c1c22"
_STATUS_COLOURS = {"ok": _MARKED, "review": _DOUBTFUL, "illegal": _ILLEGAL}
_MARGIN, _TEXT, _LINE, _HEADLINE = 16, 19, 26, 30
_NARROWEST = 700
_PAGE_SIDE = 1400
_USUAL_BOX = 60


def draw_overlay(flat: Straightened, sheet: Sheet, title: str = "") -> Array:
    """`title` says whose sheet it is."""
    image = Image.fromarray(flat.picture)
    draw, score = ImageDraw.Draw(image), sheet.score.to_dict()
    signs = _signs(sheet)
    framed = [(flat.outlines[box], *look) for box, look in signs.items() if box in flat.outlines]
    for outline, colour, _ in framed:
        _frame(draw, outline, colour)
    for outline, colour, sign in framed:  # after all frames, so that none covers a sign
        size = round((17 if colour == _MARKED else 22) * _relative_size(outline))
        tag(draw, (outline[:, 0].max() - size / 3, outline[:, 1].min() + 4), sign, colour, size)
    for field in score.keys() & flat.outlines.keys():
        outline, written = flat.outlines[field], (sheet.written or {}).get(field)
        text = f"{score[field]}" + f" | written {written}" * (written is not None)
        colour = _INK if written in (None, score[field]) else _DOUBTFUL
        tag(draw, (outline[:, 0].mean(), outline[:, 1].max() + 14), text, colour, 14)
    totals = [sheet.total_of(reading) for reading in sheet.readings] or [sheet.score.total]
    headline = f"{' or '.join(map(str, totals))} points   {STATUS_WORDS[sheet.status]}"
    caption = [title] * bool(title) + list(_caption(sheet, {sign for _, sign in signs.values()}))
    return _captioned(image, headline, _STATUS_COLOURS[sheet.status], caption)


def draw_page_overlay(page: Page, result: PageResult) -> Array:
    """The whole picture, with a frame around each sheet and each thing that was not read."""
    pyramid, zoom = page.pyramid, _PAGE_SIDE / max(page.size)
    size = max(1, round(page.size[0] * zoom)), max(1, round(page.size[1] * zoom))
    step = max(pyramid.width, pyramid.height) / _PAGE_SIDE
    image = Image.fromarray(pyramid.view(np.eye(2, 3) * step, size, step))
    draw = ImageDraw.Draw(image)
    framed = [
        (sheet.corners, f"Sheet {n}: {sheet.score.total}", _STATUS_COLOURS[sheet.status])
        for n, sheet in enumerate(result.sheets, 1)
    ]
    for corners, text, colour in [*framed, *((q, "NOT READ", _ILLEGAL) for q in result.unread)]:
        points = [(x * zoom, y * zoom) for x, y in corners]
        for paint, width in (("white", 11), (colour, 7)):
            draw.line([*points, *points[:2]], paint, width, "curve")
        x, y = np.mean(points, 0).clip(_HEADLINE, np.array(size) - _HEADLINE)
        tag(draw, (x, y), text, colour, _HEADLINE)
    headline = f"{len(result.sheets)} read, {len(result.unread)} not read"
    return _captioned(image, headline, _ILLEGAL if result.unread else _INK, unread_lines(result))


def _signs(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """The colour and sign of each box that has one. A disputed box has its readings' letters."""
    signs = dict.fromkeys(sheet.marked, (_MARKED, "x"))
    signs |= dict.fromkeys(illegal_boxes(sheet), (_ILLEGAL, "!"))
    signs |= dict.fromkeys(sheet.doubtful, (_DOUBTFUL, "?"))
    for box in sheet.rules.in_order(disputed_boxes(sheet)):
        letters = (chr(ord("A") + n) for n, each in enumerate(sheet.readings) if box in each.marked)
        signs[box] = _DOUBTFUL, "".join(letters)
    return signs


def _caption(sheet: Sheet, signs: set[str]) -> Iterator[str]:
    score = sheet.score.to_dict()
    parts = ", ".join(f"{name} {score[name]}" for name in sheet.rules.score_parts)
    yield f"{variant_title(sheet)}{', reading A' * bool(sheet.readings)}: {parts}."
    key = {"x": "marked", "?": "doubtful", "!": "breaks a rule"}
    key |= {letter: f"marked in reading {letter} only" for letter in "AB"}
    if signs:
        yield "     ".join(f"{sign} {meaning}" for sign, meaning in key.items() if sign in signs)
    yield from reading_lines(sheet)
    yield from (f"{finding_label(sheet, each)}: {each.message}" for each in sheet.findings)


def _captioned(picture: Image.Image, headline: str, colour: str, paragraphs: list[str]) -> Array:
    least = round(text_width(headline, _HEADLINE, bold=True)) + 2 * _MARGIN
    width, top = max(picture.width, _NARROWEST, least), picture.height
    lines = [line for text in paragraphs for line in wrapped(text, _TEXT, width - 2 * _MARGIN)]
    image = Image.new("RGB", (width, top + 2 * _HEADLINE + _LINE * len(lines)), "white")
    image.paste(picture)
    draw = ImageDraw.Draw(image)
    write(draw, (_MARGIN, top + _HEADLINE), headline, colour, _HEADLINE, bold=True)
    for number, line in enumerate(lines):
        write(draw, (_MARGIN, top + 2 * _HEADLINE + 4 + _LINE * number), line, _INK, _TEXT)
    return np.asarray(image)


def _relative_size(outline: Array) -> float:
    """Small boxes get finer frames and signs, which leave their marks in view."""
    return float(np.clip(np.ptp(outline, axis=0).min() / _USUAL_BOX, 0.65, 1))


def _frame(draw: ImageDraw.ImageDraw, outline: Array, colour: str) -> None:
    left, top, right, bottom = np.round([*outline.min(0), *outline.max(0)]).astype(int).tolist()
    weight = round((3 if colour == _MARKED else 6) * _relative_size(outline))
    radius = max(0, min(8, (min(right - left, bottom - top) - 4) // 2))
    halo = left - 2, top - 2, right + 2, bottom + 2
    draw.rounded_rectangle(halo, radius + 2, None, "white", weight + 4)
    draw.rounded_rectangle((left, top, right, bottom), radius, None, colour, weight)


def draw_crop(flat: Straightened, boxes: tuple[str, ...]) -> Array:
    """These boxes with their neighbours, enlarged, and framed clear of their marks."""
    outlines = [flat.outlines[box] for box in boxes if box in flat.outlines]
    image = Image.fromarray(flat.picture)
    if not outlines:
        return flat.picture
    for outline in outlines:
        bounds = *(outline.min(0) - 6), *(outline.max(0) + 6)
        ImageDraw.Draw(image).rounded_rectangle(bounds, 10, None, _DOUBTFUL, 3)
    corners = np.vstack(outlines)
    start, end = (
        np.maximum(corners.min(0) - (110, 60), 0),
        np.minimum(corners.max(0) + (110, 60), image.size),
    )
    crop = image.crop((*start, *np.maximum(end, start + 2)))
    zoom = min(2, 1000 / crop.width)
    return np.asarray(crop.resize((round(crop.width * zoom), round(crop.height * zoom))))
