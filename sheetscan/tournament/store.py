"""The tournament's SQLite file. docs/formats.md describes it."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from sheetscan.errors import NotFoundError, OutputError, UnreadableError
from sheetscan.report.result import PageResult
from sheetscan.rules.record import to_record
from sheetscan.rules.sheet import Sheet
from sheetscan.tournament.settings import Settings

FILE_NAME = "sheetscan.sqlite"
FORMAT = 1

_APPLICATION_ID = 0x53534341
_SCHEMA = (
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # A path is bytes because a file's name need not be valid Unicode.
    "CREATE TABLE files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL)",
    "CREATE TABLE photos (digest TEXT PRIMARY KEY, options TEXT NOT NULL, errors TEXT NOT NULL)",
    """CREATE TABLE sheets (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT, page INTEGER, position INTEGER,
        reading TEXT NOT NULL, detail TEXT NOT NULL, UNIQUE (digest, page, position))""",
    """CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        sheet INTEGER REFERENCES sheets, action TEXT NOT NULL, value TEXT NOT NULL,
        reading TEXT, undone INTEGER NOT NULL DEFAULT 0)""",
)


@dataclass(frozen=True)
class StoredSheet:
    id: int
    digest: str | None
    """None for a sheet that was entered by hand."""
    page: int
    reading: dict[str, Any]


@dataclass(frozen=True)
class Edit:
    id: int
    time: str
    sheet: int | None
    action: str
    value: Any

    def __str__(self) -> str:
        parts = [
            f"{key} {' '.join(value) if isinstance(value, list) else value}"
            for key, value in (self.value or {}).items()
            if value
        ]
        return (
            ", ".join(parts)
            if self.action == "boxes"
            else f"{self.action} {', '.join(parts)}".strip()
        )


class Store:
    """Every method runs inside `transaction`, so that readers see one state and writers queue."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise NotFoundError(f"{folder} is not a folder. Name the one that holds the photos.")
        self.path = folder / FILE_NAME
        with self._explained():
            self._db = sqlite3.connect(self.path, timeout=60, isolation_level=None)
        try:
            with self.transaction(write=False):
                ready = self._is_ready()
            if not ready:
                with self.transaction():
                    self._create()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise OutputError(
                f"{self.path} cannot be used: {error}. Is the folder read-only, or the disk full?"
            ) from None
        except sqlite3.DatabaseError as error:
            raise UnreadableError(f"{self.path} is damaged ({error}). Restore a copy.") from None

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        if self._db.in_transaction:
            yield
            return
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield

    def _one(self, query: str, *values: Any) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row and row[0]

    def _is_ready(self) -> bool:
        if not self._one("SELECT count(*) FROM sqlite_master"):
            return False
        if self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise UnreadableError(f"{self.path} is not a sheetscan tournament. Move it away.")
        if self._one("PRAGMA user_version") > FORMAT:
            raise UnreadableError(f"{self.path} is from a newer sheetscan. Upgrade to open it.")
        return True

    def _create(self) -> None:
        if not self._is_ready():  # another process may have been quicker
            for statement in _SCHEMA:
                self._db.execute(statement)
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def settings(self) -> Settings:
        stored = dict(self._db.execute("SELECT key, value FROM settings"))
        known = [field.name for field in fields(Settings) if field.name in stored]
        return Settings(**{key: json.loads(stored[key]) for key in known})

    def save_settings(self, settings: Settings) -> None:
        rows = [(key, json.dumps(value)) for key, value in asdict(settings).items()]
        self._db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def files(self) -> dict[str, tuple[str, str]]:
        """For each path: its size and time when it was hashed, and the digest."""
        rows = self._db.execute("SELECT path, stamp, digest FROM files")
        return {
            path.decode(errors="surrogateescape"): (stamp, digest) for path, stamp, digest in rows
        }

    def save_files(self, changed: dict[str, tuple[str, str]], gone: Sequence[str] = ()) -> None:
        for path in gone:
            self._db.execute("DELETE FROM files WHERE path = ?", (_path_bytes(path),))
        rows = [(_path_bytes(path), *file) for path, file in changed.items()]
        self._db.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", rows)

    def photos(self) -> dict[str, tuple[str, list[dict[str, Any]]]]:
        """For each digest: the options that it was read with, and its errors."""
        rows = self._db.execute("SELECT digest, options, errors FROM photos")
        return {digest: (options, json.loads(errors)) for digest, options, errors in rows}

    def save_photo(self, digest: str, options: str, pages: Sequence[PageResult]) -> None:
        """A sheet that is read again keeps its id, and so its corrections."""
        # Pages before the first sheet are a cover or a seating plan, not failed scans.
        first = min((page.page for page in pages if page.sheets), default=0)
        errors = [
            {"page": page.page, "code": page.error.code, "message": str(page.error)}
            for page in pages
            if page.error and (page.page > first or page.error.code != "no-sheet")
        ]
        self._db.execute(
            "INSERT OR REPLACE INTO photos VALUES (?, ?, ?)", (digest, options, json.dumps(errors))
        )
        for page in pages:
            for position, sheet in enumerate(page.sheets):
                key = digest, page.page, position
                updated = self._db.execute(
                    "UPDATE sheets SET reading = ?, detail = ? "
                    "WHERE digest = ? AND page = ? AND position = ?",
                    (*_columns(sheet), *key),
                )
                if not updated.rowcount:
                    self.add_sheet(sheet, key)

    def add_sheet(self, sheet: Sheet, key: tuple[str | None, int, int] = (None, 1, 0)) -> int:
        query = "INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?, ?)"
        return self._db.execute(query, (*key, *_columns(sheet))).lastrowid or 0

    def sheets(self) -> Iterator[StoredSheet]:
        rows = self._db.execute("SELECT id, digest, page, reading FROM sheets ORDER BY id")
        for number, digest, page, reading in rows:
            yield StoredSheet(number, digest, page, json.loads(reading))

    def reading(self, sheet: int) -> dict[str, Any]:
        return dict(json.loads(self._one("SELECT reading FROM sheets WHERE id = ?", sheet)))

    def detail(self, sheet: int) -> dict[str, Any]:
        """The bulky part of a reading: outlines and probabilities."""
        return dict(json.loads(self._one("SELECT detail FROM sheets WHERE id = ?", sheet)))

    def edits(self) -> list[Edit]:
        query = "SELECT id, time, sheet, action, value FROM edits WHERE NOT undone ORDER BY id"
        return [
            Edit(number, time, sheet, action, json.loads(value))
            for number, time, sheet, action, value in self._db.execute(query)
        ]

    def add_edit(self, sheet: int | None, action: str, value: Any = None) -> None:
        self._db.execute(
            "INSERT INTO edits (sheet, action, value, reading) "
            "VALUES (?, ?, ?, (SELECT reading FROM sheets WHERE id = ?))",
            (sheet, action, json.dumps(value), sheet),
        )

    def undo(self, edit: int) -> None:
        self._db.execute("UPDATE edits SET undone = 1 WHERE id = ?", (edit,))


def _path_bytes(path: str) -> bytes:
    return path.encode(errors="surrogateescape")


def _columns(sheet: Sheet) -> tuple[str, str]:
    detail = {"outlines": sheet.outlines, "probabilities": sheet.probabilities}
    compact = (",", ":")
    return json.dumps(to_record(sheet), separators=compact), json.dumps(detail, separators=compact)
