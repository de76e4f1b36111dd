"""Fit SIGN_SHARES and CALIBRATION_SLOPE to the networks: python -m training.weigh_signs FOLDER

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
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.conventions import meaning_of
from sheetscan.vision.decide.ink import Ink
from sheetscan.vision.detect.box_ids import name_boxes
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.detect.trouble import ink_of, photo_trouble
from sheetscan.vision.options import Options
from sheetscan.vision.pipeline import read_marks
from sheetscan.vision.platform.imaging import use_one_thread
from training.logistic import logistic_fit

Example = tuple[Ink, Variant, Array]
"""A sheet's ink, its rules, and which boxes are marked."""

_FITTED = ("nothing", "slash", "tick", "circle", "filled", "line", "other")
"""Against the cross. Dots are too seldom in doubt."""
_TELLING = 1e-3
_STIFFNESS = 3
"""Keeps a sign that few boxes speak for near its present share."""
_STEP = 0.05


def _examples(photo: Path) -> list[Example]:
    """None where the whole sheet is in question, or no box is."""
    use_one_thread()
    truth, found = json.loads(photo.with_suffix(".json").read_text()), []
    for page in open_pages(photo) if truth["notes"].get("review", "no") == "no" else ():
        for grid in search_page(page).grids[:1]:
            layout = identify(grid, None, Options())
            rules, blank = layout.rules, Options().blank_sheet(layout.rules, layout.letter)
            boxes, _ = read_marks(grid, name_boxes(grid, rules, None), blank)
            if not layout.findings and not any(photo_trouble(grid, boxes, rules)):
                found.append((ink_of(boxes, rules), rules, np.isin(boxes.ids, truth["marked"])))
    return found


def _telling(examples: list[Example]) -> Iterator[Example]:
    for ink, rules, marked in examples:
        if (np.abs(meaning_of(ink, rules).marked - marked)[~ink.hidden] > _TELLING).any():
            yield ink, rules, marked


def fit(examples: list[Example]) -> None:
    """Changes the thresholds: a logistic regression, linearised anew in each round."""
    examples, shares = list(_telling(examples)), thresholds.SIGN_SHARES
    start = np.log([*(shares[sign] for sign in _FITTED), thresholds.CALIBRATION_SLOPE])
    truth = np.concatenate([marked[~ink.hidden] for ink, _, marked in examples])

    def log_odds(logs: Array) -> Array:
        *values, thresholds.CALIBRATION_SLOPE = np.exp(logs).tolist()
        shares.update(zip(_FITTED, values, strict=True))
        each = [meaning_of(ink, rules).marked[~ink.hidden] for ink, rules, _ in examples]
        return np.asarray(thresholds.CALIBRATION_SLOPE * logit(np.concatenate(each)))

    logs, unit = start, np.eye(len(start))
    odds = log_odds(logs)
    for _ in range(2):
        terms = np.column_stack([(log_odds(logs + _STEP * one) - odds) / _STEP for one in unit])
        logs = start + logistic_fit(terms, truth, odds - terms @ (logs - start), _STIFFNESS)
        odds = log_odds(logs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    photos = sorted(parser.parse_args().folder.glob("*.jpg"))
    with multiprocessing.get_context("spawn").Pool() as pool:
        fit([example for found in pool.map(_examples, photos) for example in found])
    print("SIGN_SHARES =", {sign: round(s, 3) for sign, s in thresholds.SIGN_SHARES.items()})
    print(f"CALIBRATION_SLOPE = {thresholds.CALIBRATION_SLOPE:.2f}")


if __name__ == "__main__":
    main()
