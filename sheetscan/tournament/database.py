"""Opens the tournament's SQLite file: makes it, upgrades it, or says what is wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sheetscan.errors import NotFoundError, OutputError, SheetscanError, UnreadableError

FILE_NAME = "sheetscan.sqlite"
WAIT_SECONDS = 20.0

_APPLICATION_ID = 0x53534341
_BEING_MADE = ".sheetscan-new"
"""Lies beside the file until that has its tables, which tells a new file from an emptied one."""

# Each step brings a file to the next format, and a new file takes them all. Never edit one.
_STEPS = (
    (
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # A path is bytes because a file's name need not be valid Unicode.
        "CREATE TABLE files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL)",
        """CREATE TABLE photos (
            digest TEXT PRIMARY KEY, options TEXT NOT NULL, errors TEXT NOT NULL)""",
        """CREATE TABLE sheets (
            id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT, page INTEGER, position INTEGER,
            reading TEXT NOT NULL, detail TEXT NOT NULL, UNIQUE (digest, page, position))""",
        """CREATE TABLE edits (
            id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            sheet INTEGER REFERENCES sheets, action TEXT NOT NULL, value TEXT NOT NULL,
            reading TEXT, undone INTEGER NOT NULL DEFAULT 0)""",
        f"PRAGMA application_id = {_APPLICATION_ID}",
    ),
    (
        "ALTER TABLE edits ADD COLUMN author TEXT",
        "ALTER TABLE edits ADD COLUMN undone_by TEXT",
        "ALTER TABLE photos ADD COLUMN unread TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE photos ADD COLUMN passed_over TEXT NOT NULL DEFAULT '[]'",
        """CREATE TABLE hand_ins (
            id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            digest TEXT NOT NULL, sheet INTEGER REFERENCES sheets, place TEXT NOT NULL)""",
        """INSERT INTO hand_ins (time, digest, sheet, place)
            SELECT time, digest, sheet, value FROM edits JOIN sheets ON sheets.id = sheet
            WHERE action = 'submit' ORDER BY edits.id""",
        "DELETE FROM edits WHERE action = 'submit'",
        "CREATE TABLE notices (kind TEXT PRIMARY KEY, lines TEXT NOT NULL)",
        "CREATE TABLE revision (mark TEXT NOT NULL)",
        "INSERT INTO revision VALUES (hex(randomblob(8)))",
    ),
)
FORMAT = len(_STEPS)


class LockedError(OutputError):
    """Another program holds the file, so a later try may succeed."""


class ReadOnlyError(OutputError):
    pass


class Database:
    """Every query runs inside `transaction`, so that readers see one state and writers queue."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise NotFoundError(
                f"{folder} is not a folder. Name the tournament's, or make one for a new event."
            )
        self.path, self._marker = folder / FILE_NAME, folder / _BEING_MADE
        if not self.path.exists():
            with suppress(OSError):  # connecting will say why
                self._marker.touch()
        with self._explained():
            self._db = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        if self._db.in_transaction:
            yield
            return
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self.transaction(write=False):
            return self._db.execute(query, values).fetchall()

    def one(self, query: str, *values: Any) -> Any:
        return next((row[0] for row in self.rows(query, *values)), None)

    def write(self, statement: str, *values: Any) -> int:
        """Returns the id of the row that was added."""
        with self.transaction():
            self._db.execute("UPDATE revision SET mark = hex(randomblob(8))")
            return self._db.execute(statement, values).lastrowid or 0

    def revision(self) -> str:
        """Changes with every write. It is random, so that a restored copy never repeats one."""
        return str(self.one("SELECT mark FROM revision"))

    def damaged(self, cause: object) -> UnreadableError:
        return UnreadableError(f"{self.path} is damaged ({cause}). Restore a copy.")

    def _prepare(self) -> None:
        with self.transaction(write=False):
            version = self._version()
        if version < FORMAT:
            try:
                self._upgrade()
            except ReadOnlyError:  # an archived tournament can still be looked at
                copy = sqlite3.connect(":memory:", isolation_level=None)
                self._db.backup(copy)
                self._db.close()
                self._db = copy
                self._upgrade()
                self._db.execute("PRAGMA query_only = ON")
        with suppress(OSError):
            self._marker.unlink()

    def _upgrade(self) -> None:
        """In one transaction, so that a kill leaves the old format whole."""
        with self.transaction():
            for step in _STEPS[self._version() :]:  # another process may have been quicker
                for statement in step:
                    self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _version(self) -> int:
        if not self.one("SELECT count(*) FROM sqlite_master"):
            if self._marker.exists():
                return 0
            raise UnreadableError(
                f"{self.path} is empty, as after a failed copy. Restore a copy, "
                "or delete it to start again from the photos, without any decisions."
            )
        version: int = self.one("PRAGMA user_version")
        if self.one("PRAGMA application_id") != _APPLICATION_ID or version < 1:
            raise UnreadableError(f"{self.path} is not a sheetscan tournament. Move it away.")
        if version > FORMAT:
            raise UnreadableError(f"{self.path} is from a newer sheetscan. Upgrade to open it.")
        return version

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise self._explanation(error) from None

    def _explanation(self, error: sqlite3.DatabaseError) -> SheetscanError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return LockedError(
                    f"{self.path} is locked by another program, such as a database viewer "
                    "or a backup. Close that program, and try again."
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return ReadOnlyError(f"{self.path} cannot be written. Is the folder read-only?")
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return OutputError(f"{self.path} cannot be used: {error}. Is the disk full?")
        return self.damaged(error)
