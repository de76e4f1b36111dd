"""Reads a seating that was made elsewhere: a table a line, a player a line, or a table a column."""

import json
import re
from collections import defaultdict
from collections.abc import Callable

from sheetscan.errors import UsageError
from sheetscan.tournament.roster_tables import read_tables
from sheetscan.tournament.shapes import fits

_TABLE = r"(?:table|tisch|tafel)"
_NUMBER = re.compile(rf"(?:{_TABLE}|t)?\s*(\d{{1,3}})(?:\.0+)?(?:\s*[.:)]\s*(.*))?", re.IGNORECASE)
_HEADING = re.compile(rf"(?:{_TABLE}|player|name|naam|spieler|speler)s?\W*\d*", re.IGNORECASE)

Rows = dict[int, list[str]]
FindPlayer = Callable[[str], str]
"""Raises UsageError for a name that is nobody's."""


def read_seating(data: bytes, name: str, find: FindPlayer) -> tuple[list[list[str]], list[str]]:
    """The tables, and a sentence for each line that was passed over."""
    try:
        if data.lstrip().startswith(b"{"):
            return [list(map(find, table)) for table in _json_tables(data)], []
        failures = []
        for table in read_tables(data):
            try:
                return _tables(table.rows, find)
            except UsageError as failure:
                failures.append((table.width, failure))
        raise max(failures, key=lambda each: each[0])[1]
    except UsageError as error:
        raise UsageError(f"The seating {name} cannot be used: {str(error).rstrip('.')}.") from None


def _json_tables(data: bytes) -> list[list[str]]:
    try:
        tables: list[list[str]] = json.loads(data).get("tables")
    except (ValueError, RecursionError):
        raise UsageError("its JSON is broken") from None
    if not fits(tables, list[list[str]]):
        raise UsageError('it needs "tables", as `round next --json` prints them')
    return tables


def _tables(rows: Rows, find: FindPlayer) -> tuple[list[list[str]], list[str]]:
    rows, header, above = _below_titles(rows, find)
    notes = [f"Passed over line {line} (a title): {text}" for line, text in above.items()]
    if header and all(map(_NUMBER.fullmatch, filter(None, header))) and sum(map(bool, header)) > 1:
        columns = zip(header, *rows.values(), strict=True)
        rows = dict(enumerate(map(list, columns), 1))
    elif named := [n for n, cell in enumerate(header) if re.fullmatch(_TABLE, cell, re.I)]:
        wanted = [n for n, cell in enumerate(header) if _HEADING.fullmatch(cell)]
        if wanted != named:  # other columns, such as the round or the seat, are no names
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
    return [tables[number] for number in range(1, max(tables, default=0) + 1)], notes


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
