"""Bonus B: crossing both numbers of a pair earns its reward."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import ClassVar

from sheetscan.rules.boxes import (
    COLOURS,
    PENALTIES,
    PENALTY_POINTS,
    Decoration,
)
from sheetscan.rules.mechanics.base import Mechanic
from sheetscan.rules.verdict import Score

_FLAT_REWARD = 13
_SYMBOLS = {
    "two-crosses": ("+2", "two crosses in the emptiest row"),
    "cross-each-row": ("+1", "a cross in each row"),
    "double-row": ("x2", "emptiest row doubles"),
    "plus-13": ("+13", "points"),
    "free-penalties": ("0", "penalties are free"),
}


@dataclass(frozen=True)
class Pairs(Mechanic):
    rewards: dict[str, list[str]]
    has_bonus: ClassVar[bool] = True
    free_crosses: ClassVar[bool] = True
    closes_many_rows: ClassVar[bool] = True

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return {
            box: Decoration("symbol", *_SYMBOLS[reward])
            for reward, pair in self.rewards.items()
            for box in pair
        }

    def _earned(self, boxes: Set[str]) -> set[str]:
        return {name for name, pair in self.rewards.items() if set(pair) <= boxes}

    def score(self, score: Score, boxes: Set[str], letter: str | None) -> Score:
        earned = self._earned(boxes)
        bonus = _lowest_row(score) * ("double-row" in earned) + _FLAT_REWARD * ("plus-13" in earned)
        penalties = 0 if "free-penalties" in earned else score.penalties
        return replace(score, bonus=score.bonus + bonus, penalties=penalties)

    def also_fair(self, score: Score, boxes: Set[str]) -> Iterator[tuple[str, int]]:
        earned, lowest = self._earned(boxes), _lowest_row(score)
        if "double-row" in earned:  # players double the row in its own field, or under bonus
            yield "bonus", score.bonus - lowest
            yield from ((name, 2 * lowest) for name in COLOURS if getattr(score, name) == lowest)
        if "free-penalties" in earned:
            yield "penalties", PENALTY_POINTS * sum(box in boxes for box in PENALTIES)


def _lowest_row(score: Score) -> int:
    return min(score.red, score.yellow, score.green, score.blue)
