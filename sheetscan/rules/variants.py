"""The variants as data. `variants.json` states only what differs from the classic sheet."""

import json
import os
import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from sheetscan.errors import UsageError
from sheetscan.rules.boxes import COLOUR_BY_INITIAL, COLOURS, PENALTIES, BoxGroup, Decoration, Row
from sheetscan.rules.mechanics import MECHANICS
from sheetscan.rules.mechanics.base import Mechanic
from sheetscan.rules.mechanics.double_cells import DoubleCells

M = TypeVar("M", bound=Mechanic)

OWN_QR_LETTER = "Z"
"""All clubs' own variants share it."""


@dataclass(frozen=True, eq=False)
class Variant:
    key: str
    name: str
    aliases: tuple[str, ...]
    families: tuple[str, ...]
    """Names that it shares with other variants, such as "mixx"."""
    source: str
    qr_letter: str
    plays_with: str
    """Variants that agree in this may sit at one table."""
    rows: tuple[Row, ...]
    """Red, yellow, green and blue, wherever they lie."""
    lock_after: int
    most_crosses: int
    any_order: bool
    """Whether each sheet has its numbers in an order of its own."""
    mechanics: tuple[Mechanic, ...]
    row_order: tuple[str, ...] = COLOURS
    has_locks: bool = True
    definition: str | None = None
    """All that a club's own variant says, as JSON text."""

    @property
    def reference(self) -> str:
        """What to store, so that `find_variant` gives these rules again without any file."""
        return self.definition or self.key

    @property
    def confirmed(self) -> bool:
        """Whether its layout has been compared with a printed sheet."""
        return not self.source.startswith("fan")

    @property
    def letters(self) -> tuple[str, ...]:
        return next(filter(None, (mechanic.letters for mechanic in self.mechanics)), ())

    @property
    def columns(self) -> int:
        return len(self.rows[0].numbers)

    @cached_property
    def row(self) -> dict[str, Row]:
        return {row.id: row for row in self.rows}

    @property
    def printed_rows(self) -> tuple[Row, ...]:
        """From the top of the sheet down."""
        return tuple(self.row[name] for name in self.row_order)

    @cached_property
    def groups(self) -> tuple[BoxGroup, ...]:
        return tuple(group for mechanic in self.mechanics for group in mechanic.groups(self.row))

    @property
    def strips(self) -> tuple[BoxGroup, ...]:
        return tuple(group for group in self.groups if group.shape == "strip")

    @cached_property
    def counts_in(self) -> dict[str, frozenset[str]]:
        """The boxes that count for each row: its numbers, its lock, and what a mechanic adds."""
        return {
            row.id: frozenset([*row.cells, row.lock]).union(
                *(g.ids for g in self.groups if row.id in g.rows)
            )
            for row in self.rows
        }

    def groups_under(self, row: Row) -> tuple[BoxGroup, ...]:
        return tuple(group for group in self.groups if group.rows[:1] == (row.id,))

    @property
    def has_bonus(self) -> bool:
        return any(mechanic.has_bonus for mechanic in self.mechanics)

    @property
    def score_parts(self) -> tuple[str, ...]:
        """The keys of a score that this variant's total is made of, as its sheet lists them."""
        return (*COLOURS, *(["bonus"] if self.has_bonus else []), "penalties")

    @property
    def grid(self) -> tuple[int, str | None]:
        """The numbers in a row, and the shape of what lies between the rows."""
        return self.columns, next((group.shape for group in self.groups if group.rows), None)

    @cached_property
    def box_colours(self) -> dict[str, str]:
        """The printed colour of each number and lock."""
        return {
            box: colour
            for row in self.rows
            for box, colour in zip(self.line(row), (*row.colours, row.id), strict=False)
        }

    def line(self, row: Row) -> tuple[str, ...]:
        """A row's numbers, and its lock if the sheet prints one."""
        return (*row.cells, row.lock) if self.has_locks else row.cells

    def _lines(self, rows: Iterable[Row]) -> tuple[tuple[str, ...], ...]:
        return tuple(
            ids
            for row in rows
            for ids in (self.line(row), *(g.ids for g in self.groups_under(row)))
        )

    @cached_property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The box ids of the rows and of what lies between them, as they lie on the sheet."""
        return self._lines(self.printed_rows)

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """The boxes with a number, row by row."""
        return tuple(box for row in self.rows for box in row.cells)

    @cached_property
    def boxes(self) -> tuple[str, ...]:
        """Every box id, in the reading order of the published sheet."""
        lines = (*self._lines(self.rows), *(strip.ids for strip in self.strips), PENALTIES)
        return tuple(box for line in lines for box in line)

    @property
    def numbers(self) -> tuple[tuple[int, ...], ...]:
        return tuple(row.numbers for row in self.rows)

    def mechanic(self, kind: type[M]) -> M | None:
        return next((each for each in self.mechanics if isinstance(each, kind)), None)

    def decorations(self, letter: str | None) -> dict[str, Decoration]:
        return {box: d for each in self.mechanics for box, d in each.decorations(letter).items()}

    def prints_like(self, other: "Variant", letter: str | None) -> bool:
        """Whether the same sheet of paper serves for both."""
        mine, theirs = ((v.boxes, v.box_colours, v.decorations(letter)) for v in (self, other))
        return mine == theirs

    def renumbered(self, numbers: Sequence[Sequence[int]]) -> "Variant":
        """These rules, on a sheet whose numbers run in another order."""
        printed = tuple(map(tuple, numbers))
        if printed == self.numbers:
            return self
        if list(map(sorted, printed)) != list(map(sorted, self.numbers)):
            raise UsageError(f"These are not the numbers of a {self.name} sheet.")
        rows = (replace(row, numbers=n) for row, n in zip(self.rows, printed, strict=True))
        return replace(self, rows=tuple(rows))

    def recoloured(self, colours: Sequence[Sequence[str]]) -> "Variant":
        rows = (replace(row, colours=tuple(c)) for row, c in zip(self.rows, colours, strict=True))
        return replace(self, rows=tuple(rows))

    def laid_out(self, row_order: Sequence[str] = COLOURS, has_locks: bool = True) -> "Variant":
        """These rules, on a home-made sheet."""
        if (tuple(row_order), has_locks) == (self.row_order, self.has_locks):
            return self
        if sorted(row_order) != sorted(COLOURS):
            raise UsageError(f"The rows must be {', '.join(COLOURS)}, each once.")
        return replace(self, row_order=tuple(row_order), has_locks=has_locks)

    def with_double_cells(self, cells: Iterable[str]) -> "Variant":
        printed = DoubleCells(list(self.in_order(set(cells))))
        mechanics = tuple(printed if isinstance(m, DoubleCells) else m for m in self.mechanics)
        return self if mechanics == self.mechanics else replace(self, mechanics=mechanics)

    def same_places(self, other: "Variant") -> dict[str, str]:
        """For each of these boxes, the one that lies in its place on the other's sheet."""
        places = {box: box for box in self.boxes if box in other.boxes}
        for mine, theirs in zip(self.rows, other.rows, strict=True):
            places.update(zip(mine.cells, theirs.cells, strict=False))
        return places

    def in_order(self, boxes: Set[str]) -> tuple[str, ...]:
        return tuple(box for box in self.boxes if box in boxes)


def build_variant(key: str, data: dict[str, Any]) -> Variant:
    rising = list(range(2, data.get("highest", 12) + 1))
    numbers = data.get("numbers", [rising, rising, rising[::-1], rising[::-1]])
    colours = data.get("colours", [initial * len(rising) for initial in COLOUR_BY_INITIAL])
    rows = (
        Row(
            name,
            tuple(printed),
            tuple(COLOUR_BY_INITIAL[initial] for initial in initials),
            data.get("closing_numbers", 1),
        )
        for name, printed, initials in zip(COLOURS, numbers, colours, strict=True)
    )
    return Variant(
        key=key,
        name=data["name"],
        aliases=tuple(data.get("aliases", [])),
        families=tuple(data.get("families", [])),
        source=data["source"],
        qr_letter=data["qr_letter"],
        plays_with=data.get("plays_with", key),
        rows=tuple(rows),
        lock_after=data.get("lock_after", 5),
        most_crosses=data.get("most_crosses", 12),
        any_order=data.get("any_order", False),
        mechanics=tuple(MECHANICS[name](**f) for name, f in data.get("mechanics", {}).items()),
    )


@cache
def built_in_data() -> dict[str, dict[str, Any]]:
    return dict(json.loads(Path(__file__).with_name("variants.json").read_text(encoding="utf-8")))


@cache
def all_variants() -> dict[str, Variant]:
    return {key: build_variant(key, entry) for key, entry in built_in_data().items()}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|qwixx", "", name.casefold())


def variants_called(name: str) -> list[Variant]:
    """By key, or by the name on the box, which a family may share."""
    wanted = "classic" if name.strip().casefold() == "qwixx" else _plain(name)
    return [
        each
        for each in all_variants().values()
        if wanted in map(_plain, (each.key, each.name, *each.aliases, *each.families))
    ]


def find_variant(name: str) -> Variant:
    """By its name or its `reference`. It opens no file, so the name may come from the network."""
    variants = all_variants()
    if not isinstance(name, str):
        raise UsageError(f"A variant is named by text such as 'classic', not by {name!r}.")
    if name in variants:
        return variants[name]
    if name.startswith("{"):
        from sheetscan.rules.own_variants import defined_variant

        return defined_variant(name)
    found = variants_called(name)
    if len(found) > 1:
        keys = " or ".join(each.key for each in found)
        raise UsageError(f"The variant {name!r} is unclear. Choose {keys}.")
    if not found:
        raise UsageError(f"Unknown variant {name!r}. Choose one of: {', '.join(variants)}.")
    return found[0]


def from_name_or_file(variant: str | os.PathLike[str]) -> str:
    """For `find_variant`, from what a user gave on this computer: a name, or a club's file."""
    if not isinstance(variant, os.PathLike) and not re.search(r"(?i)\.json(\.txt)?$", str(variant)):
        return variant
    from sheetscan.rules.own_variants import load_variant

    return load_variant(Path(variant)).reference
