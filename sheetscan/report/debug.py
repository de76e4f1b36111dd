"""A picture of each stage, for reporting a failure."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from sheetscan.vision.arrays import Array, quad_to_quad, sigmoid
from sheetscan.vision.detect.box_ids import name_boxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.locate import locate
from sheetscan.vision.detect.peaks import SURE_BOX, find_peaks
from sheetscan.vision.detect.search import GLANCES, search_page
from sheetscan.vision.options import Options
from sheetscan.vision.outputs import SIGNS
from sheetscan.vision.page import Page
from sheetscan.vision.read.ink import read_ink, read_ribbon, ribbon_of
from sheetscan.vision.views import CANVAS_FRAME, TILE_SIZE, Pyramid, canvas_view

_SIDE = 1200
_ZOOM = 3
_MOST_GUESSES = 6
_KIND_COLOURS = {"number": "black", "lock": "white", "circle": "cyan", "small": "cyan"}
_KIND_COLOURS |= {"penalty": "magenta", "total": "green", "extra": "orange", "label": "blue"}
_KIND_COLOURS |= {"word": "yellow"}
_LAYER_COLOURS = np.array([[0, 0, 0], [0, 150, 0], [0, 70, 255], [255, 90, 90]])


def stage_pictures(page: Page, options: Options) -> Iterator[tuple[str, Array]]:
    search = search_page(page)
    pyramid = search.pyramid
    step = max(1, max(pyramid.width, pyramid.height) / _SIDE)
    size = max(1, round(pyramid.width / step)), max(1, round(pyramid.height / step))
    loaded = pyramid.view(np.eye(2, 3) * step, size, step)
    yield "1-loaded", loaded
    guesses = [each.frame for side in GLANCES for each in locate(pyramid, side)]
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
        yield f"4-ink-{number}", _ink(grid, options)


def _aligned(pyramid: Pyramid, frame: Array) -> Array:
    canvas, _ = canvas_view(pyramid, frame)
    size = canvas.shape[1] * _ZOOM, canvas.shape[0] * _ZOOM
    picture = Image.fromarray(pyramid.view(quad_to_quad(CANVAS_FRAME * _ZOOM, frame), size, 1))
    for kind, peaks in find_peaks(canvas).items():
        bounds = np.hstack([peaks.centres - peaks.sizes / 2, peaks.centres + peaks.sizes / 2])
        for box, strength in zip((bounds * _ZOOM).tolist(), peaks.strength, strict=True):
            width = 1 + int(strength > SURE_BOX)
            ImageDraw.Draw(picture).rectangle(box, outline=_KIND_COLOURS[kind], width=width)
    return np.asarray(picture)


def _ink(grid: Grid, options: Options) -> Array:
    """Each row as the reader sees it, above its ink layer and each box's likeliest sign.

    Marks are black, passing strokes green, writing is blue and what covers the paper red.
    """
    rules = identify(grid, None, options).rules
    boxes = name_boxes(grid, rules, None)
    ink, (ribbon, places) = (
        read_ink(grid.pyramid, boxes, rules),
        ribbon_of(grid.pyramid, boxes, rules),
    )
    layer = 255 - sigmoid(read_ribbon(ribbon, places)[2]) @ (255 - _LAYER_COLOURS)
    (tile, height), line = (side * _ZOOM for side in TILE_SIZE), 20
    length = ribbon.shape[1] * _ZOOM
    strip = Image.new("RGB", (length, 2 * height + line), "white")
    for n, part in enumerate((ribbon, layer.clip(0, 255).astype(np.uint8))):
        strip.paste(Image.fromarray(part).resize((length, height)), (0, n * height))
    for box, place, shares in zip(ink.ids, places, ink.sign, strict=True):
        text = f"{SIGNS[shares.argmax()]} {shares.max():.1%}" if box in ink.likeliest else "hidden"
        ImageDraw.Draw(strip).text(((place + 1) * tile, 2 * height), text, "black", anchor="ma")
    width = tile * (len(rules.lines[0]) + 1)
    rows = (strip.crop((x, 0, x + width, strip.height)) for x in range(0, length, width))
    return np.vstack([np.asarray(row) for row in rows])
