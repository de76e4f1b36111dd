"""Test photos of played games, each with its truth."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from sheetscan.rules.checks import judge
from sheetscan.rules.variants import all_variants
from sheetscan.vision.arrays import Array
from training.synth import filling
from training.synth.camera import Exposure
from training.synth.edition import invent_edition
from training.synth.filling import fill_in, write_totals
from training.synth.games import played_marks
from training.synth.hand import Hand
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.placement import Placement, place
from training.synth.rng import Rng
from training.synth.scenes import (
    box_centres,
    fit_into,
    random_angle,
    random_exposure,
    random_placement,
    shoot,
)
from training.synth.shapes import MARK_STYLES
from training.synth.wear import age_print, misprint

PAPER_SCALE = 72

_NON_MARKS = {
    "skip-lines": filling.add_skip_lines,
    "dents": filling.add_dents,
    "show-through": filling.add_show_through,
    "erased": filling.add_erasures,
    "notes": filling.add_margin_notes,
}
TROUBLES = (
    *("none", "shadow", "dim", "glare", "shake", "tilt", "curl", "no-edge", "small", "greyscale"),
    *("pencil", "thick", "tiny", "overshoot", "styles", *_NON_MARKS),
)


@dataclass
class Case:
    picture: Array
    papers: list[Paper]

    def truth(self) -> list[dict[str, Any]]:
        return [
            {
                "variant": paper.variant.key,
                "marked": list(paper.variant.in_order(paper.marked)),
                "written": {name: int(text) for name, text in paper.written.items()},
                "notes": paper.notes,
            }
            for paper in self.papers
        ]


def true_totals(paper: Paper) -> dict[str, str]:
    """What a player who counts right would write."""
    score = judge(paper.marked, paper.variant, None, paper.letter).score.to_dict()
    return {name: str(points) for name, points in score.items() if points or name != "penalties"}


def photograph(
    rng: Rng,
    materials: Materials,
    papers: list[Paper],
    size: tuple[int, int],
    placements: list[Placement],
    share: float,
    light: Callable[[float], Exposure],
) -> Case:
    """The papers side by side in reading order. `light` is given the pixels to a column."""
    across = math.ceil(math.sqrt(len(papers)))
    cell = np.array(size) / (across, math.ceil(len(papers) / across))
    for n, placement in enumerate(placements):
        corner = cell * (n % across, n // across)
        fit_into(rng, placement, np.concatenate([corner, corner + cell]), share)
    spots = box_centres(papers[0], placements[0])
    photo = shoot(rng, materials, size, placements, light(placements[0].column()), spots)
    return Case(photo.picture, papers)


def _game(rng: Rng, materials: Materials, variant: str, solid_cells: bool) -> Paper:
    """A new edition, and the marks of a played game, not yet drawn. One in ten breaks a rule."""
    rules = all_variants()[variant]
    letter = rng.choice(rules.letters) if rules.letters else None
    paper = invent_edition(rng, materials, rules, letter, PAPER_SCALE)
    if paper.notes["edition"] == "solid" and not solid_cells:
        return _game(rng, materials, variant, solid_cells)
    if rng.maybe(0.5):
        misprint(rng, paper.canvas.pixels)
    paper.marked = played_marks(rng, rules, letter)
    if rng.maybe(0.1):
        row = min(rules.rows, key=lambda row: len(paper.marked.intersection(row.cells)))
        paper.marked |= {row.cells[-1], row.lock}
    return paper


def stacked_case(seed: str, materials: Materials, variant: str) -> Case:
    """Every difficulty by its own chance, as in training. Some marks cannot be seen at all."""
    rng = Rng(seed)
    paper, hand = _game(rng, materials, variant, solid_cells=True), Hand(rng, materials)
    age_print(rng, paper.canvas.pixels, greyscale=rng.maybe(0.06))
    fill_in(hand, paper, paper.marked)
    if rng.maybe(0.7):
        write_totals(hand, paper, true_totals(paper))
    size = rng.pick({(1600, 1200): 60, (1350, 1800): 25, (1024, 768): 15})
    placements, share = [random_placement(rng, paper.canvas)], rng.uniform(0.62, 0.99)
    return photograph(
        rng, materials, [paper], size, placements, share, partial(random_exposure, rng)
    )


def single_case(seed: str, materials: Materials, variant: str) -> Case:
    """An ordinary photo with one of TROUBLES."""
    rng = Rng(seed)
    trouble, paper = rng.choice(TROUBLES), _game(rng, materials, variant, solid_cells=False)
    age_print(rng, paper.canvas.pixels, greyscale=trouble == "greyscale")
    hand = _hand_for(rng, materials, trouble)
    paper.notes.update(trouble=trouble, pen=hand.pen.kind, style=hand.style)
    if trouble in _NON_MARKS:
        _NON_MARKS[trouble](hand, paper)
    for box in paper.variant.in_order(paper.marked):
        hand.mark(paper, paper.boxes[box])
    if rng.maybe(0.7):
        write_totals(hand, paper, true_totals(paper))
    tilt = rng.uniform(30, 50) if trouble == "tilt" else rng.uniform(0, 25)
    curl = rng.uniform(0.2, 0.7) if trouble == "curl" else rng.uniform(0, 0.1)
    placement = place(rng, paper.canvas, random_angle(rng), math.radians(tilt), curl)
    size = (1024, 768) if trouble == "small" else rng.choice([(1600, 1200), (1350, 1800)])
    share = rng.uniform(0.97, 1.02) if trouble == "no-edge" else rng.uniform(0.65, 0.95)

    def light(column: float) -> Exposure:
        return Exposure(
            shadow=rng.uniform(0.25, 0.68) * (trouble == "shadow"),
            dim=trouble == "dim",
            glare=rng.uniform(0.3, 0.68) * (trouble == "glare"),
            defocus=rng.uniform(0.4, 1.1),
            shake=column * rng.uniform(0.03, 0.1) * (trouble == "shake"),
            quality=rng.randint(45, 75) if trouble == "small" else rng.randint(75, 96),
        )

    return photograph(rng, materials, [paper], size, [placement], share, light)


def _hand_for(rng: Rng, materials: Materials, trouble: str) -> Hand:
    pens = {"pencil": "pencil", "erased": "pencil", "thick": rng.choice(["felt", "marker"])}
    pen = pens.get(trouble) or rng.pick({"ballpoint": 55, "gel": 25, "pencil": 20})
    style = rng.choice(list(MARK_STYLES)[1:]) if trouble == "styles" else "cross"
    hand = Hand(rng, materials, pen, style)
    if style == "cross":
        sizes = {"tiny": (0.38, 0.55), "overshoot": (1.15, 1.4)}.get(trouble, (0.65, 1.1))
        hand.size = max(rng.uniform(*sizes), hand.pen.width * 4.2)
    hand.aim = min(hand.aim, 0.08)
    return hand
