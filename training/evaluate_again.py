"""Photograph simulated papers again, and see which are taken for one."""

import argparse
import sys
from collections import Counter

import cv2
import numpy as np

import sheetscan
from sheetscan.rules.record import from_record, to_record
from sheetscan.rules.sheet import Sheet
from sheetscan.vision.combine.matching import group_papers
from sheetscan.vision.platform.imaging import jpeg
from training.synth import habits
from training.synth.cases import hand_for, new_game, ordinary_photo
from training.synth.rng import Rng
from training.trials import run_trials, trial_parser, unseen_materials

_SAME_MARKS = 4
"""Papers of one hand in a row that have the same boxes marked, so only their strokes differ."""

Reading = tuple[int, str, Sheet]
"""The paper's number, the kind of photo, and what was read."""


def read_paper(options: argparse.Namespace, number: int) -> list[Reading]:
    materials, (turn, player) = unseen_materials(options), divmod(number, options.hands)
    paper = new_game(
        Rng(f"{options.seed} game {player} {turn // _SAME_MARKS}"), materials, "classic"
    )
    rng = Rng(f"{options.seed} hand {player}")
    hand = hand_for(rng, materials, "none")
    if player % 2:
        hand.take_own_cross()
    rng.seed(f"{options.seed} paper {number}")
    habits.tidy(hand, paper)
    first = ordinary_photo(rng, materials, paper, "photo").picture
    photos = {"first": jpeg(first, 92)}
    if number < options.again:
        zoom = 1024 / max(first.shape)
        small = cv2.resize(first, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        photos["chat copy"] = jpeg(np.asarray(small), 60)
        trouble = rng.choice(["tilt", "shadow", "photo"])
        photos["other angle"] = jpeg(ordinary_photo(rng, materials, paper, trouble).picture, 92)
        blur = max(first.shape) * rng.uniform(0.002, 0.004)
        if number % 2:
            photos["blurred"] = jpeg(np.asarray(cv2.GaussianBlur(first, (0, 0), blur)), 92)
        else:
            photos["blurred"] = jpeg(ordinary_photo(rng, materials, paper, "shake").picture, 92)
    return [
        (number, kind, from_record(to_record(sheet)))
        for kind, photo in photos.items()
        for sheet in sheetscan.scan(photo)[:1]
    ]


def main() -> int:
    parser = trial_parser(__doc__)
    parser.add_argument("--papers", type=int, default=2500)
    parser.add_argument("--hands", type=int, default=25)
    parser.add_argument("--again", type=int, default=300, help="papers that get three more photos")
    parser.add_argument("--min-recognised", type=float, default=99, metavar="PERCENT")
    options = parser.parse_args()
    found = run_trials(read_paper, options, options.papers)
    readings = [reading for some in found for reading in some]
    papers, count = group_papers([sheet for _, _, sheet in readings]), Counter[str]()
    for group in papers.groups:
        numbers, kinds, _ = zip(*(readings[n] for n in group), strict=True)
        count["merged"] += len(set(numbers)) - 1
        count.update(kinds if "first" in kinds else ())
    recognised = 100 * (count["chat copy"] + count["other angle"]) / (2 * options.again)
    print(
        f"{options.papers} simulated papers in {options.hands} hands: {count['merged']} merged, "
        f"{len(papers.perhaps)} pairs in doubt. Of {options.again}, {count['chat copy']} chat "
        f"copies and {count['other angle']} second angles were recognised: {recognised:.1f}%. "
        f"So were {count['blurred']} blurred or shaken photos."
    )
    return int(count["merged"] > 0 or recognised < options.min_recognised)


if __name__ == "__main__":
    sys.exit(main())
