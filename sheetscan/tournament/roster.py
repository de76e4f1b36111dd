"""Reads a list of players, as people save one."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.tournament.names import LONGEST_NAME, name_key, player_code, tidy

MOST_PLAYERS = 5000

_LARGEST_FILE = 5_000_000
_TITLE_ROWS = 20
_FULL = re.compile(
    r"(full|players?|participants?|teilnehmer|spieler)?(names?|naam|nom|nombre|nome)"
    r"|players?|participants?|spieler(in|innen)?|teilnehmer(in|innen)?|spelers?|joueurs?"
)
_FIRST = re.compile(r"(first|given|fore)name|first|vorname|voornaam|prénom")
_LAST = re.compile(r"(last|family|sur)name|last|nachname|familienname|achternaam")
_TITLE = re.compile(
    r"\b(19|20)\d\d\b|:$|^#\s|\b(qwixx|tournament|championship|roster|list|cup|export(ed)?)\b"
    r"|\b(report|club|night|evening|league|players|participants|teilnehmer)\b"
    r"|turnier|meisterschaft|liste\b",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"(total|summe|gesamt|count|anzahl)\b[\W\d]*(players|spieler)?", re.IGNORECASE
)

Rows = list[list[str]]


def read_roster(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            return parse_roster(file.read(_LARGEST_FILE + 1))
    except OSError as error:
        cause = error.strerror
    except UsageError as error:
        cause = str(error)
    raise UsageError(f"The roster {path} cannot be used: {cause}.")


def parse_roster(data: bytes) -> list[str]:
    if len(data) > _LARGEST_FILE:
        raise UsageError("it is far too large for a list of players")
    tables = _workbook(data) if data.startswith(b"PK\x03\x04") else _splittings(_text(data))
    headed = next((names for rows in tables if (names := _below_header(rows)) is not None), None)
    return _checked(_without_header(tables[0]) if headed is None else headed)


def _workbook(data: bytes) -> list[Rows]:
    import openpyxl

    try:
        if (
            sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > 10 * _LARGEST_FILE
        ):
            raise ValueError
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            tables = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size
                rows = islice(sheet.iter_rows(max_col=50, values_only=True), 2 * MOST_PLAYERS)
                tables.append([[tidy("" if c is None else str(c)) for c in row] for row in rows])
    except Exception:  # openpyxl fails on a damaged file with every kind of exception
        raise UsageError("it is not a readable XLSX workbook. Save it as XLSX or CSV") from None
    return [rows for rows in tables if any(map(any, rows))] or [[]]


def _text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    if "\0" in text or text.startswith("%PDF"):
        raise UsageError("it is not CSV, XLSX or plain text. Save it as one of those")
    return re.sub(r"(?m)\Asep=.(?=[\r\n])|^```\w*", "", text).rstrip("\x1a")


def _splittings(text: str) -> list[Rows]:
    """The text as a table by each separator, the one on most lines first."""
    tables = []
    for separator in "\t;,":
        try:
            reader = csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
            )
            tables.append([[tidy(cell) for cell in row] for row in reader])
        except csv.Error as error:
            raise UsageError(f"its CSV is broken ({error})") from None
    lines = [line for line in text.splitlines() if line.strip()]
    if all(
        re.fullmatch(r'[^,;\t"]*(, [^,;\t"\d@]+)?', line) for line in lines
    ) and not _below_header(tables[2]):
        return tables[:1]  # "Weber, Anna" is one name
    tables.sort(key=lambda rows: -sum(len(row) > 1 for row in rows))
    widest = [rows for rows in tables if any(len(row) > 1 for row in rows)]
    return widest or tables[:1]


def _below_header(rows: Rows) -> list[tuple[int, str]] | None:
    """(line, name) for the rows under the last header near the top, if there is one."""
    for line in reversed(range(min(len(rows), _TITLE_ROWS))):
        words = [re.sub(r"[\W_]", "", cell.casefold()) for cell in rows[line]]
        full, first, last = (
            [n for n, word in enumerate(words) if pattern.fullmatch(word)]
            for pattern in (_FULL, _FIRST, _LAST)
        )
        if not (full or first or last) or rows[line] in rows[:line]:
            continue
        # In German lists, "Name" beside "Vorname" is the surname.
        columns = [*first[:1], *(last or full)[:1]] if first else (full or last)[-1:]
        return [
            (number, " ".join(filter(None, (row[n] for n in columns if n < len(row)))))
            for number, row in enumerate(rows[line + 1 :], line + 2)
            if row != rows[line]
        ]
    return None


def _without_header(rows: Rows) -> list[tuple[int, str]]:
    body = [(line, row) for line, row in enumerate(rows, 1) if any(row)]
    numbered = sum(any(cell.isdigit() for cell in row) for _, row in body) > len(body) / 2
    while body and sum(map(bool, body[0][1])) == 1 and (numbered or _TITLE.search(max(body[0][1]))):
        body.pop(0)
    wordy = [
        n
        for n in range(max((len(row) for _, row in body), default=0))
        if sum(n < len(row) and _is_wordy(row[n]) for _, row in body) > len(body) / 2
    ]
    if len(wordy) > 1:
        raise UsageError(
            'several columns could hold the names. Put "Name" above the right one, '
            'or "First name" and "Last name" above two'
        )
    column = wordy[0] if wordy else 0
    return [(line, row[column]) for line, row in body if column < len(row)]


def _is_wordy(cell: str) -> bool:
    return any(sign.isalpha() for sign in cell) and not re.search(r"\w@\w", cell)


def _checked(entries: list[tuple[int, str]]) -> list[str]:
    lines: dict[str, int] = {}
    names = []
    for line, name in entries:
        if not name_key(name) or _SUMMARY.fullmatch(name):
            continue
        if len(name) > LONGEST_NAME:
            raise UsageError(f"the name in line {line} is longer than {LONGEST_NAME} characters")
        if (first := lines.setdefault(player_code(name), line)) != line:
            raise UsageError(
                f"two players are called {name} (lines {first} and {line}). "
                "Tell them apart, with an initial for example"
            )
        names.append(name)
    if not 0 < len(names) <= MOST_PLAYERS:
        raise UsageError(f"it names {len(names)} players, and needs 1 to {MOST_PLAYERS}")
    return names
