"""What the organiser has chosen. It is kept in the tournament's file."""

import re
from dataclasses import dataclass, field

from sheetscan.errors import UsageError
from sheetscan.rules.variants import find_variant


@dataclass(frozen=True)
class Settings:
    roster: list[str] = field(default_factory=list)
    roster_file: str | None = None
    """Relative to the folder. It is read again at each run, for as long as it is there."""
    placings: list[float] = field(default_factory=list)
    """Points for first place at a table, second, and so on. Empty: rank by total points."""
    tie_break: str = "none"
    lock_after: int | None = None
    variants: dict[str, str] = field(default_factory=dict)
    """By round, and under "all" for the other rounds."""
    template: str | None = None
    """The text of a template file."""

    def variant_of(self, round_number: int | None) -> str | None:
        return self.variants.get(str(round_number), self.variants.get("all"))


def parse_placings(text: str) -> list[float]:
    if text.casefold() == "none":
        return []
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?([-, ]+[0-9]{1,6}(\.[0-9]+)?)*", text.strip()):
        raise UsageError(f"--placings takes points such as 5-3-2-1, or none; not {text!r}.")
    placings = [float(points) for points in re.findall(r"[0-9.]+", text)]
    if placings != sorted(placings, reverse=True):
        raise UsageError("--placings starts with the winner's points, and the most points win.")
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
