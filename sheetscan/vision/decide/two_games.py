"""Notices a sheet that was used for two games, in two signs or in two pens."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from sheetscan.rules.sheet import Reading
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.fitted import fitted
from sheetscan.vision.read.ink import Ink

MARKS_OF_A_GAME = 4
"""Fewer of one sign are slips, not a game."""
UNSURE_PEN = (0.1, 0.6)
"""Between these probabilities, a box may hold one pen or two."""
SHARED_BOX = 0.3
PEN_GAP = 0.12
"""The least step between two pens' colours, from 0 to 1, that tells them apart."""


@dataclass(frozen=True)
class TwoGames:
    readings: tuple[Reading, ...]
    """One for each game; none where they cannot be told apart."""
    boxes: set[str]
    """Those for a person to look at."""


def two_games(ink: Ink, rules: Variant, marked: Set[str], doubtful: Set[str]) -> TwoGames | None:
    signs, two_pens = ink.likeliest, ink.having("second pen")
    crosses = {box for box, sign in signs.items() if sign == "cross"}
    others = Counter(
        sign for sign in signs.values() if sign in ("circle", "tick", "slash", "other")
    )
    for sign, count in others.most_common(1) if len(crosses) >= MARKS_OF_A_GAME else ():
        alone = {box for box, each in signs.items() if each == sign}
        shared = crosses & (two_pens | (ink.having("ring") if sign == "circle" else set()))
        # Slashes that make no sense as skips are more often crosses made in haste.
        unexplained = sign != "slash" and len(alone & doubtful) >= MARKS_OF_A_GAME
        if unexplained or (count >= MARKS_OF_A_GAME - 1 and len(shared) > 1):
            return _told_apart(rules, {"cross": crosses, sign: alone | shared}, shared)
    # Two games nearly always share a box. Without one, the reader must be surer.
    least = fitted().two_games if ink.having("second pen", SHARED_BOX) else 0
    if len(crosses) < 2 * MARKS_OF_A_GAME or ink.two_games < least:
        return None
    single = [n for n, box in enumerate(ink.ids) if box in marked and box not in two_pens]
    pens = _two_pens([ink.ids[n] for n in single], ink.pen[single])
    # A reading that is offered may be chosen, so each of its boxes must be sure.
    perhaps, surely = (ink.having("second pen", limit) for limit in UNSURE_PEN)
    if pens and perhaps == surely:
        return _told_apart(rules, {name: own | two_pens for name, own in pens.items()}, set(marked))
    return TwoGames((), set(marked))


def _told_apart(rules: Variant, games: dict[str, set[str]], shared: set[str]) -> TwoGames:
    readings = tuple(
        Reading(key, rules.in_order(boxes), sign)
        for key, (sign, boxes) in zip(("first", "second"), games.items(), strict=False)
    )
    differing = set.symmetric_difference(*games.values()) if games else set()
    return TwoGames(readings, differing) if differing else TwoGames((), shared)


def _two_pens(boxes: list[str], colours: Array) -> dict[str, set[str]]:
    """The boxes of each pen by its name, the darker first, or nothing if any box is in doubt."""
    if len(boxes) < 2:
        return {}
    centred = colours - colours.mean(0)
    along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
    side = along > (along.min() + along.max()) / 2
    few = min(side.sum(), (~side).sum()) < MARKS_OF_A_GAME
    if few or along[side].min() - along[~side].max() < PEN_GAP:
        return {}
    if colours[side].mean() > colours[~side].mean():
        side = ~side
    means = [colours[each].mean(0) for each in (side, ~side)]
    names = [_pen_name(mean) for mean in means]
    names = names if names[0] != names[1] else ["darker", "lighter"]
    groups = [{box for box, own in zip(boxes, each, strict=True) if own} for each in (side, ~side)]
    return dict(zip(names, groups, strict=True))


def _pen_name(colour: Array) -> str:
    if np.ptp(colour) > PEN_GAP:
        return ("red", "green", "blue")[colour.argmax()]
    return "black" if colour.mean() < 1 / 3 else "grey"
