"""Reads a list of players as people save one, and says what it did with every line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.tournament.people.names import LONGEST_NAME, player_code
from sheetscan.tournament.people.roster_columns import (
    AmbiguousRosterError,
    Column,
    Layout,
    find_layout,
    is_wordy,
)
from sheetscan.tournament.people.roster_tables import LARGEST_FILE, UNCALCULATED, Table, read_tables

__all__ = ["AmbiguousRosterError", "Column", "Roster", "load_roster", "roster_from_bytes"]

MOST_PLAYERS = 5000

_MOST_LINES_TOLD = 20
_LIST_MARK = re.compile(r"(\(?#?\d{1,4}(\s?[-\u2013.):]+\s*|\s)|[-*\u2013\u2022\u00b7]\s)(?=\D)")
_SURELY_A_TITLE = re.compile(
    r"[:?]$|^#+\s|qwixx|tournament|championship|participants|club night|meisterschaft|teilnehmer",
    re.IGNORECASE,
)
_LIKE_A_TITLE = re.compile(
    r"\d|(\S+\s){3}|\b(cup|club|night|league|roster|players)\b|turnier|liste\b",
    re.IGNORECASE,
)
_SUM = re.compile(r"(total|sum|summe|gesamt|count|anzahl|totaal)\b[\W\d]*(players)?", re.IGNORECASE)


@dataclass(frozen=True)
class PassedOverLine:
    number: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"line {self.number} ({self.reason}): {self.text}"


@dataclass(frozen=True)
class Roster:
    file_name: str
    names: tuple[str, ...]
    column: str
    """The one that was read, as `name_column` takes it."""
    choices: tuple[Column, ...]
    """The columns that could be read instead, this one among them."""
    passed_over: tuple[PassedOverLine, ...]
    """Every line that is neither empty, nor the header, nor a player."""
    notes: tuple[str, ...]
    encoding: str

    def summary(self) -> list[str]:
        """What to tell the organiser, a sentence a line."""
        count, untold = len(self.names), len(self.passed_over) - _MOST_LINES_TOLD
        span = self.names[0] if count == 1 else f"{self.names[0]} to {self.names[-1]}"
        column = self.column if self.column.isdigit() else f'"{self.column}"'
        return [
            f"Read {count} player{'s' * (count > 1)} from column {column} of {self.file_name}: "
            f"{span}.",
            *(f"Passed over {line}" for line in self.passed_over[:_MOST_LINES_TOLD]),
            *[f"Passed over {untold} more lines."] * (untold > 0),
            *self.notes,
            *[f"It is not UTF-8, and was read as {self.encoding}. Check the names with accents."]
            * (not self.encoding.startswith("UTF")),
        ]


def load_roster(path: Path, name_column: str | None = None) -> Roster:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(f"The roster {path} cannot be used: {error.strerror}.") from None
    return roster_from_bytes(data, str(path), name_column)


def roster_from_bytes(data: bytes, file_name: str, name_column: str | None = None) -> Roster:
    """Raises UsageError, or AmbiguousRosterError with the columns to choose from."""
    try:
        tables = read_tables(data)
        return _roster(file_name, find_layout(tables, name_column), tables)
    except UsageError as error:
        error.args = (f"The roster {file_name} cannot be used: {error}.",)
        raise


def _roster(file_name: str, layout: Layout, tables: list[Table]) -> Roster:
    rows = layout.table.rows
    names = {line: layout.name_in(row) for line, row in layout.body.items()}
    reasons = {line: "above the header" for line in rows if line < layout.header}
    if layout.guessed:
        reasons[layout.header] = "taken for the header"
    reasons |= dict.fromkeys([] if layout.header else _titles(layout, names), "a title")
    reasons |= dict(
        _not_players(layout, {n: name for n, name in names.items() if n not in reasons})
    )
    players = _without_list_marks({n: name for n, name in names.items() if n not in reasons})
    _check(players)
    passed_over = (
        PassedOverLine(
            line, ", ".join(filter(str.isprintable, filter(None, rows[line])))[:100], why
        )
        for line, why in sorted(reasons.items())
    )
    used = layout.describe(*layout.columns)
    choices = tuple(dict.fromkeys([used, *layout.choices()]))
    notes = tuple(_notes(layout, players, tables))
    found = tuple(players.values()), used.key, choices, tuple(passed_over), notes
    return Roster(file_name, *found, layout.table.encoding)


def _titles(layout: Layout, names: dict[int, str]) -> list[int]:
    """The lines above a list without a header."""
    lines = list(names)
    listed = [line for line in lines if _LIST_MARK.match(names[line])]
    if len(listed) > len(lines) / 2:
        return lines[: lines.index(listed[0])]
    apart = _set_apart(lines)
    if any(_LIKE_A_TITLE.search(names[n]) or _SURELY_A_TITLE.search(names[n]) for n in apart):
        return apart
    return [line for line in lines[:1] if _SURELY_A_TITLE.search(names[line])]


def _set_apart(lines: list[int]) -> list[int]:
    """The first one or two lines, if an empty line parts them from a longer, unbroken run."""
    for count in (1, 2):
        run = lines[count : 2 * count + 1]
        if len(run) > count and run[-1] - run[0] == count and run[0] > lines[count - 1] + 1:
            return lines[:count]
    return []


def _not_players(layout: Layout, names: dict[int, str]) -> Iterator[tuple[int, str]]:
    rows = layout.table.rows
    lettered = sum(any(map(str.isalpha, name)) for name in names.values()) >= len(names) / 2
    for line, name in names.items():
        if UNCALCULATED in name:
            raise UsageError(
                f"the formula in line {line} has no result. "
                "Open the file in a spreadsheet program, and save it again"
            )
        if rows[line] == rows.get(layout.header):
            yield line, "the header again"
        elif re.fullmatch(r"[-=_.*?\u2013\u2014\s]*", name) or (
            lettered and name.rstrip(".)").isdigit()
        ):
            yield line, "no name"
        elif _SUM.fullmatch(name):
            yield line, "a sum"


def _without_list_marks(names: dict[int, str]) -> dict[int, str]:
    marks = {line: _LIST_MARK.match(name) for line, name in names.items()}
    if sum(map(bool, marks.values())) <= len(names) / 2:
        return names
    return {
        n: name[mark.end() :].strip() if (mark := marks[n]) else name for n, name in names.items()
    }


def _check(players: dict[int, str]) -> None:
    if not players:
        raise UsageError("it names no players. Write one name a line")
    if len(players) > MOST_PLAYERS:
        raise UsageError(f"it names {len(players)} players, and the limit is {MOST_PLAYERS}")
    lines: dict[str, int] = {}
    for line, name in players.items():
        if len(name) > LONGEST_NAME:
            raise UsageError(f"the name in line {line} is longer than {LONGEST_NAME} characters")
        if (first := lines.setdefault(player_code(name), line)) != line:
            raise UsageError(
                f"two players are called {name} (lines {first} and {line}). "
                "Tell them apart, with an initial for example"
            )


def _notes(layout: Layout, players: dict[int, str], tables: list[Table]) -> Iterator[str]:
    odd = [n for n, name in players.items() if _LIKE_A_TITLE.search(name) or name[0] == "#"]
    rare = odd[:_MOST_LINES_TOLD] if len(odd) <= len(players) / 3 else []
    for line in [] if layout.header else _set_apart(list(players)) or rare:
        cure = 'put "Name" above the first player' if line == min(players) else "take it out"
        yield (
            f'Line {line} stands out, and was read as a player: "{players[line]}". '
            f"If it is a title, {cure}."
        )
    headings, wordy = layout.table.rows.get(layout.header), layout.wordy_columns()
    for n in range(layout.table.width):
        cells = {line: layout.table.rows[line][n] for line in players}
        unread = [f'"{cell[:40]}" in line {line}' for line, cell in cells.items() if is_wordy(cell)]
        if unread and n not in layout.columns and not (headings[n] if headings else n in wordy):
            yield f"Column {n + 1} has no heading, and was not read: {', '.join(unread[:3])}."
    for table in tables:
        if table.title != layout.table.title:
            yield f'Passed over the sheet "{table.title}"; only "{layout.table.title}" was read.'
