"""The boxes that a sheet prints, by their ids."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

COLOURS = ("red", "yellow", "green", "blue")
COLOUR_BY_INITIAL = {colour[0].upper(): colour for colour in COLOURS}
PENALTIES = tuple(f"penalty-{n}" for n in range(1, 5))
PENALTY_POINTS = 5


@dataclass(frozen=True)
class Row:
    """A row, named after the colour of its lock. Tuples run left to right."""

    id: str
    numbers: tuple[int, ...]
    colours: tuple[str, ...]
    closing_count: int

    @cached_property
    def cells(self) -> tuple[str, ...]:
        return tuple(f"{self.id}-{number}" for number in self.numbers)

    @property
    def closing_cells(self) -> tuple[str, ...]:
        return self.cells[-self.closing_count :]

    @property
    def lock(self) -> str:
        return f"{self.id}-lock"

    @property
    def multicoloured(self) -> bool:
        return len(set(self.colours)) > 1


Shape = Literal["circles", "small boxes", "strip"]


@dataclass(frozen=True)
class BoxGroup:
    """A line of boxes that a mechanic adds. Printing and reading go by its shape alone.

    Circles and small boxes lie under the numbers of `rows[0]`, from the left. A strip lies
    below all rows.
    """

    title: str
    shape: Shape
    ids: tuple[str, ...]
    captions: tuple[str, ...]
    """What each box has printed in it."""
    rows: tuple[str, ...] = ()
    """The rows in which a cross here counts."""
    colours: tuple[str, ...] = ()
    """Of each box of a strip, where they have one."""
    scores: bool = True


@dataclass(frozen=True)
class Decoration:
    """How a number is printed to show that a mechanic concerns it."""

    kind: Literal["ring", "frame", "symbol", "double"]
    badge: str = ""
    """The text of a symbol."""
    meaning: str = ""
    linked_to: str | None = None
