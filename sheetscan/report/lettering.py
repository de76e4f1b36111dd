"""Writes text on a picture. Sizes are in pixels."""

from collections.abc import Iterator

import uharfbuzz as hb
from PIL import Image, ImageDraw

from sheetscan.report.fonts import CAP_HEIGHT
from sheetscan.report.typesetting import set_line
from sheetscan.report.words import printable


def text_width(text: str, size: float, bold: bool = False) -> float:
    return set_line(printable(text), bold).width * size


def write(
    draw: ImageDraw.ImageDraw,
    start: tuple[float, float],
    text: str,
    colour: str,
    size: float,
    bold: bool = False,
) -> None:
    """`start` is the left end, half way up a capital."""
    raster = hb.RasterDraw()
    for glyph in set_line(printable(text), bold).glyphs:
        scale = size / glyph.font.face.upem
        raster.transform = scale, 0, 0, scale, glyph.x * size, glyph.y * size
        raster.draw_glyph(glyph.font, glyph.id)
    ink = raster.render()
    if ink and ink.extents.width and ink.extents.height:
        left, bottom, width, height, stride = ink.extents
        mask = Image.frombytes("L", (width, height), ink.buffer, "raw", "L", stride, -1)
        baseline = round(start[1] + size * CAP_HEIGHT / 2)
        draw.bitmap((round(start[0]) + left, baseline - bottom - height), mask, colour)


def wrapped(text: str, size: float, room: float) -> Iterator[str]:
    line = ""
    for word in text.split(" "):
        if line and text_width(f"{line} {word}", size) > room:
            yield line
            line = word
        else:
            line = f"{line} {word}" if line else word
    yield line


def tag(
    draw: ImageDraw.ImageDraw, middle: tuple[float, float], text: str, colour: str, size: int
) -> None:
    """White text on a rounded patch."""
    (x, y), width = middle, text_width(text, size, bold=True)
    half_width, half_height = round(max(width / 2 + 5, size * 0.6)), round(size * 0.6)
    x, y = round(x), round(y)  # Pillow can fail on a radius that only just fits between fractions
    bounds = x - half_width, y - half_height, x + half_width, y + half_height
    draw.rounded_rectangle(bounds, half_height, colour, "white")
    write(draw, (x - width / 2, y), text, "white", size, bold=True)
