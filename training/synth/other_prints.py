"""Papers that are no Qwixx sheets, but have grids, numbers or coloured bands."""

import cv2
import numpy as np

from training.synth.canvas import Canvas, Rect
from training.synth.materials import Materials
from training.synth.rng import Colour, Rng, grey

_COLOURS: list[Colour] = [(205, 35, 40), (240, 200, 30), (25, 140, 70), (30, 70, 170)]


def other_print(rng: Rng, materials: Materials, scale: float = 16) -> Canvas:
    kinds = {"table": 40, "long table": 10, "sudoku": 10, "calendar": 12}
    kind = rng.pick(kinds | {"photo": 28 * bool(materials.other_pictures)})
    if kind == "photo":
        picture = rng.choice(materials.other_pictures)
        zoom = scale * rng.uniform(13, 22) / max(picture.shape)
        return Canvas(cv2.resize(picture, None, None, zoom, zoom, cv2.INTER_AREA), scale)
    if kind == "sudoku":
        return _grid(rng, materials, scale, _numbers(rng, 9, 9, 9, rng.uniform(0.3, 1)), ruled=True)
    if kind == "calendar":
        days = np.arange(rng.choice([35, 35, 42])).reshape(-1, 7) - rng.randrange(6)
        texts = [[str(day) * (0 < day < 32) for day in week] for week in days.tolist()]
        return _grid(rng, materials, scale, texts, ruled=rng.maybe(0.4))
    if kind == "long table":
        columns, rows = rng.randint(20, 30), rng.choice([4, 8, 12, 16, 24])
        scale /= 1.5
    else:
        columns = rng.choice([5, 6, 7, 9, 9, 11, 12, 15, 18])
        rows = rng.choice([2, 3, 3, 6, 7, 9, 12, 14])
    texts = _numbers(rng, rows, columns, rng.choice([12, 31, 99]), rng.choice([0.1, 0.6, 1]))
    return _grid(rng, materials, scale, texts, ruled=rng.maybe(0.2))


def _numbers(rng: Rng, rows: int, columns: int, highest: int, share: float) -> list[list[str]]:
    return [
        [str(rng.randint(1, highest)) * rng.maybe(share) for _ in range(columns)]
        for _ in range(rows)
    ]


def _grid(
    rng: Rng, materials: Materials, scale: float, texts: list[list[str]], ruled: bool
) -> Canvas:
    """`ruled` cells touch, and have no colour."""
    columns, gap = len(texts[0]), rng.choice([0, 0, 1]) * (len(texts) % 4 == 0)
    spacing, side = (1.0, 1.0) if ruled else (rng.uniform(0.8, 1.4), rng.uniform(0.7, 1))
    heights = [(row + row // 4 * gap) * spacing for row in range(len(texts))]
    shape = round((heights[-1] + 2.5) * scale), round((columns + 1.5) * scale), 3
    paper = rng.randint(200, 255)
    canvas = Canvas(np.full(shape, paper, np.uint8), scale, (-1.2, -1.2))
    manner = "plain" if ruled else rng.choice(["plain", "bands", "bands", "patches", "stripes"])
    font, radius = rng.choice(rng.choice(materials.fonts)), rng.choice([0, 0.15, 0.5]) * (not ruled)
    in_turn, line = rng.maybe(0.5), rng.uniform(0.02, 0.06)
    for row, (y, cells) in enumerate(zip(heights, texts, strict=True)):
        colour = rng.near(_COLOURS[row % 4] if in_turn else rng.choice(_COLOURS), 35)
        if manner in ("bands", "stripes"):
            canvas.box(Rect(columns / 2 - 0.5, y, columns + 0.4, spacing * 0.9), 0, colour)
        for column, text in enumerate(cells * (manner != "stripes")):
            cell = Rect(column, y, side, side * min(spacing, 1))
            fill = rng.colour() if manner == "patches" else grey(paper if ruled else 240)
            canvas.box(cell, radius, fill, grey(60), line)
            if text:
                canvas.text(text, cell.grown(-0.2), font, grey(30))
    return canvas
