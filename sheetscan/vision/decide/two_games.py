"""Notices a sheet that was used for two games, in two signs or in two pens."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from sheetscan.rules.sheet import Reading
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.ink import Ink
from sheetscan.vision.outputs import ADDITIONS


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
    for sign, count in others.most_common(1) if len(crosses) >= thresholds.MARKS_OF_A_GAME else ():
        alone = {box for box, each in signs.items() if each == sign}
        shared = crosses & (two_pens | (ink.having("ring") if sign == "circle" else set()))
        # Slashes that make no sense as skips are more often crosses made in haste.
        unexplained = sign != "slash" and len(alone & doubtful) >= thresholds.MARKS_OF_A_GAME
        if unexplained or (count >= thresholds.MARKS_OF_A_GAME - 1 and len(shared) > 1):
            return _told_apart(rules, {"cross": crosses, sign: alone | shared}, shared)
    if len(crosses) < 2 * thresholds.MARKS_OF_A_GAME or _evidence_of_pens(ink, rules, crosses) < 0:
        return None
    single = [n for n, box in enumerate(ink.ids) if box in marked and box not in two_pens]
    pens = _two_pens([ink.ids[n] for n in single], ink.pen[single, :3])
    # A reading that is offered may be chosen, so each of its boxes must be sure.
    perhaps, surely = (ink.having("second pen", limit) for limit in thresholds.UNSURE_PEN)
    if pens and perhaps == surely:
        if len(two_pens) + _out_of_turn(rules, *pens.values()) < thresholds.SHARED_BOXES:
            return None
        return _told_apart(rules, {name: own | two_pens for name, own in pens.items()}, set(marked))
    return TwoGames((), set(marked))


def _evidence_of_pens(ink: Ink, rules: Variant, crosses: Set[str]) -> float:
    """Log odds. No single sign is enough: a thick cross can hide a thin one."""
    place = {box: n for n, box in enumerate(ink.ids)}
    extras = dict(zip(ADDITIONS, ink.additions[[place[box] for box in crosses]].T, strict=True))
    second = np.sort(extras["second pen"] * (1 - extras["ring"]))
    single = crosses - ink.having("second pen")
    rows = [ink.pen[[place[box] for box in row.cells if box in single], :3] for row in rules.rows]
    # Within each row, because a pen looks different on each colour.
    hues = np.vstack([np.zeros((0, 3)), *(row - row.mean(0) for row in rows if len(row) > 1)])
    spread = np.sqrt(abs(np.linalg.eigvalsh(hues.T @ hues)[-1]) / max(len(hues), 1))
    signs = np.log(np.add([second.sum(), spread, second[len(second) // 4]], thresholds.PEN_FLOORS))
    return float(np.dot([*signs, len(crosses), 1], thresholds.PEN_WEIGHTS))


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
    if side.all() or not side.any() or along[side].min() - along[~side].max() < thresholds.PEN_GAP:
        return {}
    if colours[side].mean() > colours[~side].mean():
        side = ~side
    means = [colours[each].mean(0) for each in (side, ~side)]
    names = [_pen_name(mean) for mean in means]
    names = names if names[0] != names[1] else ["darker", "lighter"]
    groups = [{box for box, own in zip(boxes, each, strict=True) if own} for each in (side, ~side)]
    return dict(zip(names, groups, strict=True))


def _pen_name(colour: Array) -> str:
    return min(
        thresholds.PENS, key=lambda name: float(np.abs(colour - thresholds.PENS[name]).sum())
    )


def _out_of_turn(rules: Variant, first: Set[str], second: Set[str]) -> int:
    """How many marks cannot come from changing pens once: rows are filled from the left."""

    def misplaced(early: Set[str], late: Set[str], line: tuple[str, ...]) -> int:
        changes = range(len(line) + 1)
        return min(len(late & set(line[:n])) + len(early & set(line[n:])) for n in changes)

    orders = (first, second), (second, first)
    return min(sum(misplaced(*order, line) for line in rules.lines) for order in orders)
