"""Bonus A: each boxed number uses a field of a bar, which gives a free cross."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import ClassVar

from sheetscan.rules.boxes import (
    COLOUR_BY_INITIAL,
    BoxGroup,
    Decoration,
)
from sheetscan.rules.findings import Breach, finding
from sheetscan.rules.mechanics.base import Mechanic, Rows


@dataclass(frozen=True)
class BonusBar(Mechanic):
    boxed: list[str]
    colours: str
    """The initial of each field's colour."""
    free_crosses: ClassVar[bool] = True

    def groups(self, rows: Rows) -> tuple[BoxGroup, ...]:
        ids = tuple(f"bar-{n + 1}" for n in range(len(self.colours)))
        colours = tuple(COLOUR_BY_INITIAL[initial] for initial in self.colours)
        return (BoxGroup("Bonus", "strip", ids, tuple(self.colours), (), colours, scores=False),)

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return dict.fromkeys(self.boxed, Decoration("frame"))

    def check(self, rows: Rows, counted: Set[str], letter: str | None) -> Iterator[Breach]:
        boxed = [box for box in self.boxed if box in counted]
        used = sum(box in counted for box in self.groups(rows)[0].ids)
        if used < len(boxed):
            yield Breach(finding("bonus-bar-short", "warning", boxed, due=len(boxed), used=used))
