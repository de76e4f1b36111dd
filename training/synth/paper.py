"""A sheet of paper, with all that is known about it by construction."""

from dataclasses import dataclass, field

from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.template.model import frame_of
from training.synth.canvas import Canvas, Rect
from training.synth.pens import Ink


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
    inks: dict[str, Ink] = field(default_factory=dict)
    """The ink of each box's own mark."""
    written: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    """How the sheet was made, to sort failures by."""

    @property
    def frame(self) -> Array:
        return frame_of(self.variant, {box: rect[:2] for box, rect in self.boxes.items()})


def standard_print(variant: Variant) -> tuple[dict[str, str], dict[str, str]]:
    """What a variant prints in each box, and in which colour."""
    printed = {box: box.rpartition("-")[2] for line in variant.lines for box in line}
    return printed, dict(variant.box_colours)


def decoration_kinds(variant: Variant, letter: str | None) -> dict[str, str]:
    return {box: decoration.kind for box, decoration in variant.decorations(letter).items()}
