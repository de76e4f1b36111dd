"""What a photo's path says about its round, table and player."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from sheetscan.tournament.names import name_key, tidy

_ROUND_WORDS, _TABLE_WORDS = "round|runde|ronde|manche|rd|r", "table|tisch|tafel|t"
_NO_NAME = re.compile(
    r"(img|image|dsc[nf]?|pxl|mvimg|p|photo|foto|bild|pic|picture|scan|sheet|sheets|page|upload)"
    r"([\W\d].*)?|(whatsapp|screenshot|signal|scanned)\b.*|[\W\d]*|[\da-f-]{12,}"
    rf"|(({_ROUND_WORDS}|{_TABLE_WORDS})\W*\d+\W*)+"
)
_COPY = re.compile(r"(\s*\(\d+\)|[\s-]+(copy|kopie)(\s\d+)?)+$", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    round: int | None = None
    table: int | None = None
    player: str | None = None


def _number(words: str, parts: list[str]) -> int | None:
    """From the deepest part that has one: "Round 1", "r01", "1. Runde"."""
    for part in reversed(parts):
        match = re.search(rf"(?<![^\W\d])(?:{words})\W*([0-9]{{1,4}})(?![0-9])", part)
        if match := match or re.match(rf"([0-9]{{1,4}})(?:st|nd|rd|th)?\W*(?:{words})$", part):
            return int(match[1])
    return None


def place_of(path: str, roster: dict[str, str]) -> Place:
    """`path` is relative to the folder, and `roster` has each player under their `name_key`."""
    file = PurePosixPath(path)
    parts = [name_key(part) for part in file.parent.parts]
    player: str | None = roster.get(name_key(file.stem)) or roster.get(name_key(file.name))
    if player is None:
        name = _COPY.sub("", tidy(file.stem.replace("_", " ")))
        if _NO_NAME.fullmatch(name_key(name)):
            parts.append(name_key(name))
        else:
            player = roster.get(name_key(name), name)
    return Place(_number(_ROUND_WORDS, parts), _number(_TABLE_WORDS, parts), player)
