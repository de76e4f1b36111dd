"""Double A: a small box under each number but the last takes a second cross."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from sheetscan.rules.boxes import (
    BoxGroup,
    Row,
)
from sheetscan.rules.findings import Breach, finding
from sheetscan.rules.mechanics.base import Mechanic, Rows


@dataclass(frozen=True)
class SecondBoxes(Mechanic):
    def groups(self, rows: Rows) -> tuple[BoxGroup, ...]:
        return tuple(
            BoxGroup("again", "small boxes", ids, ("",) * len(ids), rows=(row.id,))
            for row in rows.values()
            if (ids := tuple(_seconds(row)))
        )

    def toward_lock(self, row: Row, boxes: Set[str]) -> int:
        return sum(second in boxes and cell in boxes for second, cell in _seconds(row).items())

    def check(self, rows: Rows, counted: Set[str], letter: str | None) -> Iterator[Breach]:
        for row in rows.values():
            for second, cell in _seconds(row).items():
                if second in counted and cell not in counted:
                    orphan = finding("orphan-second-cross", "error", [second], number=cell)
                    yield Breach(orphan, (second,))


def _seconds(row: Row) -> dict[str, str]:
    """Each small box, and the number above it."""
    return {f"{cell}-second": cell for cell in row.cells[: -row.closing_count]}
