"""What the tournament's file holds. docs/formats.md describes it."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sheetscan.report.result import PageResult
from sheetscan.rules.record import to_record
from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.tournament.database import Database
from sheetscan.tournament.decisions import Decision, parse_decision
from sheetscan.tournament.paths import Place
from sheetscan.tournament.settings import Settings, parse_settings
from sheetscan.tournament.shapes import fits


@dataclass(frozen=True)
class StoredSheet:
    id: int
    digest: str | None
    """None for a sheet that was entered by hand."""
    page: int
    reading: str
    """A record of `rules.record`, as JSON."""


@dataclass(frozen=True)
class Photo:
    options: str
    """Those that it was read with."""
    errors: list[tuple[int, str, str]] = field(default_factory=list)
    """Page, code and message."""
    unread: list[tuple[int, Quad]] = field(default_factory=list)
    passed_over: list[tuple[int, str]] = field(default_factory=list)


@dataclass(frozen=True)
class HandIn:
    """What the sender of a photo said about it, or about one of its sheets."""

    digest: str
    sheet: int | None
    place: Place


@dataclass(frozen=True)
class Contents:
    """All that the standings follow from, at one moment."""

    revision: str
    settings: Settings
    files: dict[str, str]
    """The digest of each path."""
    photos: dict[str, Photo]
    sheets: list[StoredSheet]
    hand_ins: list[HandIn]
    log: list[Decision]
    notices: dict[str, list[str]]


class Store(Database):
    def contents(self) -> Contents:
        with self.transaction(write=False):
            files = {path: digest for path, (_, digest) in self.files().items()}
            sheets = self.rows("SELECT id, digest, page, reading FROM sheets ORDER BY id")
            return Contents(
                self.revision(),
                self.settings(),
                files,
                self.photos(),
                [StoredSheet(*row) for row in sheets],
                self.hand_ins(),
                self.log(),
                self.notices(),
            )

    @contextmanager
    def parsing(self, what: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError):
            raise self.damaged(f"in {what}") from None

    def settings(self) -> Settings:
        rows = self.rows("SELECT key, value FROM settings")
        with self.parsing("the settings"):
            return parse_settings({key: json.loads(value) for key, value in rows})

    def change_settings(self, **changes: Any) -> None:
        with self.transaction():
            before = asdict(self.settings())
            for key, value in changes.items():
                if value != before[key]:
                    self.write("REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))

    def notices(self) -> dict[str, list[str]]:
        """What the last look at the folder has to tell, by kind."""
        rows = self.rows("SELECT kind, lines FROM notices")
        with self.parsing("the notices"):
            return {kind: list(map(str, json.loads(lines))) for kind, lines in rows}

    def set_notices(self, kind: str, lines: Sequence[str]) -> None:
        if self.notices().get(kind, []) != list(lines):
            self.write("REPLACE INTO notices VALUES (?, ?)", kind, json.dumps(lines))

    def files(self) -> dict[str, tuple[str, str]]:
        """For each path: its size and time when it was hashed, and the digest."""
        rows = self.rows("SELECT CAST(path AS BLOB), stamp, digest FROM files")
        return {
            path.decode(errors="surrogateescape"): (stamp, digest) for path, stamp, digest in rows
        }

    def save_files(self, changed: dict[str, tuple[str, str]], gone: Sequence[str] = ()) -> None:
        with self.transaction():
            for path in gone:
                self.write("DELETE FROM files WHERE path = ?", _path_bytes(path))
            for path, file in changed.items():
                self.write("REPLACE INTO files VALUES (?, ?, ?)", _path_bytes(path), *file)

    def photo_options(self) -> dict[str, str]:
        return dict(self.rows("SELECT digest, options FROM photos"))

    def photos(self) -> dict[str, Photo]:
        rows = self.rows("SELECT digest, options, errors, unread, passed_over FROM photos")
        with self.parsing("the list of photos"):
            return {digest: _photo(*columns) for digest, *columns in rows}

    def save_photo(self, digest: str, options: str, pages: Sequence[PageResult]) -> None:
        # Pages before the first sheet are a cover or a seating plan, not failed scans.
        first = min((page.page for page in pages if page.sheets), default=0)
        errors = [
            {"page": page.page, "code": page.error.code, "message": str(page.error)}
            for page in pages
            if page.error and (page.page > first or page.error.code != "no-sheet")
        ]
        unread = [{"page": p.page, "corners": corners} for p in pages for corners in p.unread]
        skipped = [{"page": p.page, "message": p.passed_over} for p in pages if p.passed_over]
        with self.transaction():
            columns = map(json.dumps, (errors, unread, skipped))
            self.write("REPLACE INTO photos VALUES (?, ?, ?, ?, ?)", digest, options, *columns)
            for page in pages:
                self._save_sheets(digest, page)

    def _save_sheets(self, digest: str, page: PageResult) -> None:
        """A sheet that is read again keeps its id, and so its decisions, by where it lies."""
        query = "SELECT id, reading FROM sheets WHERE digest = ? AND page = ?"
        with self.parsing("the sheets"):
            known = {n: json.loads(r)["corners"] for n, r in self.rows(query, digest, page.page)}
        position = len(known)
        for sheet in page.sheets:
            same = (number for number, old in known.items() if _lie_alike(old, sheet.corners))
            if number := next(same, None):
                del known[number]
                update = "UPDATE sheets SET reading = ?, detail = ? WHERE id = ?"
                self.write(update, *_columns(sheet), number)
            else:
                self.add_sheet(sheet, (digest, page.page, position))
                position += 1

    def add_sheet(self, sheet: Sheet, key: tuple[str | None, int, int] = (None, 1, 0)) -> int:
        return self.write("INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?, ?)", *key, *_columns(sheet))

    def sheets_in(self, digest: str) -> list[int]:
        return [n for (n,) in self.rows("SELECT id FROM sheets WHERE digest = ?", digest)]

    def outlines(self, sheet: int) -> dict[str, Quad]:
        """Of the boxes as they were read. They are bulky, so `contents` leaves them out."""
        detail = self.one("SELECT detail FROM sheets WHERE id = ?", sheet)
        with self.parsing(f"sheet #{sheet}"):
            return {box: _quad(quad) for box, quad in json.loads(detail)["outlines"].items()}

    def hand_ins(self) -> list[HandIn]:
        rows = self.rows("SELECT digest, sheet, place FROM hand_ins ORDER BY id")
        with self.parsing("the hand-ins"):
            return [HandIn(digest, n, _place(json.loads(place))) for digest, n, place in rows]

    def add_hand_in(self, digest: str, place: Place, sheet: int | None = None) -> None:
        insert = "INSERT INTO hand_ins (digest, sheet, place) VALUES (?, ?, ?)"
        self.write(insert, digest, sheet, json.dumps(vars(place)))

    def log(self) -> list[Decision]:
        """Every decision in order, the undone ones too."""
        columns = "id, time, sheet, action, value, author, undone, undone_by"
        return [parse_decision(*r) for r in self.rows(f"SELECT {columns} FROM edits ORDER BY id")]

    def is_closed(self) -> bool:
        return bool(self.one("SELECT count(*) FROM edits WHERE action = 'close' AND NOT undone"))

    def add_decision(self, author: str, sheet: int | None, action: str, value: Any) -> Decision:
        number = self.write(
            "INSERT INTO edits (author, sheet, action, value, reading) "
            "VALUES (?, ?, ?, ?, (SELECT reading FROM sheets WHERE id = ?))",
            *(author, sheet, action, json.dumps(value), sheet),
        )
        time = self.one("SELECT time FROM edits WHERE id = ?", number)
        return Decision(number, time, sheet, action, value, author)

    def undo(self, decision: int, author: str) -> None:
        self.write("UPDATE edits SET undone = 1, undone_by = ? WHERE id = ?", author, decision)


def _photo(options: str, errors: str, unread: str, passed_over: str) -> Photo:
    return Photo(
        options,
        [(each["page"], each["code"], each["message"]) for each in json.loads(errors)],
        [(each["page"], _quad(each["corners"])) for each in json.loads(unread)],
        [(each["page"], each["message"]) for each in json.loads(passed_over)],
    )


def _place(stored: dict[str, Any]) -> Place:
    if not all(fits(stored[each.name], each.type) for each in fields(Place)):
        raise ValueError(stored)
    return Place(**stored)


def _quad(corners: Sequence[Sequence[float]]) -> Quad:
    return tuple((x, y) for x, y in corners)


def _lie_alike(one: Quad, other: Quad) -> bool:
    """Whether their middles are closer than half a sheet's height."""
    middles = [[sum(axis) / 4 for axis in zip(*quad, strict=True)] for quad in (one, other)]
    return math.dist(*middles) < math.dist(one[1], one[2]) / 2


def _path_bytes(path: str) -> bytes:
    return path.encode(errors="surrogateescape")


def _columns(sheet: Sheet) -> tuple[str, str]:
    detail = {"outlines": sheet.outlines, "probabilities": sheet.probabilities}
    compact = (",", ":")
    return json.dumps(to_record(sheet), separators=compact), json.dumps(detail, separators=compact)
