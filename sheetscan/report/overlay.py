"""The straightened sheet with what was read drawn on it. Signs repeat what colours say."""

import textwrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sheetscan.report.straighten import Straightened
from sheetscan.report.words import STATUS_WORDS, finding_label, illegal_boxes, variant_title
from sheetscan.rules.sheet import Sheet
from sheetscan.vision.arrays import Array

_MARKED, _DOUBTFUL, _ILLEGAL, _INK = "#00695c", "#c400c4", "#d50000", "#1c1c22"
_STATUS_COLOURS = {"ok": _MARKED, "review": _DOUBTFUL, "illegal": _ILLEGAL}
_LINE = 26


def draw_overlay(flat: Straightened, sheet: Sheet) -> Array:
    height, width = flat.picture.shape[:2]
    caption = _caption(sheet, width)
    image = Image.new("RGB", (width, height + 56 + _LINE * len(caption)), "white")
    image.paste(Image.fromarray(flat.picture))
    draw, illegal, score = ImageDraw.Draw(image), illegal_boxes(sheet), sheet.score.to_dict()
    for box, outline in flat.outlines.items():
        if box in score:
            written = (sheet.written or {}).get(box)
            differs = written not in (None, score[box])
            text = f"{score[box]}" + (f" | written {written}" if written is not None else "")
            tag(
                draw,
                (outline[:, 0].mean(), outline[:, 1].max() + 14),
                text,
                _DOUBTFUL if differs else _INK,
                14,
            )
        elif box in sheet.doubtful:
            _frame(draw, outline, _DOUBTFUL, 7, "?")
        elif box in illegal:
            _frame(draw, outline, _ILLEGAL, 7, "!")
        elif box in sheet.marked:
            _frame(draw, outline, _MARKED, 3, "x")
    headline = f"{sheet.score.total} points   {STATUS_WORDS[sheet.status]}"
    draw.text(
        (16, height + 10), headline, _STATUS_COLOURS[sheet.status], ImageFont.load_default(30)
    )
    for number, line in enumerate(caption):
        draw.text((16, height + 50 + _LINE * number), line, _INK, ImageFont.load_default(19))
    return np.asarray(image)


def _caption(sheet: Sheet, width: int) -> list[str]:
    score = sheet.score.to_dict()
    parts = ", ".join(f"{name} {score[name]}" for name in sheet.rules.score_parts)
    paragraphs = [f"{variant_title(sheet)}: {parts}.   x marked   ? doubtful   ! breaks a rule"]
    paragraphs += [f"{finding_label(sheet, f)}: {f.message}" for f in sheet.findings]
    return [line for text in paragraphs for line in textwrap.wrap(text, int(width / 9.3))]


def _frame(draw: ImageDraw.ImageDraw, outline: Array, colour: str, weight: int, sign: str) -> None:
    (left, top), (right, bottom) = outline.min(0), outline.max(0)
    draw.rounded_rectangle(
        (left - 2, top - 2, right + 2, bottom + 2), 10, None, "white", weight + 4
    )
    draw.rounded_rectangle((left, top, right, bottom), 8, None, colour, weight)
    tag(draw, (right - 8, top + 4), sign, colour, 11 + 2 * weight)


def tag(
    draw: ImageDraw.ImageDraw, middle: tuple[float, float], text: str, colour: str, size: int
) -> None:
    font = ImageFont.load_default(size)
    half_width, half_height = max(font.getlength(text) / 2 + 5, size * 0.6), size * 0.6
    x, y = middle
    bounds = x - half_width, y - half_height, x + half_width, y + half_height
    draw.rounded_rectangle(bounds, half_height, colour, "white")
    draw.text(middle, text, "white", font, anchor="mm")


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
