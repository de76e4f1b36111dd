"""The tournament's file: kills, upgrades and damage."""

import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from conftest import COMMAND, FIXTURES, invoke, run
from events import decision, enter, plant, put, reds, review, roster, sheet, state, totals

from sheetscan import SheetscanError
from sheetscan.tournament.exports.record import event_dict
from sheetscan.tournament.ledger import database
from sheetscan.tournament.service import Service

# Dies without a word before the statement with this number. The tiny cache makes SQLite write
# half-done work into the file.
KILLED_WHILE_OPENING = """
import itertools, os, pathlib, sqlite3, sys
from sheetscan.tournament.service import Service

def connect(*arguments, connect=sqlite3.connect, **options):
    db, count = connect(*arguments, **options), itertools.count()
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(lambda _: next(count) == int(sys.argv[2]) and os._exit(9))
    return db

sqlite3.connect = connect
Service(pathlib.Path(sys.argv[1]))
"""


def change(folder, statement):
    with closing(sqlite3.connect(folder / "sheetscan.sqlite")) as db, db:
        return db.execute(statement).fetchall()


def released_file(folder, version=1):
    """Made by an earlier release, with uploads and every kind of decision. Never edit it."""
    folder.mkdir(exist_ok=True)
    packed = (FIXTURES / f"tournament-format-{version}.sqlite.gz").read_bytes()
    (folder / "sheetscan.sqlite").write_bytes(gzip.decompress(packed))
    return folder


def cut_to(new, old):
    """Without the keys that later releases have added, and the wording, which may change."""
    if isinstance(old, dict):
        return {key: old[key] if key == "message" else cut_to(new[key], old[key]) for key in old}
    if isinstance(old, list) and len(old) == len(new):
        return list(map(cut_to, new, old))
    return new


def assert_opens_as_released(folder, version=1):
    said = json.loads((FIXTURES / f"tournament-format-{version}.json").read_text(encoding="utf-8"))
    with Service(folder) as service:
        event = event_dict(service.event())
    assert cut_to(event, said) == said
    if version == 1:
        assert [d["undone_by"] is None for d in event["decisions"]] == [True] * 3 + [False] + [
            True
        ] * 5


def killed(folder, statement):
    arguments = [sys.executable, "-c", KILLED_WHILE_OPENING, folder, str(statement)]
    return subprocess.run(arguments).returncode == 9


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_file_opens_whole_wherever_its_upgrade_is_killed(tmp_path, version):
    step, cut_short = 9, 0
    while killed(folder := released_file(tmp_path / str(step), version), step):
        cut_short += (folder / "sheetscan.sqlite-journal").exists()
        assert change(folder, "PRAGMA user_version") == [(version,)]
        assert_opens_as_released(folder, version)
        step = step * 3 // 2
    assert cut_short >= 5
    assert change(folder, "PRAGMA user_version") == [(3,)]
    assert_opens_as_released(folder, version)


def test_an_upgraded_file_gives_the_same_at_the_next_run(tmp_path):
    with Service(released_file(tmp_path, 2)) as service:
        service.conclude()
    assert_opens_as_released(tmp_path, 2)


def test_a_released_file_is_carried_on_with(tmp_path):
    released_file(tmp_path)
    assert "Finn does not play" in review(tmp_path, "undo")
    review(tmp_path, "restore", 14)
    with Service(tmp_path) as service:
        assert service.event().result(14).state == "duplicate"
        assert service.event().result(16).corrections == 0  # it was only handed in


@pytest.fixture
def make_read_only(monkeypatch):
    """File modes would not stop a test that runs as root."""

    def connect(path, connect=sqlite3.connect, **options):
        return connect(path if path == ":memory:" else f"file:{path}?mode=ro", uri=True, **options)

    return lambda: monkeypatch.setattr(sqlite3, "connect", connect)


def test_a_released_file_in_a_read_only_folder_can_be_looked_at(tmp_path, make_read_only):
    make_read_only()
    (released_file(tmp_path) / "players.csv").write_text("Anna\nBen")
    assert_opens_as_released(tmp_path)
    assert "Chloé" in review(tmp_path, "show", 1)
    with pytest.raises(SheetscanError, match="read-only"):
        review(tmp_path, "void", 1)


def test_an_event_on_a_read_only_disk_shows_its_standings(tmp_path, make_read_only):
    plant(roster(tmp_path / "cup", "Anna", "Ben"), "round-1/Anna.jpg", sheet(reds(3)))
    state(tmp_path / "cup")
    archive = shutil.copytree(tmp_path / "cup", tmp_path / "archive")
    put(archive, "round-1/Ben.jpg")
    put(tmp_path / "photos", "round-1/Ben.jpg")
    make_read_only()
    before = (archive / "sheetscan.sqlite").read_bytes()
    assert totals(state(archive)) == {"Ben": 62, "Anna": 6}
    assert totals(state(tmp_path / "photos")) == {"Ben": 62}
    assert (archive / "sheetscan.sqlite").read_bytes() == before


@pytest.mark.parametrize("statement", [0, 5, 12])
def test_a_new_file_that_was_killed_is_not_taken_for_an_emptied_one(tmp_path, statement):
    assert killed(tmp_path, statement)
    assert state(tmp_path)["standings"] == []
    assert [path.name for path in tmp_path.iterdir()] == ["sheetscan.sqlite"]


def test_an_emptied_file_is_not_made_anew(tmp_path):
    enter(tmp_path, "Anna", 1, 3)
    (tmp_path / "sheetscan.sqlite").write_bytes(b"")
    done = run("tournament", tmp_path)
    assert (done.returncode, "sheetscan.sqlite is empty" in done.stderr) == (3, True)
    assert (tmp_path / "sheetscan.sqlite").read_bytes() == b""


def test_a_locked_file_is_called_locked(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    enter(tmp_path, "Anna", 1, 3)
    with closing(sqlite3.connect(tmp_path / "sheetscan.sqlite")) as viewer:
        viewer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(SheetscanError, match="locked by another program"):
            state(tmp_path)
    assert totals(state(tmp_path)) == {"Anna": 6}


@pytest.mark.parametrize(
    "damage",
    [
        "value = '{broken'",
        "value = 'null'",
        "value = '[1]'",
        """value = '{"mark": "red-9", "clear": 3}' """,
        "value = x'ff00'",
        "action = 'boxs'",
        """action = 'variant', value = '{"variant": "max", "letter": null}'""",
        "sheet = NULL",
    ],
)
def test_a_damaged_decision_is_named_and_can_be_undone(tmp_path, damage):
    enter(tmp_path, "Anna", 1, 3)
    review(tmp_path, "mark", 1, "red-9")
    number = decision(tmp_path, "boxes")
    change(tmp_path, f"UPDATE log SET {damage} WHERE id = {number}")
    done = invoke("tournament", tmp_path, "--json")
    assert (done.exit_code, json.loads(done.stdout)["provisional"]) == (3, True)
    assert f"Decision {number} in sheetscan.sqlite is damaged" in done.stderr
    review(tmp_path, "undo", "--decision", number)
    assert invoke("tournament", tmp_path).exit_code == 0


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET record = '{}'",
        "UPDATE log SET record = replace(record, 'red-2', 'red-99')",
        "UPDATE log SET value = '7' WHERE action = 'roster'",
        "UPDATE log SET value = replace(value, '[]', '[3]') WHERE action = 'read'",
        "UPDATE log SET value = replace(value, '1', 'true') WHERE action IN ('sent', 'file')",
        "DROP TABLE log",
    ],
)
def test_other_damage_gives_a_message(tmp_path, damage):
    assert_opens_as_released(released_file(tmp_path))
    change(tmp_path, damage)
    with pytest.raises(SheetscanError, match=r"sheetscan\.sqlite is damaged"):
        review(tmp_path, "log")


def stored_sheets(folder):
    with closing(sqlite3.connect(folder / "sheetscan.sqlite", timeout=30)) as db:
        return db.execute("SELECT count(*) FROM log WHERE action = 'seen'").fetchone()[0]


def test_a_kill_and_two_runs_at_once_lose_and_double_nothing(tmp_path):
    state(tmp_path)
    for n in range(24):
        put(tmp_path, f"round-1/Player {n}.jpg", salt=bytes([n]))
    arguments = [*COMMAND, "tournament", tmp_path, "--json", "--jobs", "1"]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as victim:
        while victim.poll() is None and stored_sheets(tmp_path) < 3:
            time.sleep(0.02)
        victim.kill()
    assert 3 <= stored_sheets(tmp_path) < 24
    for process in [subprocess.Popen(arguments, stdout=subprocess.PIPE) for _ in range(2)]:
        assert list(totals(json.loads(process.communicate()[0])).values()) == [62] * 24
    assert stored_sheets(tmp_path) == 24


def test_a_file_of_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "sheetscan.sqlite")) as db:
        db.executescript((FIXTURES / "tournament-format-1.sql").read_text(encoding="utf-8"))
    with Service(tmp_path) as service:
        event = service.event()
    assert [(s.player, s.total, s.placing_points) for s in event.standings] == [
        *(("Anna", 66, 5), ("Ben", 37, 3), ("Cleo", 3, 2), ("Dan", 0, 0))
    ]
    assert [edit.action for edit in event.decisions if not event.undone_by(edit)] == [
        "boxes",
        "accept",
        "assign",
        "enter",
        "absent",
    ]


@pytest.mark.parametrize(
    ("change", "words"), [("PRAGMA user_version = 4", "newer"), (None, "damaged")]
)
def test_a_store_that_cannot_be_read_is_left_alone(tmp_path, change, words):
    state(tmp_path)
    store = tmp_path / "sheetscan.sqlite"
    if change:
        with closing(sqlite3.connect(store)) as db:
            db.execute(change)
    else:
        store.write_text("not a database, but long enough to be taken for one" * 9)
    before = store.read_bytes()
    with pytest.raises(SheetscanError, match=words):
        state(tmp_path)
    assert store.read_bytes() == before
