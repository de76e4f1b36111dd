"""Read names on simulated sheets, written by people who were kept out of training."""

import argparse
import sys
from collections import Counter
from dataclasses import replace

import sheetscan
from sheetscan.vision.decide.players import choose_player
from sheetscan.vision.platform.imaging import jpeg
from training.synth import habits
from training.synth.cases import hand_for, new_game, ordinary_photo
from training.synth.naming import write_name
from training.synth.rng import Rng
from training.trials import run_trials, trial_parser, unseen_materials

_CANDIDATES = 5
_LONGEST = 10
"""Letters. The scans are no first names, and many are of long street names."""


def _signed(options: argparse.Namespace, number: int) -> tuple[str, str | None]:
    """The name that was written, and the words that were read."""
    rng, materials = Rng(f"{options.seed} name {number}"), unseen_materials(options)
    materials = replace(materials, words=[w for w in materials.words if len(w.text) <= _LONGEST])
    paper, hand = new_game(rng, materials, "classic"), hand_for(rng, materials, "none")
    habits.tidy(hand, paper)
    write_name(hand, paper)
    photo = jpeg(ordinary_photo(rng, materials, paper, "photo").picture, 92)
    return paper.names[-1][0], next(
        (each.words for each in sheetscan.scan(photo, players=[])), None
    )


def tally(signed: list[tuple[str, str | None]]) -> Counter[str]:
    """Each sheet among its writer and four others, and again among five strangers."""
    rng, count = Rng("candidates"), Counter[str]()
    for name, words in signed:
        others = rng.sample(
            sorted({n for n, _ in signed if n.casefold() != name.casefold()}), _CANDIDATES
        )
        player = choose_player(words, [name, *others[1:]]).player
        count["read"] += player == name
        count["wrong"] += player not in (name, None)
        count["stranger"] += choose_player(words, others).player is not None
    return count


def main() -> int:
    parser = trial_parser(__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--min-read", type=float, default=90, metavar="PERCENT")
    options = parser.parse_args()
    count = tally(run_trials(_signed, options, options.count))
    read = 100 * count["read"] / options.count
    print(
        f"{options.count} simulated names among {_CANDIDATES} players: {read:.1f}% read, "
        f"{count['wrong']} given to another. Among strangers, {count['stranger']} were given away."
    )
    return int(
        read < options.min_read or max(count["wrong"], count["stranger"]) > options.count / 500
    )


if __name__ == "__main__":
    sys.exit(main())
