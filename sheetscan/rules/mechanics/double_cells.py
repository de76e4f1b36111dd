"""Double B: some numbers take two crosses at once."""

from collections.abc import Set
from dataclasses import dataclass
from typing import ClassVar

from sheetscan.rules.boxes import Decoration, Row
from sheetscan.rules.mechanics.base import Mechanic


@dataclass(frozen=True)
class DoubleCells(Mechanic):
    cells: list[str]
    """The sources disagree, so what a sheet prints replaces these."""
    free_crosses: ClassVar[bool] = True

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return dict.fromkeys(self.cells, Decoration("double", "2x", "takes two crosses"))

    def extra_crosses(self, row: Row, boxes: Set[str]) -> int:
        return sum(cell in boxes for cell in self.cells if cell in row.cells)

    def toward_lock(self, row: Row, boxes: Set[str]) -> int:
        return self.extra_crosses(row, boxes - set(row.closing_cells))
