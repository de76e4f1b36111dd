"""What a photo's path says about its evening, round, table and player."""

import re
from pathlib import PurePosixPath

from sheetscan.inputs.file_names import is_automatic, original_name
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.people.names import name_key, tidy

_ROUND_WORDS, _TABLE_WORDS = "round|runde|ronde|manche|rd|r", "table|tisch|tafel|t"
_ONLY_A_PLACE = re.compile(rf"(({_ROUND_WORDS}|{_TABLE_WORDS})\W*\d+\W*)+")
_UPLOAD = re.compile(r"(.*/)?upload-[\da-f]{16}\.\w+")
_YEAR, _MONTH, _DAY = r"(?P<year>20\d\d)", r"(?P<month>0?[1-9]|1[0-2])", r"(?P<day>[0-3]?\d)"
_MONTH_NAMES = (
    *("jan", "feb", "m[aä]r|maa|mrt", "apr", "ma[iy]|mei", "jun"),
    *("jul", "aug", "sep", "o[ck]t", "nov", "de[cz]"),
)
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTH_NAMES)})[a-z]{{0,6}}"
_DATES = [
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-_. ]{_MONTH}[-_. ]{_DAY}",
        rf"{_YEAR}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)",
        rf"{_DAY}[-_.]{_MONTH}[-_.](?P<year>(20)?\d\d)",
        rf"{_MONTH}[-_.]{_DAY}[-_.](?P<year>(20)?\d\d)",
        rf"{_DAY}\.?[-_ ]?{_MONTH_NAME}[-_ ]?{_YEAR}",
        rf"{_MONTH_NAME}[-_ ]{_DAY},?[-_ ]{_YEAR}",
    )
]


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
    parts = [name_key(_dated(part.removesuffix(".zip"))[1]) for part in file.parent.parts]
    player: str | None = roster.get(name_key(file.stem)) or roster.get(name_key(file.name))
    if player is None:
        name = _plain_name(file)
        if _names_nobody(file):
            parts.append(name_key(name))
        else:
            player = roster.get(name_key(name), name)
    return Place(_number(_ROUND_WORDS, parts), _number(_TABLE_WORDS, parts), player)


def date_of(path: str) -> str | None:
    """The evening, as 2026-03-12, from a folder's name or from beside a player's."""
    file = PurePosixPath(path)
    named = not _names_nobody(file)  # a camera's date is no evening
    parts = [*file.parent.parts, *[file.stem] * named]
    return next(filter(None, (_dated(part)[0] for part in reversed(parts))), None)


def upload_path(digest: str, extension: str, place: Place) -> str:
    parts = [f"{k}-{n}" for k, n in (("round", place.round), ("table", place.table)) if n]
    return "/".join([*parts, f"upload-{digest[:16]}{extension}"])


def is_upload(path: str) -> bool:
    return bool(_UPLOAD.fullmatch(path))


def _plain_name(file: PurePosixPath) -> str:
    return original_name(tidy(_dated(original_name(file.stem))[1].replace("_", " ")))


def _names_nobody(file: PurePosixPath) -> bool:
    name = _plain_name(file)
    return (
        is_automatic(file.stem)
        or is_automatic(name)
        or bool(_ONLY_A_PLACE.fullmatch(name_key(name)))
    )


def _dated(text: str) -> tuple[str | None, str]:
    """The date in a name, and the rest of it."""
    match = next(filter(None, (form.search(text) for form in _DATES)), None)
    if match is None:
        return None, text
    month = match["month"].lower()
    names = (n for n, name in enumerate(_MONTH_NAMES, 1) if re.fullmatch(name, month))
    date = f"20{match['year'][-2:]}-{next(names, None) or int(month):02}-{int(match['day']):02}"
    return date, f"{text[: match.start()]} {text[match.end() :]}".strip(" -_,")
