"""The variants as data. `variants.json` states only what differs from the classic sheet."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from sheetscan.errors import UsageError

COLOURS = ("red", "yellow", "green", "blue")
PENALTIES = tuple(f"penalty-{n}" for n in range(1, 5))
PENALTY_POINTS = 5

_COLOUR_BY_INITIAL = {colour[0].upper(): colour for colour in COLOURS}
_FAMILIES = {
    "mixx": ("mixx_a", "mixx_b"),
    "gemixxt": ("mixx_a", "mixx_b"),
    "connected": ("connected_steps", "connected_chain"),
    "bonus": ("bonus_a", "bonus_b"),
    "max": ("classic", "longo", "big_points"),
}
_UNCONFIRMED = ("double", "doublea", "doubleb", "xchange", "lucky15")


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


@dataclass(frozen=True)
class CircleRow:
    """The Big Points circles between two rows."""

    above: Row
    below: Row

    @cached_property
    def cells(self) -> tuple[str, ...]:
        return tuple(f"{self.above.id}-{self.below.id}-{n}" for n in self.above.numbers)


@dataclass(frozen=True, eq=False)
class Variant:
    key: str
    name: str
    aliases: tuple[str, ...]
    source: str
    rows: tuple[Row, ...]
    lock_after: int
    most_crosses: int
    many_locks: bool
    circle_rows: tuple[CircleRow, ...]
    steps: dict[str, list[str]]
    links: dict[str, list[list[str]]]
    boxed: tuple[str, ...]
    bar_colours: tuple[str, ...]
    rewards: dict[str, list[str]]

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(self.steps or self.links)

    @property
    def columns(self) -> int:
        return len(self.rows[0].numbers)

    @property
    def bar(self) -> tuple[str, ...]:
        return tuple(f"bar-{n + 1}" for n in range(len(self.bar_colours)))

    @property
    def has_bonus(self) -> bool:
        return bool(self.steps or self.rewards)

    @property
    def score_parts(self) -> tuple[str, ...]:
        """The keys of a score that this variant's total is made of, as its sheet lists them."""
        return (*COLOURS, *(["bonus"] if self.has_bonus else []), "penalties")

    @property
    def grid(self) -> tuple[int, bool]:
        """The numbers in a row, and whether circles lie between the rows."""
        return self.columns, bool(self.circle_rows)

    @cached_property
    def box_colours(self) -> dict[str, str]:
        """The printed colour of each number and lock."""
        return {
            box: colour
            for row in self.rows
            for box, colour in zip((*row.cells, row.lock), (*row.colours, row.id), strict=True)
        }

    @cached_property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The box ids of the rows and circle rows, as they lie on the sheet."""
        lines: list[tuple[str, ...]] = []
        for row in self.rows:
            lines.append((*row.cells, row.lock))
            lines += [circles.cells for circles in self.circle_rows if circles.above is row]
        return tuple(lines)

    @cached_property
    def boxes(self) -> tuple[str, ...]:
        """Every box id, in reading order."""
        return (*(box for line in self.lines for box in line), *self.bar, *PENALTIES)

    @property
    def numbers(self) -> tuple[tuple[int, ...], ...]:
        return tuple(row.numbers for row in self.rows)

    def renumbered(self, numbers: tuple[tuple[int, ...], ...]) -> "Variant":
        """These rules, on a print-and-play sheet whose numbers run in another order."""
        if numbers == self.numbers:
            return self
        rows = {row.id: replace(row, numbers=n) for row, n in zip(self.rows, numbers, strict=True)}
        circles = tuple(CircleRow(rows[c.above.id], rows[c.below.id]) for c in self.circle_rows)
        return replace(self, rows=tuple(rows.values()), circle_rows=circles)

    def same_places(self, other: "Variant") -> dict[str, str]:
        """For each of these boxes, the one that lies in its place on the other's sheet."""
        places = {box: box for box in self.boxes if box in other.boxes}
        for mine, theirs in zip(self.rows, other.rows, strict=True):
            places.update(zip(mine.cells, theirs.cells, strict=False))
        return places

    def in_order(self, boxes: frozenset[str] | set[str]) -> tuple[str, ...]:
        return tuple(box for box in self.boxes if box in boxes)

    def decorations(self, letter: str | None) -> dict[str, str]:
        """The cells that are printed with a "ring", a "frame" or a "symbol"."""
        rings = [box for link in self.links.get(letter or "", []) for box in link]
        frames = [*self.steps.get(letter or "", []), *self.boxed]
        symbols = [box for pair in self.rewards.values() for box in pair]
        kinds = (("ring", rings), ("frame", frames), ("symbol", symbols))
        return {box: kind for kind, boxes in kinds for box in boxes}


def _build(key: str, data: dict[str, Any]) -> Variant:
    rising = list(range(2, data.get("highest", 12) + 1))
    numbers = data.get("numbers", [rising, rising, rising[::-1], rising[::-1]])
    colours = data.get("colours", [initial * len(rising) for initial in _COLOUR_BY_INITIAL])
    rows = {
        name: Row(
            name,
            tuple(printed),
            tuple(_COLOUR_BY_INITIAL[initial] for initial in initials),
            data.get("closing_numbers", 1),
        )
        for name, printed, initials in zip(COLOURS, numbers, colours, strict=True)
    }
    return Variant(
        key=key,
        name=data["name"],
        aliases=tuple(data["aliases"]),
        source=data["source"],
        rows=tuple(rows.values()),
        lock_after=data.get("lock_after", 5),
        most_crosses=data.get("most_crosses", 12),
        many_locks=data.get("many_locks", False),
        circle_rows=tuple(CircleRow(rows[a], rows[b]) for a, b in data.get("circles", [])),
        steps=data.get("steps", {}),
        links=data.get("links", {}),
        boxed=tuple(data.get("boxed", [])),
        bar_colours=tuple(_COLOUR_BY_INITIAL[initial] for initial in data.get("bar", "")),
        rewards=data.get("rewards", {}),
    )


@cache
def all_variants() -> dict[str, Variant]:
    data = json.loads(Path(__file__).with_name("variants.json").read_text(encoding="utf-8"))
    return {key: _build(key, entry) for key, entry in data.items()}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|qwixx", "", name.casefold())


def find_variant(name: str) -> Variant:
    """The variant with this key, or with this name on its box."""
    variants = all_variants()
    if not isinstance(name, str):
        raise UsageError(f"A variant is named by text such as 'classic', not by {name!r}.")
    if name in variants:
        return variants[name]
    wanted = "classic" if name.strip().casefold() == "qwixx" else _plain(name)
    for variant in variants.values():
        if wanted in map(_plain, (variant.key, variant.name, *variant.aliases)):
            return variant
    if wanted in _FAMILIES:
        choices = " or ".join(_FAMILIES[wanted])
        raise UsageError(f"The variant {name!r} is unclear. Choose {choices}.")
    if wanted in _UNCONFIRMED:
        raise UsageError(f"The variant {name!r} is not supported: its layout is unconfirmed.")
    raise UsageError(f"Unknown variant {name!r}. Choose one of: {', '.join(variants)}.")


def box_name(box: str) -> str:
    """A box as a player says it: "green 7", "red lock", "red-yellow circle 7"."""
    row, _, number = box.rpartition("-")
    return f"{row} circle {number}" if "-" in row else f"{row} {number}"


def box_names(boxes: tuple[str, ...] | list[str], most: int = 6) -> str:
    """Boxes as a phrase: "red 2, red 3 and green 7"."""
    names = [box_name(box) for box in boxes[:most]]
    if len(boxes) > most:
        names.append(f"{len(boxes) - most} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
