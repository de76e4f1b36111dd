"""A learned template drawn over its blank, to check it by."""

import numpy as np
from PIL import Image, ImageDraw

from sheetscan.report.lettering import tag
from sheetscan.vision.arrays import Array, quad_to_quad
from sheetscan.vision.page import Page
from sheetscan.vision.template.model import Template

_SCALE = 84
_MARGIN = 0.6


def draw_preview(page: Page, template: Template, frame: Array) -> Array:
    """`frame` is where the template's own lies, in full-size pixels."""
    rects = template.boxes | template.totals
    middles, sizes = np.hsplit(np.array(list(rects.values())), 2)
    origin = (middles - sizes / 2).min(0) - _MARGIN
    width, height = (((middles + sizes / 2).max(0) + _MARGIN - origin) * _SCALE).astype(int)
    pyramid = page.pyramid
    decoded = frame * (pyramid.width, pyramid.height) / page.size
    to_picture = quad_to_quad((template.frame - origin) * _SCALE, decoded)
    image = Image.fromarray(pyramid.view(to_picture, (width, height), 1))
    draw = ImageDraw.Draw(image)
    for name, middle, size in zip(rects, (middles - origin) * _SCALE, sizes * _SCALE, strict=True):
        colour = "#00695c" if name in template.totals else "#8a008a"
        draw.rectangle((*(middle - size / 2), *(middle + size / 2)), None, colour, 2)
        text = name.replace("penalty-", "P").rpartition("-")[2]
        tag(draw, (middle[0], middle[1] + size[1] / 2), text, colour, 14)
    return np.asarray(image)
