"""Points for a set of boxes, legal or not."""

from collections.abc import Set

from sheetscan.rules.boxes import PENALTIES, PENALTY_POINTS, Row
from sheetscan.rules.variants import Variant
from sheetscan.rules.verdict import Score, points


def row_crosses(variant: Variant, row: Row, boxes: Set[str]) -> int:
    crosses = len(variant.counts_in[row.id] & boxes)
    crosses += sum(mechanic.extra_crosses(row, boxes) for mechanic in variant.mechanics)
    return min(crosses, variant.most_crosses)


def score_boxes(variant: Variant, boxes: Set[str], letter: str | None) -> Score:
    red, yellow, green, blue = (points(row_crosses(variant, row, boxes)) for row in variant.rows)
    penalties = PENALTY_POINTS * sum(box in boxes for box in PENALTIES)
    score = Score(red, yellow, green, blue, 0, penalties)
    for mechanic in variant.mechanics:
        score = mechanic.score(score, boxes, letter)
    return score
