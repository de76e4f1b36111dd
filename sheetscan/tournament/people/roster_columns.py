"""Finds a roster's header and its column of names. Where two would do, it asks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetscan.errors import UsageError
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.people.roster_tables import UNCALCULATED, Table

_HEADER_ROWS = 30
_NAME = r"(names?|namen|naam|nom|nombre|nome|navn|namn)"
_PLAYER = r"(players?|participants?|spieler|teilnehmer|spelers?|deelnemers?|joueurs?)(in|innen)?"
_FULL = re.compile(
    rf"(full|nick|display|volledige|vollständiger|vorundnach|firstandlast|{_PLAYER})?{_NAME}"
    rf"(complet|(of|ofthe|des|du)?{_PLAYER}s?)?"
    rf"|.*(your|dein|ihr|jouw|je|votre|ton)(full)?{_NAME}"
    r"|namevorname|vornamename|nom(et)?prénom|prénom(et)?nom|imięinazwisko|nombreyapellidos?"
    r"|(first)?name(and)?(sur|last)name|vornamenachname"
)
_ROLE = re.compile(_PLAYER)
"""A heading, but also what a column of roles says."""
_OTHER_ROLE = re.compile(r"referee|judge|guest|organi[sz]er|host|reserve|schiedsrichter|gast")
_FIRST = re.compile(r"(.*your)?(first|given|fore)name|vorname|voornaam|prénom|imię")
_INFIX = re.compile(r"tussenvoegsels?")
_LAST = re.compile(
    r"(.*your)?(last|family|sur)name|nachname|familienname|achternaam|nomdefamille|nazwisko"
)
_NO_WORDS = re.compile(
    r"\w@\w+[.-]\w|://|^\d+[-/.]\d+[-/.]\d|^([\d.]+[eE][-+]?\d+|#?[nN]/[aA]|NaN|#[A-Z/0]+[!?])$"
)


@dataclass(frozen=True)
class Column:
    key: str
    """What `--name-column` takes: a heading, a number from 1, or several joined by +."""
    examples: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.key} ({', '.join(self.examples)})"


class AmbiguousRosterError(UsageError):
    """Several columns could hold the names."""

    def __init__(self, message: str, candidates: Sequence[Column] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


@dataclass(frozen=True)
class Layout:
    table: Table
    header: int = 0
    """Its line number, or 0 without one."""
    columns: tuple[int, ...] = ()
    """Those that make up a name, counted from 0."""
    guessed: bool = False
    """Whether the header was told by its shape alone."""

    @property
    def body(self) -> dict[int, list[str]]:
        return {line: row for line, row in self.table.rows.items() if line > self.header}

    def name_in(self, row: list[str]) -> str:
        return " ".join(filter(None, (row[n] for n in self.columns)))

    def wordy_columns(self) -> list[int]:
        """Those with words in at least half of the rows, or else the one with most."""
        counts = [sum(map(is_wordy, cells)) for cells in zip(*self.body.values(), strict=True)]
        enough = max(min(len(self.body) / 2, max(counts, default=0)), 1)
        return [n for n, count in enumerate(counts) if count >= enough]

    def describe(self, *columns: int) -> Column:
        headings = self.table.rows.get(self.header, [])
        keys = (
            headings[n] if headings and headings.count(headings[n]) == 1 else "" for n in columns
        )
        names = map(Layout(self.table, self.header, columns).name_in, self.body.values())
        return Column(
            "+".join(key or str(n + 1) for key, n in zip(keys, columns, strict=True)),
            tuple(name[:30] for name in names if name and UNCALCULATED not in name)[:2],
        )

    def choices(self) -> list[Column]:
        """Each column of words, and the first two together: a first name and a surname."""
        wordy = self.wordy_columns()
        return [self.describe(n) for n in wordy] + [self.describe(*wordy[:2])] * (len(wordy) > 1)


def is_wordy(cell: str) -> bool:
    """Not a number, a date, a mail address, a link or a spreadsheet's error."""
    return cell == UNCALCULATED or (
        any(sign.isalpha() for sign in cell) and not _NO_WORDS.search(cell)
    )


def find_layout(tables: list[Table], name_column: str | None) -> Layout:
    if name_column and name_column.strip():
        return _as_told(tables, name_column.strip())
    if headed := _headed(tables):
        layout, options = headed
    else:
        layout = _by_shape(tables[0])
        options = [(n,) for n in layout.wordy_columns()] or [(0,)]
    if len(options) > 1:
        choices = layout.choices()
        raise AmbiguousRosterError(
            "several columns could hold the names. Give --name-column with one of these: "
            + "; ".join(map(str, choices))
            + ". If the first line is a header, give the column's heading instead"
            * (not layout.header)
            + '. Or write one player a line, with "Name" above the right column',
            choices,
        )
    return replace(layout, columns=options[0])


def _headed(tables: list[Table]) -> tuple[Layout, list[tuple[int, ...]]] | None:
    """The first row that has a heading for names. "Player" counts only where "Name" is missing."""
    for by_role in (False, True):
        for table in tables:
            top = list(table.rows.items())[:_HEADER_ROWS]
            for index, (line, row) in enumerate(top):
                options = _named_columns(row, by_role)
                if not options or _is_no_header(row, table.rows.get(line - 1, []), options[0][0]):
                    continue
                if not (by_role and _is_role(row, [r for _, r in top], index)):
                    layout = Layout(table, line)
                    wordy = set(layout.wordy_columns())
                    return layout, [o for o in options if wordy.intersection(o)] or options[:1]
    return None


def _is_no_header(row: list[str], above: list[str], column: int) -> bool:
    """A label such as "Name:" beside its value, or a surname in a list that is under way."""
    if sum(map(bool, row)) == 2 and row[0].endswith(":") and not row[1].endswith(":"):
        return column == 0
    alike = list(map(is_wordy, above)) == list(map(is_wordy, row)) and ":" not in "".join(above)
    return alike and any(map(is_wordy, row[:column]))


def _is_role(row: list[str], rows: list[list[str]], index: int) -> bool:
    """Whether "Player" in this row is a role or a title, and so no heading."""
    filled = [sum(map(bool, each)) for each in rows]
    if max(filled) == 1:
        return index > 1
    below = [each for each in rows[index + 1 :] if each != row]
    columns = [n for n, cell in enumerate(row) if _ROLE.fullmatch(_word(cell))]
    under = [_word(each[n]) for each in below for n in columns]
    return (
        filled[index] <= max(filled[:index], default=1)
        or any(_ROLE.fullmatch(word) or _OTHER_ROLE.fullmatch(word) for word in under)
        or any(cell.isdigit() for cell in row)
    )


def _word(cell: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", cell[:200].casefold())


def _named_columns(row: list[str], by_role: bool) -> list[tuple[int, ...]]:
    words = list(map(_word, row))
    if {"first", "last"} <= set(words):
        return [(words.index("first"), words.index("last"))]
    full, first, infix, last = (
        [n for n, word in enumerate(words) if pattern.fullmatch(word)]
        for pattern in (_ROLE if by_role else _FULL, _FIRST, _INFIX, _LAST)
    )
    if first and (last or len(full) < 2):  # beside "Vorname", "Name" is the surname
        return [(first[0], *infix[:1], *(last or full)[:1])]
    if last and len(full) == 1:  # beside "Surname", "Name" is the first name
        return [(full[0], *infix[:1], last[0])]
    return [(n,) for n in full or last]


def _by_shape(table: Table) -> Layout:
    """The first row of several cells is a header if it has words above numbers or dates."""
    wide = [(line, row) for line, row in table.rows.items() if sum(map(bool, row)) > 1]
    if len(wide) < 2 or not all(is_wordy(cell) or cell == "#" for cell in wide[0][1] if cell):
        return Layout(table)
    (line, first), rest = wide[0], [row for _, row in wide[1:]]
    for heading, *cells in zip(first, *rest, strict=True):
        if heading and any(cells) and not any(map(is_wordy, cells)):
            return Layout(table, line, guessed=True)
    return Layout(table)


def _as_told(tables: list[Table], wanted: str) -> Layout:
    for parts in ([wanted], [part.strip() for part in wanted.split("+")]):
        for table in sorted(tables, key=lambda t: t.width == 1 and not t.title):
            for line, row in list(table.rows.items())[:_HEADER_ROWS]:
                headings = [name_key(cell) for cell in row]
                found = [_position(part, headings) for part in parts]
                if None not in found and any(_is_heading(part, headings) for part in parts):
                    return Layout(table, line, tuple(n for n in found if n is not None))
    headed = _headed(tables)
    table = headed[0].table if headed else max(tables, key=lambda t: t.width > 1)
    layout = headed[0] if headed else _by_shape(table)
    found = [_position(part, [""] * table.width) for part in parts]
    if None in found:
        choices = layout.choices()
        listed = "; ".join(map(str, choices)) or "none"
        raise AmbiguousRosterError(f"it has no column {wanted}. It has these: {listed}", choices)
    return replace(layout, columns=tuple(n for n in found if n is not None))


def _is_heading(part: str, headings: list[str]) -> bool:
    return not re.fullmatch(r"\d*|[A-Za-z]", part) and name_key(part) in headings


def _position(part: str, headings: list[str]) -> int | None:
    """Of a heading, a number from 1, or a spreadsheet's letter."""
    if _is_heading(part, headings):
        return headings.index(name_key(part))
    if re.fullmatch(r"[A-Za-z]", part):
        part = str(ord(part.upper()) - ord("A") + 1)
    known = re.fullmatch(r"[0-9]{1,3}", part) and 1 <= int(part) <= len(headings)
    return int(part) - 1 if known else None
