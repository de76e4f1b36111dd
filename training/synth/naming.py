"""A player writes their name on the sheet."""

import numpy as np

from training.synth.canvas import Rect
from training.synth.hand import Hand
from training.synth.paper import Paper
from training.synth.rng import Rng

_PLACES_TRIED = 8


def write_name(hand: Hand, paper: Paper, text: str | None = None) -> None:
    """Players look for a place that is light and free of print, and take the first good one."""
    rooms = [_some_room(hand.rng, paper) for _ in range(_PLACES_TRIED)]
    room = min(rooms, key=lambda each: max(_clutter(paper, each), 0.1))
    paper.names.append(hand.words.write(paper.canvas, room, text, hand.rng.gauss(0, 0.025)))


def _clutter(paper: Paper, room: Rect) -> float:
    """The share of a room that is dark, or differs from the rest."""
    middle, half = np.array(room[:2]), np.array(room[2:]) / 2
    pixels = paper.canvas.part(middle - half, middle + half).pixels.reshape(-1, 3).astype(float)
    if not len(pixels):
        return 1
    odd = np.abs(pixels - np.median(pixels, 0)).max(1) > 40
    return float((odd | (pixels.mean(1) < 150)).mean())


def _some_room(rng: Rng, paper: Paper) -> Rect:
    """In the top margin, in the box for the grand total, or in the bottom margin."""
    canvas = paper.canvas
    rects = np.array([*paper.boxes.values(), *paper.fields.values()])
    top, bottom = canvas.origin[1], canvas.origin[1] + len(canvas.pixels) / canvas.scale
    above = (rects[:, 1] - rects[:, 3] / 2).min() - top
    below = bottom - (rects[:, 1] + rects[:, 3] / 2).max()
    free = "total" in paper.fields and "total" not in paper.written
    place = rng.pick({"top": 2 + 5 * (above > 0.5), "total": 4 * free, "bottom": 2 * (below > 0.5)})
    if place == "total":
        x, y, w, h = paper.fields["total"]
        room = Rect(x + rng.gauss(0, 0.1), y, max(w * rng.uniform(0.8, 1.2), 1.8), h)
        return room._replace(y=y + rng.gauss(0, 0.06), h=h * rng.uniform(0.5, 0.95))
    free_height = above if place == "top" else below
    height = min(rng.uniform(0.45, 1.1), max(free_height * 0.9, 0.38))
    inset = height / 2 + rng.random() * max(0, free_height - height)
    y = top + inset if place == "top" else bottom - inset
    return Rect(rng.uniform(2, 9), y, rng.uniform(3, 5.5), height)
