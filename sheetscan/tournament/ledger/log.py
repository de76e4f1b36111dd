"""The log in the tournament's file, which is only ever added to. docs/formats.md describes it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.database import Database
from sheetscan.tournament.ledger.entries import SHEETSCAN, Draft, Entry, parse_act, stored_act
from sheetscan.tournament.ledger.papers import NEVER
from sheetscan.tournament.ledger.rulings import record_of, sheet_of
from sheetscan.tournament.ledger.state import State

_COLUMNS = "id, mark, step, time, author, reason, sheet, record, action, value"


class _Detail(msgspec.Struct):
    outlines: dict[str, Quad]
    probabilities: dict[str, float]


def seen(number: int, sheet: Sheet, act: acts.Seen) -> Draft:
    detail = json.dumps({name: getattr(sheet, name) for name in _Detail.__struct_fields__})
    return Draft(act, number, record=record_of(sheet), detail=detail)


class Log(Database):
    known: Sequence[Entry[Any]] = ()
    """From an earlier look, so that they need not be read again."""
    _state: State | None = None
    _replayed: list[Entry[Any]]
    """The entries behind `_state`. Reading them again would keep each record in memory twice."""

    def entries(self) -> list[Entry[Any]]:
        with self.transaction(write=False):
            known = max(self.known, self._replayed if self._state else (), key=len)
            new = self._after(known)
            return [*known, *new] if new is not None else list(self._entries(NEVER))

    def state(self) -> State:
        """For work on each of many files: it is carried forward, so it must not be kept."""
        with self.transaction(write=False):
            new = self._after(self._replayed) if self._state else None
            if self._state and new is not None and self._state.extend(new):
                self._replayed += new
            else:
                self._replayed = self.entries()
                self._state = State(self._replayed)
        return self._state

    def _after(self, known: Sequence[Entry[Any]]) -> list[Entry[Any]] | None:
        """None if the file has been replaced, or these entries were rolled back."""
        if known and self.one("SELECT mark FROM log WHERE id = ?", known[-1].id) != known[-1].mark:
            return None
        return list(self._entries(known[-1].id if known else NEVER))

    def _entries(self, after: int) -> Iterator[Entry[Any]]:
        query = f"SELECT {_COLUMNS} FROM log WHERE id > ? ORDER BY id"
        for *columns, action, value in self.rows(query, after):
            try:
                columns.append(parse_act(action, value, columns[6]))
            except ValueError:
                raise self.damaged(f"in entry {columns[0]}") from None
            yield Entry(*columns)

    def append(self, draft: Draft, author: str = SHEETSCAN) -> int:
        """Returns the entry's id. All that one transaction appends is one step."""
        with self.transaction():
            number = max(self.one("SELECT max(id) FROM log") or 0, 0) + 1
            self.step = self.step or number
            self.write(
                "INSERT INTO log (id, step, author, reason, sheet, record, detail, action, value) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(number, self.step, author, draft.reason and _text(draft.reason), draft.sheet),
                *(draft.record, draft.detail, *stored_act(draft.act)),
            )
        return number

    def whole_sheet(self, reading: Entry[Any]) -> Sheet:
        """With the bulky parts that `entries` leaves out."""
        with self._parsing(f"entry {reading.id}"):
            stored = self.one("SELECT detail FROM log WHERE id = ?", reading.id)
            detail = msgspec.json.decode(stored, type=_Detail)
        return replace(sheet_of(reading), **msgspec.structs.asdict(detail))

    def stamps(self) -> dict[str, str]:
        """Each file's size and times when it was last hashed."""
        rows = self.rows("SELECT CAST(path AS BLOB), stamp FROM stamps")
        return {path.decode(errors="surrogateescape"): stamp for path, stamp in rows}

    def save_stamps(self, stamps: Mapping[str, str]) -> None:
        with self.transaction():
            for path, stamp in stamps.items():
                name = path.encode(errors="surrogateescape")
                self.rows("REPLACE INTO stamps VALUES (?, ?)", name, stamp)

    def notices(self) -> dict[str, list[str]]:
        """What the last look at the folder has to tell, by kind."""
        rows = self.rows("SELECT kind, lines FROM notices")
        with self._parsing("the notices"):
            return {kind: msgspec.convert(json.loads(lines), list[str]) for kind, lines in rows}

    def set_notices(self, kind: str, lines: Sequence[str]) -> None:
        if self.notices().get(kind, []) != list(lines):
            self.write("REPLACE INTO notices VALUES (?, ?)", kind, json.dumps(lines))

    @contextmanager
    def _parsing(self, what: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError):
            raise self.damaged(f"in {what}") from None


def _text(reason: str) -> str:
    """It may quote a file's name that is not valid Unicode."""
    return reason.encode(errors="replace").decode()
