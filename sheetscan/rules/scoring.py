"""Points for a set of boxes, legal or not."""

from collections.abc import Set

from sheetscan.rules.variants import PENALTIES, PENALTY_POINTS, Row, Variant
from sheetscan.rules.verdict import Score

_FLAT_REWARD = 13


def points(crosses: int) -> int:
    return crosses * (crosses + 1) // 2


def row_boxes(variant: Variant, row: Row) -> list[str]:
    """The boxes that count for a row: its numbers, its lock and the circles beside it."""
    beside = [line for line in variant.circle_rows if row in (line.above, line.below)]
    return [*row.cells, row.lock, *(box for line in beside for box in line.cells)]


def row_crosses(variant: Variant, row: Row, boxes: Set[str]) -> int:
    return min(sum(box in boxes for box in row_boxes(variant, row)), variant.most_crosses)


def earned_rewards(variant: Variant, boxes: Set[str]) -> set[str]:
    return {name for name, pair in variant.rewards.items() if set(pair) <= boxes}


def score_boxes(variant: Variant, boxes: Set[str], letter: str | None) -> Score:
    red, yellow, green, blue = (points(row_crosses(variant, row, boxes)) for row in variant.rows)
    bonus = points(sum(box in boxes for box in variant.steps.get(letter or "", [])))
    penalties = PENALTY_POINTS * sum(box in boxes for box in PENALTIES)
    rewards = earned_rewards(variant, boxes)
    if "double-row" in rewards:
        bonus += min(red, yellow, green, blue)
    if "plus-13" in rewards:
        bonus += _FLAT_REWARD
    if "free-penalties" in rewards:
        penalties = 0
    return Score(red, yellow, green, blue, bonus, penalties)
