"""A sheet of paper, with all that is known about it by construction."""

from dataclasses import dataclass, field

import numpy as np

from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from training.generator.canvas import Canvas, Rect


@dataclass
class Paper:
    canvas: Canvas
    variant: Variant
    letter: str | None
    boxes: dict[str, Rect]
    totals: dict[str, Rect]
    printed: dict[str, str]
    colours: dict[str, str]
    decorations: dict[str, str]
    extras: list[Rect] = field(default_factory=list)
    blur: float = 0
    """Softness of the print itself, in columns."""
    marked: set[str] = field(default_factory=set)
    filled: set[str] = field(default_factory=set)
    """Boxes that are blacked out: corrections, unless they are in `marked` too."""
    written: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    """How the sheet was made, to sort failures by."""

    @property
    def frame(self) -> Array:
        top, bottom = self.variant.rows[0], self.variant.rows[-1]
        corners = top.cells[0], top.lock, bottom.lock, bottom.cells[0]
        return np.array([self.boxes[box][:2] for box in corners])


def standard_print(variant: Variant) -> tuple[dict[str, str], dict[str, str]]:
    """What a variant prints in each box, and in which colour."""
    printed = {box: box.rpartition("-")[2] for line in variant.lines for box in line}
    colours = {row.lock: row.id for row in variant.rows}
    for row in variant.rows:
        colours.update(zip(row.cells, row.colours, strict=True))
    return printed, colours
