"""An entry of the log: an act, with who made it, when and why."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, TypeVar

import msgspec

from sheetscan.rules.variants import find_variant
from sheetscan.tournament.ledger import acts

COMMAND_LINE = "command line"
SHEETSCAN = "sheetscan"
"""The author of what follows from the folder by itself."""

A = TypeVar("A", bound=acts.Act, covariant=True)

ABOUT_A_PAPER = (acts.OnPaper, acts.Seen, acts.Alike, acts.File, acts.Reread)

_ESSENTIAL = (acts.Evidence, acts.File, acts.Reread, acts.Evenings, acts.Options, acts.Roster)
"""Leaving out a damaged one of these would change results that nobody could put right."""


@dataclass(frozen=True, eq=False)
class Entry(Generic[A]):
    id: int
    """Below 1 for what was carried over from a file of format 1 or 2."""
    mark: str
    """Random, so that no entry of a restored copy is taken for another with its id."""
    step: int
    """The id of the first entry that was made together with it."""
    time: str
    """In UTC."""
    author: str
    reason: str | None
    sheet: int | None
    record: str | None
    """A sheet's marks as JSON, in the form of `rules.record`."""
    act: A

    @property
    def action(self) -> str:
        return str(self.act.__struct_config__.tag)

    @property
    def is_decision(self) -> bool:
        """Whether the list of decisions has it."""
        return self.id > 0 and not self.act.routine

    @property
    def local_time(self) -> str:
        with suppress(ValueError, OverflowError, TypeError):
            moment = datetime.fromisoformat(self.time).replace(tzinfo=UTC).astimezone()
            return f"{moment:%Y-%m-%d %H:%M}"
        return str(self.time)


@dataclass(frozen=True)
class Draft:
    """An entry that is not in the log yet."""

    act: acts.Act
    sheet: int | None = None
    reason: str | None = None
    record: str | None = None
    detail: str | None = None
    """The bulky part of a reading, which only pictures need."""


def stored_act(act: acts.Act) -> tuple[str, str]:
    """Its action and its value. `json` escapes a file's name that is not valid Unicode."""
    value = msgspec.to_builtins(act)
    return value.pop("type"), json.dumps(value, separators=(",", ":"))


def parse_act(action: str, text: str, sheet: int | None) -> acts.Act:
    """A damaged decision is left out. Other damage raises ValueError."""
    kind = acts.KINDS.get(action, acts.Damaged)
    try:
        act = msgspec.convert(json.loads(text) or {}, kind)
        if variant := getattr(act, "variant", None):
            find_variant(variant)
        if sheet is None and isinstance(act, ABOUT_A_PAPER):
            raise ValueError(action)
    except (ValueError, TypeError):
        if issubclass(kind, _ESSENTIAL):
            raise ValueError(action) from None
        return acts.Damaged()
    return act
