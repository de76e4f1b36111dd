"""Reads a seating that was made elsewhere: a table a line, a player a line, or a table a column."""

import re
from collections import defaultdict
from collections.abc import Callable

import msgspec

from sheetscan.errors import UsageError
from sheetscan.tournament.people.roster_tables import read_tables

_TABLE = r"(?:table|tisch|tafel)"
_ROUND = r"(?:round|runde|ronde)"
_NUMBER = re.compile(rf"(?:{_TABLE}|t)?\s*(\d{{1,3}})(?:\.0+)?(?:\s*[.:)]\s*(.*))?", re.IGNORECASE)
_HEADING = re.compile(rf"(?:{_TABLE}|player|name|naam|spieler|speler)s?\W*\d*", re.IGNORECASE)

Rows = dict[int, list[str]]
Seatings = dict[int | None, list[list[str]]]
"""The tables of each round in the file, or under None if it names no round."""
FindPlayer = Callable[[str], str]
"""Raises UsageError for a name that is nobody's."""


class _Printed(msgspec.Struct):
    tables: list[list[str]]


def read_seating(data: bytes, name: str, find: FindPlayer) -> tuple[Seatings, list[str]]:
    """With a sentence for each line that was passed over."""
    try:
        if data.lstrip().startswith(b"{"):
            return {None: [list(map(find, table)) for table in _json_tables(data)]}, []
        failures = []
        for table in read_tables(data):
            try:
                return _rounds(table.rows, find)
            except UsageError as failure:
                failures.append((table.width, failure))
        raise max(failures, key=lambda each: each[0])[1]
    except UsageError as error:
        raise UsageError(f"The seating {name} cannot be used: {str(error).rstrip('.')}.") from None


def _json_tables(data: bytes) -> list[list[str]]:
    try:
        return msgspec.json.decode(data, type=_Printed).tables
    except (ValueError, RecursionError) as error:
        cause = f'it needs "tables", as `round next --json` prints them ({error})'
        raise UsageError(cause) from None


def _rounds(rows: Rows, find: FindPlayer) -> tuple[Seatings, list[str]]:
    rows, header, above = _below_titles(rows, find)
    notes = [f"Passed over line {line} (a title): {text}" for line, text in above.items()]
    column = next((n for n, cell in enumerate(header) if re.fullmatch(_ROUND, cell, re.I)), None)
    if column is None:
        return {None: _tables(rows, header, find)}, notes
    rounds: dict[int, Rows] = defaultdict(dict)
    number = 0
    for line, row in rows.items():
        if row == header:
            continue
        if cell := row[column] or not number:  # an empty cell continues the round above it
            match = re.fullmatch(rf"(?:{_ROUND}|r)?\s*([1-9]\d{{0,2}})(\.0*)?", str(cell), re.I)
            if not match:
                raise UsageError(f'line {line} has no round\'s number under "{header[column]}"')
            number = int(match[1])
        rounds[number][line] = row[:column] + row[column + 1 :]
    header = header[:column] + header[column + 1 :]
    return {n: _tables(rounds[n], header, find) for n in sorted(rounds) or [0]}, notes


def _tables(rows: Rows, header: list[str], find: FindPlayer) -> list[list[str]]:
    if header and all(map(_NUMBER.fullmatch, filter(None, header))) and sum(map(bool, header)) > 1:
        columns = zip(header, *rows.values(), strict=True)
        rows = dict(enumerate(map(list, columns), 1))
    elif named := [n for n, cell in enumerate(header) if re.fullmatch(_TABLE, cell, re.I)]:
        wanted = [n for n, cell in enumerate(header) if _HEADING.fullmatch(cell)]
        if wanted != named:  # other columns, such as the seat, are no names
            rows = {line: [row[n] for n in wanted] for line, row in rows.items()}
    tables: dict[int, list[str]] = defaultdict(list)
    current = None
    for line, row in rows.items():
        numbered = [match for cell in row if (match := _NUMBER.fullmatch(cell))]
        if len(numbered) > 1:
            raise UsageError(f'line {line} has two numbers. Head one "Table", and the names "Name"')
        current = int(numbered[0][1]) if numbered else current
        cells = (match[2] if (match := _NUMBER.fullmatch(cell)) else cell for cell in row)
        tables[current or len(tables) + 1] += [find(cell) for cell in cells if cell]
    if not any(tables.values()):
        raise UsageError("it seats nobody")
    return [tables[number] for number in range(1, max(tables) + 1)]


def _below_titles(rows: Rows, find: FindPlayer) -> tuple[Rows, list[str], dict[int, str]]:
    """The rows of the seating, its header if it has one, and the lines above."""
    above: dict[int, str] = {}
    for line, row in rows.items():
        cells = list(filter(None, row))
        if len(cells) > 1 and not any(_is_player(cell, find) for cell in cells):
            if any(_HEADING.fullmatch(cell) for cell in cells):
                return {n: each for n, each in rows.items() if n > line}, row, above
            break
        if len(cells) > 1 or _is_player(cells[0], find) or _NUMBER.fullmatch(cells[0]):
            break
        above[line] = cells[0]
    if len(above) > 2 or len(above) == len(rows):
        raise UsageError("its first lines name no player of the roster")
    return {line: row for line, row in rows.items() if line not in above}, [], above


def _is_player(cell: str, find: FindPlayer) -> bool:
    try:
        return bool(find(cell))
    except UsageError:
        return False
