"""A sheet of paper, with all that is known about it by construction."""

from dataclasses import dataclass, field, replace

from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.template.model import frame_of
from training.synth.canvas import Canvas, Rect
from training.synth.pens import WRITING, Pen

_WEAK_SIGNS = ("dot", "line")


@dataclass(frozen=True)
class BoxInk:
    """What lies in a box, in the reader's terms."""

    sign: str
    pen: Pen
    second_pen: bool = False
    ring: bool = False
    second_cross: bool = False

    def under(self, later: "BoxInk") -> "BoxInk":
        """What the box shows once more ink is put on this."""
        if later.sign in _WEAK_SIGNS:
            return later if self.sign == "dot" else self
        if self.sign in _WEAK_SIGNS or later.sign == "filled":
            return later
        signs = {self.sign, later.sign}
        sign = "cross" if "cross" in signs else self.sign if len(signs) == 1 else "other"
        ring = signs == {"cross", "circle"}
        return replace(self, sign=sign, second_pen=later.pen != self.pen, ring=ring)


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
    row_totals: dict[str, Rect] = field(default_factory=dict)
    """A column of scores beside the rows."""
    labels: dict[str, Rect] = field(default_factory=dict)
    """The printed name of each row, tightly."""
    blur: float = 0
    """Softness of the print itself, in columns."""
    marked: set[str] = field(default_factory=set)
    """What the player meant."""
    ink: dict[str, BoxInk] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    names: list[tuple[str, Rect]] = field(default_factory=list)
    """Each word that is written level, and its room."""
    notes: dict[str, str] = field(default_factory=dict)
    """How the sheet was made, to sort failures by."""

    @property
    def frame(self) -> Array:
        return frame_of(self.variant, {box: rect[:2] for box, rect in self.boxes.items()})

    @property
    def fields(self) -> dict[str, Rect]:
        """Where the player writes each total."""
        return self.totals | self.row_totals

    def note(self, box: str, ink: BoxInk) -> None:
        self.ink[box] = self.ink[box].under(ink) if box in self.ink else ink

    def sign(self, box: str) -> str:
        """What a reader should see in a box. Writing shows where no sign is."""
        sign = self.ink[box].sign if box in self.ink else "nothing"
        if sign in ("nothing", *_WEAK_SIGNS):
            middle = self.canvas.window(self.boxes[box].scaled(0.72))
            written = self.canvas.layer[*middle, WRITING] > 127
            if written.any() and max(written.any(0).mean(), written.any(1).mean()) > 0.45:
                return "writing"
        return sign

    def fresh(self) -> "Paper":
        """Another sheet from the same pad."""
        blank = replace(self, canvas=self.canvas.copy(), marked=set(), ink={}, written={}, names=[])
        return replace(blank, printed=dict(self.printed), notes=dict(self.notes))

    def lose_colour(self) -> None:
        self.colours = dict.fromkeys(self.colours, "none")


def standard_print(variant: Variant) -> tuple[dict[str, str], dict[str, str]]:
    """What a variant prints in each box, and in which colour."""
    printed = {
        box: box.rpartition("-")[2] for line in variant.lines for box in line if "second" not in box
    }
    return printed, dict(variant.box_colours)


def decoration_kinds(variant: Variant, letter: str | None) -> dict[str, str]:
    return {box: decoration.kind for box, decoration in variant.decorations(letter).items()}
