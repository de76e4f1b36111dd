"""Fit how much alike two photos of one mark are: python -m training.weigh_strokes"""

from itertools import combinations

import numpy as np

from sheetscan.vision.arrays import logit
from sheetscan.vision.combine.fingerprint import Fingerprint, decode
from sheetscan.vision.combine.matching import is_part, likeness
from sheetscan.vision.fitted import fitted
from training.evaluate_again import read_paper
from training.logistic import logistic_fit
from training.trials import run_trials, trial_parser

_HANDS, _PAPERS, _AGAIN = 75, 600, 225


def fit(readings: list[tuple[int, Fingerprint]]) -> list[float]:
    """For readings with their papers' numbers. Only one hand's papers are hard to tell apart."""
    terms, same = [], []
    for (n, first), (m, second) in combinations(readings, 2):
        if (n - m) % _HANDS == 0 and (is_part(first, second) or is_part(second, first)):
            terms.append(likeness(first, second))
            same += [n == m] * len(terms[-1])
    weights = logistic_fit(np.vstack(terms), np.array(same), logit(np.mean([same], 1)))
    return list(weights.round(2).tolist())


def main() -> None:
    parser = trial_parser(__doc__)
    parser.set_defaults(seed="tune", hands=_HANDS, again=_AGAIN)
    found = run_trials(read_paper, parser.parse_args(), _PAPERS)
    inks = ((n, decode(sheet.fingerprint)) for some in found for n, _, sheet in some)
    fitted().same_strokes = fit([(n, ink) for n, ink in inks if ink])
    fitted().save()
    print(fitted())


if __name__ == "__main__":
    main()
