"""Photos of played games as a phone would take them, each with its truth."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from sheetscan.rules.checks import judge
from sheetscan.rules.variants import all_variants
from sheetscan.vision.arrays import Array
from training.generator.camera import Exposure
from training.generator.chance import Chance
from training.generator.edition import invent_edition
from training.generator.filling import Hand, fill_in, write_totals
from training.generator.games import played_marks
from training.generator.materials import Materials
from training.generator.paper import Paper
from training.generator.placement import Placement, place
from training.generator.scenes import (
    box_centres,
    fit_into,
    random_exposure,
    random_placement,
    shoot,
)
from training.generator.wear import age_print, misprint

PAPER_SCALE = 72


@dataclass
class Case:
    picture: Array
    papers: list[Paper]
    centres: list[list[float]]

    def truth(self) -> list[dict[str, Any]]:
        return [
            {
                "variant": paper.variant.key,
                "marked": list(paper.variant.in_order(paper.marked)),
                "written": {name: int(text) for name, text in paper.written.items()},
                "centre": centre,
                "notes": paper.notes,
            }
            for paper, centre in zip(self.papers, self.centres, strict=True)
        ]


def true_totals(paper: Paper) -> dict[str, str]:
    """What a player who counts right would write."""
    score = judge(paper.marked, paper.variant, None, paper.letter).score.to_dict()
    return {name: str(points) for name, points in score.items() if points or name != "penalties"}


def photograph(
    rng: Chance,
    materials: Materials,
    papers: list[Paper],
    size: tuple[int, int] = (1600, 1200),
    hard: bool = False,
) -> Case:
    """The papers side by side in reading order; unless `hard`, upright and in good light."""
    across = math.ceil(math.sqrt(len(papers)))
    cell = np.array(size) / (across, math.ceil(len(papers) / across))
    placements: list[Placement] = []
    for n, paper in enumerate(papers):
        if hard:
            placement = random_placement(rng, paper.canvas)
        else:
            placement = place(rng, paper.canvas, rng.gauss(0, 0.06), rng.uniform(0.1, 0.3), 0.03)
        corner = cell * (n % across, n // across)
        share = rng.uniform(0.62, 0.99) if hard else 0.9
        fit_into(rng, placement, np.concatenate([corner, corner + cell]), share)
        placements.append(placement)
    exposure = random_exposure(rng, placements[0].column()) if hard else Exposure()
    spots = box_centres(papers[0], placements[0])
    photo = shoot(rng, materials, size, placements, exposure, spots)
    middles = [p.points(paper.frame.mean(0)) for p, paper in zip(placements, papers, strict=True)]
    return Case(photo.picture, papers, [middle.round().tolist() for middle in middles])


def hard_case(seed: str, materials: Materials, variant: str = "classic") -> Case:
    """A new edition, a played game, any pen and any light. One in ten has an illegal lock."""
    rng, rules = Chance(seed), all_variants()[variant]
    letter = rng.choice(rules.letters) if rules.letters else None
    paper = invent_edition(rng, materials, rules, letter, PAPER_SCALE)
    if rng.maybe(0.5):
        misprint(rng, paper.canvas.pixels)
    age_print(rng, paper.canvas.pixels, greyscale=rng.maybe(0.06))
    marked = played_marks(rng, rules, letter)
    if rng.maybe(0.1):
        row = min(rules.rows, key=lambda row: len(marked.intersection(row.cells)))
        marked |= {row.cells[-1], row.lock}
    hand = Hand(rng, materials)
    fill_in(hand, paper, marked)
    if rng.maybe(0.7):
        write_totals(hand, paper, true_totals(paper))
    size = rng.pick({(1600, 1200): 60, (1350, 1800): 25, (1024, 768): 15})
    return photograph(rng, materials, [paper], size, hard=True)
