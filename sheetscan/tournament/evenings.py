"""Numbers the rounds of several dated evenings in one folder, each of which starts at round 1."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass

_MISREAD_BOXES = 4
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
    """The event's number for each `round_key`. The `known` ones stay, as decisions name them.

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


def _are_late_photos(sheets: Sequence[DatedSheet], earlier: Sequence[DatedSheet]) -> bool:
    """Printed sheets that were photographed a day later, or again, are of the same game."""
    marks = {sheet.code: sheet.marked for sheet in earlier}
    return bool(earlier) and all(
        sheet.code and len(sheet.marked ^ marks.get(sheet.code, sheet.marked)) <= _MISREAD_BOXES
        for sheet in sheets
    )
