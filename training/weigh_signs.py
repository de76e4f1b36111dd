"""Fit `fitted.json` to the ink reader: python -m training.weigh_signs FOLDER

FOLDER is from `training.evaluate --keep FOLDER`, with another seed than the one that is reported.
"""

import argparse
import json
import multiprocessing
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sheetscan.inputs.load import open_pages
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, logit
from sheetscan.vision.decide.conventions import meaning_of
from sheetscan.vision.detect.box_ids import name_boxes
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.detect.trouble import photo_trouble
from sheetscan.vision.fitted import fitted
from sheetscan.vision.options import Options
from sheetscan.vision.outputs import SIGNS
from sheetscan.vision.platform.imaging import use_one_thread
from sheetscan.vision.read.ink import Ink, read_ink
from training.logistic import logistic_fit

Example = tuple[Ink, Variant, Array]
"""A sheet's ink, its rules, and which boxes are marked."""
_FITTED = tuple(sign for sign in SIGNS if sign != "cross")
_START = 0.1
"""Each share before the fit, against 0.25 for a cross."""
_TELLING = 1e-3
_STIFFNESS = 1.5
"""Keeps a sign that few boxes speak for near its start."""
_STEP = 0.05
_FALSE_ALARMS = 1 / 400
"""The share of sheets with one game that may be said to hold two."""


def _examples(photo: Path) -> list[tuple[Example, dict[str, str]]]:
    """With the photo's notes. None where the whole sheet is in question."""
    use_one_thread()
    truth, found = json.loads(photo.with_suffix(".json").read_text())[0], []
    for page in open_pages(photo):
        for grid in search_page(page).grids[:1]:
            layout = identify(grid, None, Options())
            rules, boxes = layout.rules, name_boxes(grid, layout.rules, None)
            if not layout.findings and not any(photo_trouble(grid, boxes, rules)):
                ink, marked = (
                    read_ink(grid.pyramid, boxes, rules),
                    np.isin(boxes.ids, truth["marked"]),
                )
                found.append(((ink, rules, marked), truth["notes"]))
    return found


def _telling(examples: list[Example]) -> Iterator[Example]:
    for ink, rules, marked in examples:
        if (np.abs(meaning_of(ink, rules).marked - marked)[~ink.hidden] > _TELLING).any():
            yield ink, rules, marked


def fit(examples: list[Example]) -> None:
    """Changes `fitted()`: a logistic regression, linearised anew in each round."""
    numbers = fitted()
    numbers.sign_shares = dict.fromkeys(SIGNS, _START) | {"cross": 0.25}
    examples, start = list(_telling(examples)), np.log([_START] * len(_FITTED) + [1])
    truth = np.concatenate([marked[~ink.hidden] for ink, _, marked in examples])

    def log_odds(logs: Array) -> Array:
        *shares, numbers.slope = np.exp(logs).round(4).tolist()
        numbers.sign_shares.update(zip(_FITTED, shares, strict=True))
        each = [meaning_of(ink, rules).marked[~ink.hidden] for ink, rules, _ in examples]
        return np.asarray(numbers.slope * logit(np.concatenate(each)))

    logs, unit = start, np.eye(len(start))
    odds = log_odds(logs)
    for _ in range(3):
        terms = np.column_stack([(log_odds(logs + _STEP * one) - odds) / _STEP for one in unit])
        logs = start + logistic_fit(terms, truth, odds - terms @ (logs - start), _STIFFNESS)
        odds = log_odds(logs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    photos = sorted(parser.parse_args().folder.glob("*.jpg"))
    with multiprocessing.get_context("spawn").Pool() as pool:
        found = [each for some in pool.map(_examples, photos) for each in some]
    fit([e for e, notes in found if "review" not in notes or notes["trouble"] == "struck-out"])
    one_game = [ink.two_games for (ink, _, _), notes in found if "games" not in notes]
    fitted().two_games = round(float(np.quantile(one_game, 1 - _FALSE_ALARMS)), 2)
    fitted().save()
    print(fitted())


if __name__ == "__main__":
    main()
