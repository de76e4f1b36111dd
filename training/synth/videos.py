"""Hand-held videos of the sheets of one game, as a phone's camera would give them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from sheetscan.vision.arrays import UNIT_SQUARE, Array, quad_to_quad
from training.synth.camera import Exposure, expose
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.placement import place
from training.synth.rng import Rng
from training.synth.scenes import fit_into
from training.synth.table_tops import drop_object, table_top

SIZE = (1280, 960)
_TABLE = (2800, 2100)


@dataclass
class Table:
    """From above: with a die on the first sheet, and after the die was moved."""

    before: Array
    after: Array
    middles: Array
    column: float


def laid_table(rng: Rng, materials: Materials, papers: list[Paper], covered: str) -> Table:
    """Up to four papers, two by two."""
    picture, cell = table_top(rng, materials, *_TABLE[::-1]), np.array(_TABLE) / 3
    lying = [place(rng, paper.canvas, rng.gauss(0, 0.12), 0, 0.04) for paper in papers]
    for n, placement in enumerate(lying):
        corner = cell * (0.5 + n % 2, 0.5 + n // 2)
        fit_into(rng, placement, np.concatenate([corner, corner + cell]), 0.92)
        placement.lay_on(picture)
    before, column = picture.copy(), lying[0].column()
    spot = lying[0].points(np.array(papers[0].boxes[covered][:2]))
    drop_object("die", rng, before, np.zeros(picture.shape[:2], np.uint8), spot, column)
    return Table(before, picture, np.array([each.outline().mean(0) for each in lying]), column)


def sweep(rng: Rng, table: Table, dwell: int = 5, travel: int = 3) -> Iterator[Array]:
    """Frames that rest on each sheet in turn, and come back to the first once its die is gone."""
    stops = [*table.middles[[0, 1, 3, 2][: len(table.middles)]], table.middles[0]]
    for n, stop in enumerate(stops):
        picture = table.after if n else table.before
        for step in range(-travel * bool(n), dwell):
            away = max(-step, 0) / (travel + 1)
            middle = stop + (stops[n - 1] - stop) * away
            yield _frame(rng, picture, middle, table.column, moving=away > 0)


def _frame(rng: Rng, picture: Array, middle: Array, column: float, moving: bool) -> Array:
    reach, angle = column * rng.uniform(20, 23), rng.gauss(0, 0.04)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    seen = ((UNIT_SQUARE - 0.5) * (1, SIZE[1] / SIZE[0]) + rng.normal(4, 2) * 0.012) @ turn * reach
    matrix = quad_to_quad(middle + seen + rng.normal(2) * 0.3 * column, UNIT_SQUARE * SIZE)
    frame = cv2.warpPerspective(picture, matrix, SIZE, borderMode=cv2.BORDER_REFLECT)
    column *= SIZE[0] / reach
    shake = column * (rng.uniform(0.08, 0.4) if moving or rng.maybe(0.1) else rng.uniform(0, 0.05))
    light = Exposure(defocus=rng.uniform(0.5, 1.2), shake=shake, quality=90)
    return expose(rng, frame, light, np.array([SIZE]) / 2, column)[0]


def save_video(path: Path, frames: Iterable[Array], rate: int) -> Path:
    """As YUV4MPEG2, which Chromium can play as its camera."""
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
    return path
