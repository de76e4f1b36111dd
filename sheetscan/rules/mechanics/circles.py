"""Big Points: circles between two rows, which count in both."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from sheetscan.rules.boxes import (
    BoxGroup,
)
from sheetscan.rules.findings import Breach, finding
from sheetscan.rules.mechanics.base import Mechanic, Rows


@dataclass(frozen=True)
class Circles(Mechanic):
    between: list[list[str]]

    def groups(self, rows: Rows) -> tuple[BoxGroup, ...]:
        return tuple(
            BoxGroup(
                "circles",
                "circles",
                ids=tuple(f"{above}-{below}-{number}" for number in rows[above].numbers),
                captions=tuple(map(str, rows[above].numbers)),
                rows=(above, below),
            )
            for above, below in self.between
        )

    def check(self, rows: Rows, counted: Set[str], letter: str | None) -> Iterator[Breach]:
        for group in self.groups(rows):
            for circle, *beside in zip(
                group.ids, *(rows[r].cells for r in group.rows), strict=True
            ):
                if circle in counted and counted.isdisjoint(beside):
                    yield Breach(
                        finding("orphan-circle", "error", [circle], beside=beside), (circle,)
                    )
