"""Lucky 15: a track, whose number of crosses gives a bonus."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import ClassVar

from sheetscan.rules.boxes import (
    BoxGroup,
)
from sheetscan.rules.findings import Breach, finding
from sheetscan.rules.mechanics.base import Mechanic, Rows
from sheetscan.rules.verdict import Score


@dataclass(frozen=True)
class Track(Mechanic):
    points: list[int]
    """The bonus in all, for one cross, for two, and so on."""
    has_bonus: ClassVar[bool] = True
    free_crosses: ClassVar[bool] = True

    @property
    def _ids(self) -> tuple[str, ...]:
        return tuple(f"track-{n + 1}" for n in range(len(self.points)))

    def groups(self, rows: Rows) -> tuple[BoxGroup, ...]:
        return (BoxGroup("Track", "strip", self._ids, tuple(map(str, self.points))),)

    def check(self, rows: Rows, counted: Set[str], letter: str | None) -> Iterator[Breach]:
        last = max((n for n, box in enumerate(self._ids) if box in counted), default=0)
        if gaps := [box for box in self._ids[:last] if box not in counted]:
            yield Breach(finding("track-gap", "warning", gaps))

    def score(self, score: Score, boxes: Set[str], letter: str | None) -> Score:
        crossed = sum(box in boxes for box in self._ids)
        return replace(score, bonus=score.bonus + [0, *self.points][crossed])
