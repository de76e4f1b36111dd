"""A picture of each stage, for reporting a failure."""

from collections.abc import Iterator

import cv2
import numpy as np

from sheetscan.vision.arrays import Array, quad_to_quad
from sheetscan.vision.detect.locate import locate
from sheetscan.vision.detect.peaks import find_peaks
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.pipeline import search_page
from sheetscan.vision.read.boxes import Measurements
from sheetscan.vision.read.second_look import examine
from sheetscan.vision.views import CANVAS_FRAME, Pyramid, canvas_view

_SIDE = 1200
_ZOOM = 3
_MOST_GUESSES = 6
_KIND_COLOURS = {
    "number": (0, 0, 0),
    "lock": (255, 255, 255),
    "circle": (0, 255, 255),
    "penalty": (255, 0, 255),
    "total": (0, 160, 0),
    "extra": (255, 128, 0),
}


def stage_pictures(page: Page, options: Options) -> Iterator[tuple[str, Array]]:
    pyramid, grids = search_page(page, options)
    step = max(1, max(pyramid.width, pyramid.height) / _SIDE)
    size = max(1, round(pyramid.width / step)), max(1, round(pyramid.height / step))
    loaded = pyramid.view(np.eye(2, 3) * step, size, step)
    yield "1-loaded", loaded
    guesses = [c.frame for c in locate(pyramid, 320) or locate(pyramid, 640)]
    frames = [grid.alignment.frame for grid in grids]
    located = loaded.copy()
    for quads, colour in ((guesses, (255, 0, 255)), (frames, (0, 255, 0))):
        for quad in quads:
            corners = (quad / step).astype(np.int32)
            cv2.polylines(located, [corners], True, colour, 2, cv2.LINE_AA)
            cv2.circle(located, corners[0].tolist(), 8, colour, -1)
    yield "2-located", located
    for number, frame in enumerate(frames or guesses[:_MOST_GUESSES], 1):
        yield f"3-aligned-{number}", _aligned(pyramid, frame)
    for number, grid in enumerate(grids, 1):
        seen = examine(pyramid, grid.seen)
        yield f"4-measured-{number}", _measured(seen, grid.alignment.lattice.columns + 1)


def _aligned(pyramid: Pyramid, frame: Array) -> Array:
    canvas, _ = canvas_view(pyramid, frame)
    size = canvas.shape[1] * _ZOOM, canvas.shape[0] * _ZOOM
    picture = pyramid.view(quad_to_quad(CANVAS_FRAME * _ZOOM, frame), size, 1)
    for kind, peaks in find_peaks(canvas).items():
        for centre, extent, strength in zip(
            peaks.centres, peaks.sizes, peaks.strength, strict=True
        ):
            start, end = ((centre + side * extent / 2) * _ZOOM for side in (-1, 1))
            corners = start.astype(int).tolist(), end.astype(int).tolist()
            cv2.rectangle(picture, *corners, _KIND_COLOURS[kind], 1 + int(strength > 0.5))
    return picture


def _measured(seen: Measurements, across: int) -> Array:
    """Each box as the reader saw it, above its percentages: marked, filled, hidden."""
    side, caption = 96, 20
    picture = np.full(
        (-(-len(seen.views) // across) * (side + caption), across * side, 3), 255, np.uint8
    )
    for n, view in enumerate(seen.views):
        top, left = n // across * (side + caption), n % across * side
        picture[top : top + side, left : left + side - 2] = cv2.resize(view, (side - 2, side))
        text = " ".join(f"{100 * p:.0f}" for p in (*seen.state[n, 1:], seen.hidden[n]))
        cv2.putText(picture, text, (left + 4, top + side + 14), 0, 0.45, (0, 0, 0), 1, cv2.LINE_AA)
    return picture
