"""A picture of each stage, for reporting a failure."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from sheetscan.vision.arrays import Array, quad_to_quad
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.locate import locate
from sheetscan.vision.detect.peaks import find_peaks
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.options import Options
from sheetscan.vision.outputs import SIGNS
from sheetscan.vision.page import Page
from sheetscan.vision.views import CANVAS_FRAME, Pyramid, canvas_view

_SIDE = 1200
_ZOOM = 3
_MOST_GUESSES = 6
_KIND_COLOURS = {"number": "black", "lock": "white", "circle": "cyan", "small": "cyan"}
_KIND_COLOURS |= {"penalty": "magenta", "total": "green", "extra": "orange", "label": "blue"}


def stage_pictures(page: Page, _: Options) -> Iterator[tuple[str, Array]]:
    search = search_page(page)
    pyramid = search.pyramid
    step = max(1, max(pyramid.width, pyramid.height) / _SIDE)
    size = max(1, round(pyramid.width / step)), max(1, round(pyramid.height / step))
    loaded = pyramid.view(np.eye(2, 3) * step, size, step)
    yield "1-loaded", loaded
    guesses = [each.frame for side in thresholds.GLANCES for each in locate(pyramid, side)]
    frames, located = [grid.alignment.frame for grid in search.grids], Image.fromarray(loaded)
    draw = ImageDraw.Draw(located)
    for quads, colour in ((guesses, "magenta"), (search.unread, "red"), (frames, "lime")):
        for quad in quads:
            draw.polygon((quad / step).ravel().tolist(), outline=colour, width=2)
            draw.circle((quad[0] / step).tolist(), 8, colour)
    yield "2-located", np.asarray(located)
    for number, frame in enumerate([*frames, *search.unread] or guesses[:_MOST_GUESSES], 1):
        yield f"3-aligned-{number}", _aligned(pyramid, frame)
    for number, grid in enumerate(search.grids, 1):
        yield f"4-measured-{number}", _measured(grid)


def _aligned(pyramid: Pyramid, frame: Array) -> Array:
    canvas, _ = canvas_view(pyramid, frame)
    size = canvas.shape[1] * _ZOOM, canvas.shape[0] * _ZOOM
    picture = Image.fromarray(pyramid.view(quad_to_quad(CANVAS_FRAME * _ZOOM, frame), size, 1))
    for kind, peaks in find_peaks(canvas).items():
        bounds = np.hstack([peaks.centres - peaks.sizes / 2, peaks.centres + peaks.sizes / 2])
        for box, strength in zip((bounds * _ZOOM).tolist(), peaks.strength, strict=True):
            width = 1 + int(strength > thresholds.SURE_BOX)
            ImageDraw.Draw(picture).rectangle(box, outline=_KIND_COLOURS[kind], width=width)
    return np.asarray(picture)


def _measured(grid: Grid) -> Array:
    """Each box as the reader first saw it, above its likeliest sign."""
    seen, across, side, line = grid.seen, grid.alignment.lattice.columns, 96, 16
    rows = -(-len(seen.views) // across)
    picture = Image.new("RGB", (across * side, rows * (side + line)), "white")
    for n, view in enumerate(seen.views):
        left, top = n % across * side, n // across * (side + line)
        picture.paste(Image.fromarray(view).resize((side - 2, side)), (left, top))
        text = f"{SIGNS[seen.sign[n].argmax()]} {seen.sign[n].max():.1%}"
        ImageDraw.Draw(picture).text(
            (left + 4, top + side + 2), text if seen.visible[n] else "hidden", "black"
        )
    return np.asarray(picture)
