"""The steps that bring a file to the next format. A new file takes them all. Never edit one."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

APPLICATION_ID = 0x53534341

_TO_1 = (
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL)",
    "CREATE TABLE photos (digest TEXT PRIMARY KEY, options TEXT NOT NULL, errors TEXT NOT NULL)",
    """CREATE TABLE sheets (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT, page INTEGER, position INTEGER,
        reading TEXT NOT NULL, detail TEXT NOT NULL, UNIQUE (digest, page, position))""",
    """CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        sheet INTEGER REFERENCES sheets, action TEXT NOT NULL, value TEXT NOT NULL,
        reading TEXT, undone INTEGER NOT NULL DEFAULT 0)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
_TO_2 = (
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
)


def _to_3(db: Connection) -> None:
    """Decisions keep their numbers. All else becomes entries that come before them."""
    db.execute(
        """CREATE TABLE log (
            id INTEGER PRIMARY KEY, mark TEXT NOT NULL DEFAULT (hex(randomblob(8))),
            step INTEGER NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            author TEXT NOT NULL, reason TEXT, sheet INTEGER, action TEXT NOT NULL,
            value TEXT NOT NULL, record TEXT, detail TEXT)"""
    )
    carried = list(_carried(db))
    for number, (action, value, columns) in enumerate(carried, -len(carried)):
        row = {"id": number, "step": number, "author": "sheetscan", "action": action}
        row |= columns | {"value": json.dumps(value)}
        names, blanks = ", ".join(row), ", ".join("?" * len(row))
        db.execute(f"INSERT INTO log ({names}) VALUES ({blanks})", tuple(row.values()))
    db.execute(
        """INSERT INTO log (id, step, time, author, sheet, action, value)
        SELECT id, id, time, coalesce(author, 'command line'), sheet, action, value FROM edits"""
    )
    # A path is bytes because a file's name need not be valid Unicode.
    db.execute("CREATE TABLE stamps (path BLOB PRIMARY KEY, stamp TEXT NOT NULL)")
    db.execute("INSERT INTO stamps SELECT path, stamp FROM files")
    db.execute("UPDATE revision SET mark = hex(randomblob(8))")
    for table in ("settings", "files", "photos", "edits", "hand_ins", "sheets"):
        db.execute(f"DROP TABLE {table}")


def _carried(db: Connection) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    """Each entry's action, value and further columns."""
    settings = {key: json.loads(value) for key, value in db.execute("SELECT * FROM settings")}
    digests = [f"{d} {name}" for name, d in settings.pop("roster_digests", {}).items()]
    db.execute("INSERT INTO notices VALUES ('roster-files', ?)", [json.dumps(digests)])
    file, column = settings.pop("roster_file", None), settings.pop("name_column", None)
    if names := settings.pop("roster", None):
        yield "roster", {"names": names, "file": file, "column": column}, {}
    if numbers := settings.pop("dated_rounds", None):
        yield "evenings", {"numbers": numbers}, {}
    chains = {"other": ["place-points", "total"], "best-game": ["best-game"]}
    if chain := chains.get(settings.pop("tie_break", "none")):
        settings["tie_breaks"] = chain
    if settings:
        yield "options", {"changes": settings}, {}
    for path, digest in db.execute("SELECT CAST(path AS BLOB), digest FROM files"):
        yield "arrived", {"path": path.decode(errors="surrogateescape"), "digest": digest}, {}
    for digest, options, *lists in db.execute("SELECT * FROM photos"):
        errors, unread, passed_over = map(json.loads, lists)
        value = {
            "digest": digest,
            "options": options,
            "errors": [(each["page"], each["code"], each["message"]) for each in errors],
            "unread": [(each["page"], each["corners"]) for each in unread],
            "passed_over": [(each["page"], each["message"]) for each in passed_over],
        }
        yield "read", value, {}
    for sheet, digest, page, _, record, detail in db.execute("SELECT * FROM sheets ORDER BY id"):
        columns = {"sheet": sheet, "record": record, "detail": detail}
        yield "seen", {"digest": digest, "page": page}, columns
    for _, time, digest, sheet, place in db.execute("SELECT * FROM hand_ins ORDER BY id"):
        yield "sent", {"digest": digest, "place": json.loads(place)}, {"sheet": sheet, "time": time}
    for number, author in db.execute("SELECT id, undone_by FROM edits WHERE undone"):
        yield "undo", {"entries": [number]}, {"author": author or "command line"}


FORMAT = 3


def upgrade(db: Connection, version: int) -> None:
    for statement in (*_TO_1 * (version < 1), *_TO_2 * (version < 2)):
        db.execute(statement)
    if version < 3:
        _to_3(db)
    db.execute(f"PRAGMA user_version = {FORMAT}")
