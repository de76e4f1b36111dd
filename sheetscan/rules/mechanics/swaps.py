"""X-Change: fields that each swap the white sum once. They score nothing."""

from dataclasses import dataclass

from sheetscan.rules.boxes import BoxGroup
from sheetscan.rules.mechanics.base import Mechanic, Rows


@dataclass(frozen=True)
class Swaps(Mechanic):
    numbers: list[list[int]]

    def groups(self, rows: Rows) -> tuple[BoxGroup, ...]:
        ids = tuple(f"swap-{n + 1}" for n in range(len(self.numbers)))
        captions = tuple(f"{first}/{second}" for first, second in self.numbers)
        return (BoxGroup("Swaps", "strip", ids, captions, scores=False),)
