"""The icon for a home screen, which has to be a PNG: `shared/icon.svg`, with room around it."""

import io

from PIL import Image, ImageDraw

_COLOURS = ("#d5343a", "#f5c126", "#379e5c", "#27559e")
_UNIT, _MARGIN = 20, 12
"""A phone may cut away all that lies outside the middle four fifths."""


def icon(side: int) -> bytes:
    image = Image.new("RGB", ((32 + 2 * _MARGIN) * _UNIT,) * 2, "#f5f3ee")
    draw = ImageDraw.Draw(image)
    for n, colour in enumerate(_COLOURS):
        x, y = ((_MARGIN + 17 * step) * _UNIT for step in (n % 2, n // 2))
        draw.rounded_rectangle((x, y, x + 15 * _UNIT, y + 15 * _UNIT), 4 * _UNIT, colour)
        if n in (0, 3):
            for start, end in ((4, 11), (11, 4)):
                stroke = (x + start * _UNIT, y + 4 * _UNIT, x + end * _UNIT, y + 11 * _UNIT)
                draw.line(stroke, "white", round(2.4 * _UNIT))
    data = io.BytesIO()
    image.resize((side, side), Image.Resampling.LANCZOS).save(data, "PNG")
    return data.getvalue()
