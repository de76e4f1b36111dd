"""Opens the tournament's SQLite file: makes it, upgrades it, or says what is wrong with it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from sheetscan.errors import NotFoundError, OutputError, SheetscanError, UnreadableError
from sheetscan.tournament.ledger.upgrade import APPLICATION_ID, FORMAT, upgrade

FILE_NAME = "sheetscan.sqlite"
WAIT_SECONDS = 20.0

T = TypeVar("T")

_BEING_MADE = ".sheetscan-new"
"""Lies beside the file until that has its tables, which tells a new file from an emptied one."""


class LockedError(OutputError):
    """Another program holds the file, so a later try may succeed."""


class ReadOnlyError(OutputError):
    pass


class Database:
    """Every query runs inside `transaction`, so that readers see one state and writers queue."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """It can be used once it has been prepared."""
        if not folder.is_dir():
            raise NotFoundError(
                f"{folder} is not a folder. Name the tournament's, or make one for a new event."
            )
        self.folder = folder
        self.path, self._marker = folder / FILE_NAME, folder / _BEING_MADE
        self.step, self._read_only, self._copied = 0, read_only, False
        if not self.path.exists():
            if (folder / f".{FILE_NAME}.icloud").exists():
                raise UnreadableError(
                    f"{self.path} is in iCloud, which has left only a placeholder here. "
                    "Download the folder, and keep it on this computer."
                )
            if read_only:
                raise NotFoundError(f"{folder} has no {FILE_NAME}. Run `sheetscan tournament`.")
            with suppress(OSError):  # connecting will say why
                self._marker.touch()
        try:
            with self._explained():
                self._db = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)
        except ReadOnlyError:
            if self.path.exists():
                raise
            self._db, self._copied = sqlite3.connect(":memory:", isolation_level=None), True
        self._db.execute(f"PRAGMA query_only = {read_only or self._copied}")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        if self._db.in_transaction:
            yield
            return
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self.step = 0
            yield

    def even_if_read_only(self, work: Callable[[], T]) -> T:
        """For what follows from the folder, and so need not be kept: it may go into a copy."""
        if not self._copied:
            try:
                return work()
            except ReadOnlyError:
                copy = sqlite3.connect(":memory:", isolation_level=None)
                self._db.backup(copy)
                self._db.close()
                self._db, self._copied = copy, True
        self._db.execute("PRAGMA query_only = OFF")
        try:
            return work()
        finally:
            self._db.execute("PRAGMA query_only = ON")

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self.transaction(write=False):
            return self._db.execute(query, values).fetchall()

    def one(self, query: str, *values: Any) -> Any:
        return next((row[0] for row in self.rows(query, *values)), None)

    def write(self, statement: str, *values: Any) -> None:
        with self.transaction():
            self._db.execute("UPDATE revision SET mark = hex(randomblob(8))")
            self._db.execute(statement, values)

    def revision(self) -> str:
        """Changes with every write. It is random, so that a restored copy never repeats one."""
        return str(self.one("SELECT mark FROM revision"))

    def damaged(self, cause: object) -> UnreadableError:
        return UnreadableError(f"{self.path} is damaged ({cause}). Restore a copy.")

    def prepare(self, finish: Callable[[], None]) -> None:
        """An upgrade ends with `finish`, in the same transaction."""
        with self.transaction(write=False):
            version = self._version()
        if version < FORMAT:
            self.even_if_read_only(lambda: self._upgrade(finish))
        if not self._read_only:
            with suppress(OSError):
                self._marker.unlink()

    def _upgrade(self, finish: Callable[[], None]) -> None:
        """In one transaction, so that a kill leaves the old format whole."""
        with self.transaction():
            if (version := self._version()) < FORMAT:  # another process may have been quicker
                try:
                    upgrade(self._db, version)
                except (ValueError, TypeError, LookupError, AttributeError):
                    raise self.damaged("in what an earlier release stored") from None
                finish()

    def _version(self) -> int:
        if not self.one("SELECT count(*) FROM sqlite_master"):
            if self._marker.exists() or self._copied:
                return 0
            raise UnreadableError(
                f"{self.path} is empty, as after a failed copy. Restore a copy, "
                "or delete it to start again from the photos, without any decisions."
            )
        version: int = self.one("PRAGMA user_version")
        if self.one("PRAGMA application_id") != APPLICATION_ID or version < 1:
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
