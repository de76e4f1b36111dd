"""What the organiser has chosen. The log has every change of it."""

import re
from typing import Literal, get_args

from msgspec import Struct

from sheetscan.errors import UsageError
from sheetscan.rules.variants import find_variant

MOST_ROUNDS = 999
MOST_TABLES = 9999
TABLE_SIZES = range(2, 6)
TieBreak = Literal["total", "place-points", "wins", "best-game", "head-to-head", "last-round"]
TIE_BREAKS: tuple[TieBreak, ...] = get_args(TieBreak)


class Settings(Struct, frozen=True):
    title: str | None = None
    rounds: int | None = None
    """How many are planned, without the finals."""
    table_size: int = 4
    placings: list[float] = []
    """Points for first place at a table, second, and so on. Empty: rank by total points."""
    tie_breaks: list[TieBreak] = []
    lock_after: int | None = None
    variants: dict[str, str] = {}
    """By round, and under "all" for the other rounds."""
    template: str | None = None
    """The text of a template file."""

    @property
    def shows_placings(self) -> bool:
        return bool(self.placings) or "place-points" in self.tie_breaks

    @property
    def needs_tables(self) -> bool:
        return self.shows_placings or not {"wins", "head-to-head"}.isdisjoint(self.tie_breaks)

    def variant_of(self, round_number: int | None) -> str | None:
        return self.variants.get(str(round_number), self.variants.get("all"))


def parse_tie_breaks(text: str) -> list[str]:
    """From a list such as "wins, best-game"."""
    short = {"none": [], "other": ["place-points", "total"]}
    words = re.findall(r"[^,;\s]+", text.casefold())
    names = [name for word in words for name in short.get(word, [word])]
    if unknown := [name for name in names if name not in TIE_BREAKS]:
        raise UsageError(
            f"There is no tie-break {unknown[0]!r}. Choose from {', '.join(TIE_BREAKS)}, or none."
        )
    return list(dict.fromkeys(names))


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
