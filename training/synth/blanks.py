"""Blanks that the generator did not invent: published pads, and sheetscan's own print."""

import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from sheetscan.inputs.load import open_pages
from sheetscan.printing.design import Blank
from sheetscan.printing.geometry import LEFT, TOP, geometry
from sheetscan.printing.pages import make_pdf, page_layout
from sheetscan.vision.arrays import Array, quad_to_quad
from sheetscan.vision.template.model import Template
from sheetscan.vision.template.shipped import shipped_templates
from training.synth.canvas import Canvas, Rect
from training.synth.materials import read_rgb
from training.synth.paper import Paper, decoration_kinds, standard_print
from training.synth.rng import Rng

_STORED_SCALE = 80


def _paper(canvas: Canvas, template: Template, letter: str | None, scale: float) -> Paper:
    zoom = scale / canvas.scale
    pixels = cv2.resize(canvas.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    left, top = canvas.origin + (1 / scale - 1 / canvas.scale) / 2
    return Paper(
        Canvas(pixels, scale, (left, top)),
        template.rules,
        letter,
        {box: Rect(*rect) for box, rect in template.boxes.items()},
        {name: Rect(*rect) for name, rect in template.totals.items()},
        *standard_print(template.rules),
        decoration_kinds(template.rules, letter),
        notes={"edition": template.name},
    )


def _flattened(picture: Array, frame: Array, template: Template, bounds: list[float]) -> Canvas:
    left, top, right, bottom = bounds
    to_flat = quad_to_quad(frame, (template.frame - (left, top)) * _STORED_SCALE)
    size = round((right - left) * _STORED_SCALE), round((bottom - top) * _STORED_SCALE)
    flat = cv2.warpPerspective(picture, to_flat, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    return Canvas(flat, _STORED_SCALE, (left, top))


@cache
def _published(folder: Path) -> list[tuple[Canvas, Template, float]]:
    templates = {template.name: template for template in shipped_templates()}
    blanks = []
    for entry in json.loads(Path(__file__).with_name("blanks.json").read_text()):
        template, picture = templates[entry["template"]], read_rgb(folder / entry["file"])
        canvas = _flattened(picture, np.array(entry["frame"]), template, entry["paper"])
        # Some are photos: bring their paper back to white.
        white = np.percentile(canvas.pixels.reshape(-1, 3), 97, axis=0)
        canvas.pixels = cv2.transform(canvas.pixels, np.diag(250 / white))
        blanks += [(canvas, template, entry["blur"])] * entry["weight"]
    return blanks


def published_blank(rng: Rng, folder: Path, scale: float) -> Paper:
    canvas, template, blur = rng.choice(_published(folder))
    paper = _paper(canvas, template, template.letter, scale)
    paper.blur = blur
    return paper


@cache
def _printed(blank: Blank) -> Canvas:
    variant = blank.variant
    layout, sheet = page_layout(variant, "a4", 4), geometry(variant)
    for page in open_pages(make_pdf([blank])):
        picture = page.decode(max(page.size))
    x, y = layout.origins[0]
    points = sheet.template.frame * layout.scale + (x, layout.size[1] - y)
    frame = points * picture.shape[1] / layout.size[0] - 0.5
    bounds = [LEFT - 0.1, TOP - 0.1, LEFT + sheet.width + 0.1, TOP + sheet.height + 0.1]
    return _flattened(picture, frame, sheet.template, bounds)


def printed_blank(blank: Blank, scale: float) -> Paper:
    """A sheet from the PDF that `sheetscan print` makes."""
    template = geometry(blank.variant).template
    return _paper(_printed(blank), template, blank.label.letter, scale)
