"""Numbers the rounds of several dated evenings in one folder, each of which starts at round 1."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass

MISREAD_BOXES = 4
"""Two photos of one sheet are not read further apart than this."""


@dataclass(frozen=True)
class DatedSheet:
    date: str
    round: int
    code: str | None
    """The player's, on a printed sheet."""
    marked: Set[str]


def round_key(date: str, number: int) -> str:
    return f"{date}/{number}"


def number_rounds(
    sheets: Sequence[DatedSheet], known: dict[str, int], taken: Set[int]
) -> dict[str, int]:
    """The event's number for each `round_key`. The `known` ones stay.

    A round keeps its own number unless another date has it. From there on, that evening's rounds
    follow all that are `taken`.
    """
    games = defaultdict(list)
    for sheet in sheets:
        games[sheet.date, sheet.round].append(sheet)
    numbers = dict(known)
    for (date, number), own in sorted(games.items()):
        if round_key(date, number) in numbers:
            continue
        holders = [key.partition("/")[0] for key, value in numbers.items() if value == number]
        earlier = [sheet for holder in holders for sheet in games.get((holder, number), ())]
        repeats = bool(holders) and not _are_late_photos(own, earlier)
        if repeats or any(numbers.get(round_key(date, n), n) != n for n in range(1, number)):
            numbers[round_key(date, number)] = max([*taken, *numbers.values()]) + 1
        else:
            numbers[round_key(date, number)] = number
    return numbers


def in_order_of_dates(numbers: dict[str, int]) -> dict[int, int]:
    """The new number of each round that has to move for the evenings to follow each other."""
    if all(key.endswith(f"/{number}") for key, number in numbers.items()):
        return {}  # the folders count the rounds themselves
    keys = sorted(numbers, key=lambda key: (key[:10], int(key[11:])))
    order = list(dict.fromkeys(numbers[key] for key in keys))
    return {old: new for old, new in zip(order, sorted(order), strict=True) if old != new}


def _are_late_photos(sheets: Sequence[DatedSheet], earlier: Sequence[DatedSheet]) -> bool:
    """Printed sheets that were photographed a day later, or again, are of the same game."""
    marks = {sheet.code: sheet.marked for sheet in earlier}
    return bool(earlier) and all(
        sheet.code and len(sheet.marked ^ marks.get(sheet.code, sheet.marked)) <= MISREAD_BOXES
        for sheet in sheets
    )
