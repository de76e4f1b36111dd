"""The digit reader's examples: strips of a sheet, which cost a fraction of a whole one."""

from dataclasses import replace

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from training.datasets.examples import laid_flat, write_at_random
from training.datasets.records import Examples, add_total_records
from training.synth.canvas import Rect
from training.synth.hand import Hand
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.rng import Rng
from training.synth.scenes import random_exposure, shoot

_STRIPS_OF_TOTALS, _STRIPS_OF_PENALTIES = 10, 2
_IN_A_PENALTY_BOX = {"5": 20, "-5": 15, "#": 12, "": 18, "2": 8, "3": 10}
_IN_A_PENALTY_BOX |= dict.fromkeys(["0", "1", "4", "10", "15", "20", "-10", "-15"], 2)


def add_totals(rng: Rng, materials: Materials, blank: Paper, examples: Examples) -> None:
    rects = np.array(list(blank.fields.values())).reshape(-1, 4)
    if not len(rects) or np.ptp(rects[:, 1]) > 0.5:
        return
    top, bottom = rects[0, 1] - rects[0, 3], rects[0, 1] + rects[0, 3]
    strip = replace(blank, canvas=blank.canvas.part(np.array([-99, top]), np.array([99, bottom])))
    for _ in range(_STRIPS_OF_TOTALS):
        paper = strip.fresh()
        write_at_random(Hand(rng, materials), paper)
        _photograph(rng, materials, paper, examples)


def add_penalties(rng: Rng, materials: Materials, blank: Paper, examples: Examples) -> None:
    """Some players write a 5 for each penalty, and some their number or their sum."""
    boxes = {box: blank.boxes[box] for box in PENALTIES}
    middles = np.array(list(boxes.values()))[:, :2]
    part = replace(
        blank,
        canvas=blank.canvas.part(middles.min(0) - 1, middles.max(0) + 1),
        totals=boxes,
        row_totals={},
    )
    for _ in range(_STRIPS_OF_PENALTIES):
        paper, hand = part.fresh(), Hand(rng, materials)
        hand.writer.size = rng.uniform(0.7, 1.25)
        for box, (x, y, w, h) in boxes.items():
            text = paper.written[box] = rng.pick(_IN_A_PENALTY_BOX)
            if text == "#":
                hand.put(paper, box)
            elif text:
                room = Rect(x - 0.15 * w * ("-" in text), y, w * (0.6 + 0.35 * len(text)), h)
                hand.writer.write(paper.canvas, text, room)
        _photograph(rng, materials, paper, examples)


def _photograph(rng: Rng, materials: Materials, paper: Paper, examples: Examples) -> None:
    column = rng.triangular(22, 52, 44)
    placement, size = laid_flat(rng, paper.canvas, column)
    spots = placement.points(np.array(list(paper.fields.values()))[:, :2])
    exposure = random_exposure(rng, column)
    photo = shoot(rng, materials, size, [placement], exposure, spots, rng.maybe(0.04))
    add_total_records(rng, photo, paper, placement, examples)
