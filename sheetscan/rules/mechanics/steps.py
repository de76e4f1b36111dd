"""Connected, The Steps: framed numbers score again, as a fifth row."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import ClassVar

from sheetscan.rules.boxes import Decoration
from sheetscan.rules.mechanics.base import Mechanic
from sheetscan.rules.verdict import Score, points


@dataclass(frozen=True)
class Steps(Mechanic):
    sheets: dict[str, list[str]]
    has_bonus: ClassVar[bool] = True

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(self.sheets)

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return dict.fromkeys(self.sheets.get(letter or "", []), Decoration("frame"))

    def score(self, score: Score, boxes: Set[str], letter: str | None) -> Score:
        crossed = sum(box in boxes for box in self.sheets.get(letter or "", []))
        return replace(score, bonus=score.bonus + points(crossed))
