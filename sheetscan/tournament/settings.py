"""What the organiser has chosen. It is kept in the tournament's file."""

import re
from dataclasses import dataclass, field, fields
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.rules.variants import find_variant
from sheetscan.tournament.shapes import fits

MOST_ROUNDS = 999
MOST_TABLES = 9999
TABLE_SIZES = range(2, 6)
TIE_BREAKS = ("none", "other", "best-game")


@dataclass(frozen=True)
class Settings:
    title: str | None = None
    rounds: int | None = None
    """How many are planned, without the final."""
    table_size: int = 4
    roster: list[str] = field(default_factory=list)
    roster_file: str | None = None
    """Relative to the folder. None for a roster that was given on the page."""
    name_column: str | None = None
    roster_digests: dict[str, str] = field(default_factory=dict)
    """Of each possible roster file when it was last looked at, to notice a new or changed one."""
    placings: list[float] = field(default_factory=list)
    """Points for first place at a table, second, and so on. Empty: rank by total points."""
    tie_break: str = "none"
    lock_after: int | None = None
    variants: dict[str, str] = field(default_factory=dict)
    """By round, and under "all" for the other rounds."""
    template: str | None = None
    """The text of a template file."""
    dated_rounds: dict[str, int] = field(default_factory=dict)
    """The event's number for each evening's round, under keys like "2026-03-12/1"."""

    @property
    def uses_placings(self) -> bool:
        return bool(self.placings) or self.tie_break == "other"

    def variant_of(self, round_number: int | None) -> str | None:
        return self.variants.get(str(round_number), self.variants.get("all"))


def parse_settings(stored: dict[str, Any]) -> Settings:
    known = [each for each in fields(Settings) if each.name in stored]
    if not all(fits(stored[each.name], each.type) for each in known):
        raise ValueError(stored)
    return Settings(**{each.name: stored[each.name] for each in known})


def parse_placings(text: str) -> list[float]:
    if text.strip().casefold() in ("", "none"):
        return []
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?([-, ]+[0-9]{1,6}(\.[0-9]+)?)*", text.strip()):
        raise UsageError(f"Placings are points such as 5-3-2-1, or none; not {text!r}.")
    placings = [float(points) for points in re.findall(r"[0-9.]+", text)]
    if placings != sorted(placings, reverse=True):
        raise UsageError("Placings start with the winner's points, and the most points win.")
    return placings


def with_variants(
    variants: dict[str, str], for_all: str | None, by_round: list[str] | None
) -> dict[str, str]:
    """After --variant and --round-variant; the name "auto" takes a choice back."""
    choices = {"all": for_all} if for_all else {}
    for entry in by_round or []:
        if not (match := re.fullmatch(r"\s*0*([0-9]{1,3})\s*[=:](.+)", entry)):
            raise UsageError(
                f"--round-variant takes a round and a variant: 3=longo, not {entry!r}."
            )
        choices[match[1]] = match[2]
    chosen = variants | choices
    return {key: find_variant(name).key for key, name in chosen.items() if name != "auto"}
