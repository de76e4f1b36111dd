"""What a mechanic can add to the classic game. Each overrides only what it needs."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import ClassVar

from sheetscan.rules.boxes import BoxGroup, Decoration, Row
from sheetscan.rules.findings import Breach
from sheetscan.rules.verdict import Score

Rows = Mapping[str, Row]


@dataclass(frozen=True)
class Mechanic:
    """Its fields are the keys of its entry in `variants.json`."""

    has_bonus: ClassVar[bool] = False
    free_crosses: ClassVar[bool] = False
    """Whether a turn can leave more crosses than the dice give."""
    closes_many_rows: ClassVar[bool] = False

    @property
    def letters(self) -> tuple[str, ...]:
        """Of the sheets that a pad has, where they differ."""
        return ()

    def groups(self, rows: Rows) -> tuple[BoxGroup, ...]:
        return ()

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return {}

    def extra_crosses(self, row: Row, boxes: Set[str]) -> int:
        """What counts in a row beyond one for each marked box."""
        return 0

    def toward_lock(self, row: Row, boxes: Set[str]) -> int:
        """What counts toward a row's last number beyond its crossed numbers."""
        return 0

    def check(self, rows: Rows, counted: Set[str], letter: str | None) -> Iterator[Breach]:
        yield from ()

    def score(self, score: Score, boxes: Set[str], letter: str | None) -> Score:
        return score

    def also_fair(self, score: Score, boxes: Set[str]) -> Iterator[tuple[str, int]]:
        """Other numbers that a player may rightly write in a field."""
        yield from ()
