"""Connected, The Chain: crossing one end of a link forces a cross on the other."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import ClassVar

from sheetscan.rules.boxes import (
    Decoration,
)
from sheetscan.rules.findings import Breach, finding
from sheetscan.rules.mechanics.base import Mechanic, Rows


@dataclass(frozen=True)
class Links(Mechanic):
    sheets: dict[str, list[list[str]]]
    free_crosses: ClassVar[bool] = True

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(self.sheets)

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return {
            box: Decoration("ring", linked_to=other)
            for upper, lower in self.sheets.get(letter or "", [])
            for box, other in ((upper, lower), (lower, None))
        }

    def check(self, rows: Rows, counted: Set[str], letter: str | None) -> Iterator[Breach]:
        for link in self.sheets.get(letter or "", []):
            missing, crossed = sorted(link, key=counted.__contains__)
            if crossed in counted and missing not in counted:
                yield Breach(
                    finding("broken-chain", "error", link, crossed=crossed, missing=missing)
                )
