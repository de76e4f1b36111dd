"""Photos on their way into a served tournament: from phones, and through its folder."""

import io
import socket
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from events import (
    FINISHED,
    ILLEGAL,
    plant,
    put,
    reds,
    review,
    roster,
    sheet,
    state,
    totals,
)
from serving import TOKENS, client, send, serving

from sheetscan.batch.job import Job
from sheetscan.errors import TooLargeError
from sheetscan.inputs.files import digest_of
from sheetscan.report.result import PageResult
from sheetscan.tournament.event import Event
from sheetscan.tournament.intake import reading
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.photos import SentFile
from sheetscan.web import api_routes, guard, watcher
from sheetscan.web.uploads import Upload, UploadQueue

UPLOAD = "/page/upload"


def titles(answer):
    return [entry["title"] for entry in answer.json()["sheets"]]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_photo_that_is_sent_again_corrects_its_name_and_round(tmp_path):
    state(roster(tmp_path, "Anna Weber", "Ben"), "--rounds", 5)
    with serving(tmp_path, TOKENS) as address, client(address, "for-players") as web:
        assert titles(send(web, UPLOAD, round=1, table=2, player="anna")) == [
            "Anna Weber, round 1, table 2"
        ]
        assert titles(send(web, UPLOAD, round=2, player="Ben")) == ["Ben, round 2, table 2"]
        assert "the event has 5" in send(web, UPLOAD, round=22).json()["error"]["message"]
        review(tmp_path, "assign", 1, "Anna")
        (receipt,) = send(web, UPLOAD, player="Ben").json()["sheets"]
        assert (receipt["player"], "has been asked" in receipt["answers"][0]) == (
            "Anna Weber",
            True,
        )
        assert web.post("/page/receipts/00", json={"players": {1: "Ben"}}).status_code == 400
        review(tmp_path, "close", "--force")
        assert send(web, UPLOAD, ILLEGAL.read_bytes(), round=1).status_code == 409
    assert len(list(tmp_path.rglob("*.jpg"))) == 1


def test_a_corrected_round_brings_its_own_variant(tmp_path):
    state(tmp_path, "--round-variant", "3=mixx_a")
    with serving(tmp_path) as address, client(address) as web:
        for number, variant in ((3, "mixx_a"), (2, "")):
            send(web, UPLOAD, round=number, player="Anna")
            with Service(tmp_path) as service:
                service.photos.read_folder()
                assert [read.options for read in service.event().state.reads.values()] == [
                    f"{variant} "
                ]


def test_what_is_left_in_the_form_does_not_spoil_printed_sheets(tmp_path):
    printed, pad = sheet(reds(3), ("Anna", 2, 1)), sheet(reds(2))
    with Service(roster(tmp_path, "Anna", "Ben")) as service:
        service.setup.follow_roster()
        for digest, sheets in {"a" * 64: (printed,), "b" * 64: (printed, pad)}.items():
            file, pages = SentFile(b"", digest, ".jpg"), [PageResult("", sheets=sheets)]
            service.photos.hand_in(file, Place(1, 7), lambda _, pages=pages: pages)
        places = [entry.place for entry in service.event().results]
    assert places == [Place(2, 1, "Anna"), Place(2, 1, "Anna"), Place(1, 7)]


def test_a_kill_during_an_upload_keeps_whose_photo_it_is(tmp_path, monkeypatch):
    class Killed(BaseException):
        pass

    def die(*_):
        raise Killed

    photo = FINISHED.read_bytes()
    file, pages = (
        SentFile(photo, Upload(photo, "", {}).digest, ".jpg"),
        [PageResult("", sheets=(sheet([]),))],
    )
    with monkeypatch.context() as patch, Service(tmp_path) as service, pytest.raises(Killed):
        patch.setattr(Log, "save_stamps", die)
        service.photos.hand_in(file, Place(1, 2, "Anna"), lambda _: pages)
    assert totals(state(tmp_path)) == {"Anna": 62}


def test_a_zip_file_is_taken_from_a_phone(tmp_path):
    def packed(**files):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return file.getvalue()

    photos = packed(**{"Anna.jpg": FINISHED.read_bytes()})
    with serving(tmp_path) as address, client(address) as web:
        for bad in (packed(notes="none"), photos[:-40]):
            assert (
                send(web, UPLOAD, bad, "bad.zip").json()["error"]["message"].startswith("bad.zip")
            )
        assert send(web, UPLOAD, photos, "Round 2.zip").status_code == 200
    assert [(s["player"], s["round"]) for s in state(tmp_path)["sheets"]] == [("Anna", 2)]
    assert len(list(tmp_path.rglob("*.zip"))) == 1


def test_a_zip_file_goes_to_the_round_that_is_typed(tmp_path):
    def packed(path):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr(path, FINISHED.read_bytes())
        return file.getvalue()

    with serving(tmp_path) as address, client(address) as web:
        for name, inside in (("Round 2.zip", "Anna.jpg"), ("photos.zip", "round-2/Anna.jpg")):
            refusal = send(web, UPLOAD, packed(inside), name, round=3).json()["error"]
            assert (refusal["code"], "Which is right?" in refusal["message"]) == ("usage", True)
        assert send(web, UPLOAD, packed("Anna.jpg"), "photos.zip", round=3).status_code == 200
    assert [(s["player"], s["round"]) for s in state(tmp_path)["sheets"]] == [("Anna", 3)]
    assert len(list(tmp_path.rglob("*.zip"))) == 1


def name_sheet(web, folder, path, number, **owners):
    return web.post(f"/page/receipts/{digest_of(folder / path)}", json=owners | {"players": number})


@pytest.mark.parametrize(
    "ruling",
    [
        ("mark", 1, "blue-9"),
        ("void", 1),
        ("adjust", "Anna", "--points=-5", "--round=1", "--reason=Late"),
    ],
)
def test_a_player_cannot_move_a_sheet_that_has_been_ruled_on(tmp_path, ruling):
    state(roster(tmp_path, "Anna", "Ben"))
    plant(tmp_path, "IMG_1.jpg", sheet(reds(3)))
    with serving(tmp_path, TOKENS) as address, client(address, "for-players") as web:
        for player in ("Ben", "Anna"):  # before a ruling it moves, and the log says so
            name_sheet(web, tmp_path, "IMG_1.jpg", {1: player}, round=1)
        assert [d["action"] for d in state(tmp_path)["decisions"]] == ["roster", "refile"]
        review(tmp_path, *ruling)
        before = totals(state(tmp_path))
        (receipt,) = name_sheet(web, tmp_path, "IMG_1.jpg", {1: "Ben"}, round=1).json()["sheets"]
    assert (receipt["player"], "has been asked" in receipt["answers"][0]) == ("Anna", True)
    assert totals(state(tmp_path)) == before
    assert "File it as Ben, round 1: sheetscan review take" in review(tmp_path, "list")
    review(tmp_path, "decline", 1)
    assert "review take" not in review(tmp_path, "list")
    review(tmp_path, "undo")
    review(tmp_path, "take", 1)
    assert state(tmp_path)["sheets"][0]["player"] == "Ben"


def test_a_used_printed_sheet_that_is_sent_again_ends_in_an_answer(tmp_path):
    state(roster(tmp_path, "Anna", "Ben"))
    plant(tmp_path, "IMG_1.jpg", sheet(reds(3), ("Anna", 1, 1)))
    plant(tmp_path, "IMG_2.jpg", sheet(reds(5), ("Zed", 1, 1)))
    with serving(tmp_path) as address, client(address) as web:
        first, second = (
            name_sheet(web, tmp_path, f"IMG_{n}.jpg", {n: "Ben"}, round=3 - n).json()["sheets"][0]
            for n in (1, 2)
        )
    assert (first["asks"], "The organiser has been asked" in first["answers"][-1]) == (False, True)
    assert (second["asks"], second["player"]) == (False, "Ben")
    assert totals(state(tmp_path)) == {"Anna": 6, "Ben": 15}


def test_a_file_that_is_too_large_is_not_paid_for_again(tmp_path, monkeypatch):
    tried = []

    def refuse(job, source, name):
        tried.append(name)
        yield PageResult(name, error=TooLargeError(f"{name} takes too long."))

    monkeypatch.setattr(Job, "run", refuse)
    (tmp_path / "scans.pdf").write_bytes(b"%PDF-1.7")
    for flags in ((), (), ("--variant", "longo")):
        assert [error["code"] for error in state(tmp_path, *flags)["errors"]] == ["too-large"]
    with serving(tmp_path) as address, client(address) as web:
        assert [send(web, UPLOAD, b"%PDF-1.6").status_code for _ in "ab"] == [413, 413]
    assert len(tried) == 2


def test_no_photo_waits_behind_a_document(monkeypatch):
    started, release = threading.Event(), threading.Event()

    def score(upload):
        if upload.photo.startswith(b"%PDF"):
            started.set()
            release.wait(120)
        return {}

    monkeypatch.setattr(api_routes, "_score", score)
    queue = UploadQueue(workers=1)
    with serving(queue=queue) as address, client(address) as web, ThreadPoolExecutor() as phones:
        try:
            documents = [phones.submit(send, web, photo=b"%PDF-1.7") for _ in range(3)]
            assert started.wait(60)
            assert send(web).status_code == 200
            assert not any(document.done() for document in documents)
        finally:
            release.set()


def test_a_stalled_upload_holds_no_place_and_is_dropped(monkeypatch):
    def stall():
        line = socket.create_connection(("127.0.0.1", httpx.URL(address).port), timeout=60)
        line.sendall(
            b"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n"
            b"Content-Type: multipart/form-data; boundary=x\r\n\r\n--x\r\n"
        )
        return line

    with serving(queue=UploadQueue(1, most_waiting=0)) as address, client(address) as web:
        with stall(), stall():
            assert send(web).status_code == 200
        monkeypatch.setattr(guard, "STALL_SECONDS", 0.05)
        with stall() as line:
            assert line.recv(100).startswith(b"HTTP/1.1 400")


def test_an_unchanged_poll_builds_nothing_and_sees_every_change(tmp_path, monkeypatch):
    builds, build = [], Event.__init__
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)))
    with serving(tmp_path) as address, client(address) as web:
        known = {"If-None-Match": web.get("/page/standings").headers["etag"]}
        with Service(tmp_path) as service:
            service.setup.follow_roster()
            service.photos.read_folder()
        monkeypatch.setattr(Event, "__init__", lambda *given: builds.append(build(*given)))
        assert web.get("/page/standings", headers=known).status_code == 304
        assert (web.get("/page/review").status_code, builds) == (200, [])
        review(tmp_path, "mark", 1, "red-9")
        assert web.get("/page/standings", headers=known).json()["table"][1][2] == 10


def test_an_answer_to_a_sheet_that_has_changed_is_refused(tmp_path):
    plant(roster(tmp_path, "Anna", "Ben"), "round-1/Anna.jpg", sheet(reds(3)))
    state(tmp_path)
    with serving(tmp_path) as address, client(address) as web:
        ruling = {"action": "accept", "version": web.get("/page/sheets/1").json()["version"]}
        for path, body in (("sheets/1", ruling), ("rounds/next", {"round": 2})):
            assert [web.post(f"/page/{path}", json=body).status_code for _ in "ab"] == [200, 409]


def test_the_folder_is_followed_past_a_bad_roster_and_a_long_document(tmp_path, monkeypatch):
    release, read = threading.Event(), reading._read

    def slow(folder, paths, *others):
        if paths[0].endswith(".pdf"):
            release.wait(120)
        return read(folder, paths, *others)

    def shown():
        return {row[1]: row[2] for row in web.get("/page/standings").json()["table"][1:]}

    monkeypatch.setattr(reading, "_read", slow)
    monkeypatch.setattr(watcher, "PAUSE_SECONDS", 0.1)
    (roster(tmp_path, "Anna", "anna") / "scans.pdf").write_bytes(b"%PDF-1.7")
    with serving(tmp_path, watch=True) as address, client(address) as web:
        try:
            put(tmp_path, "round-1/Anna.jpg")
            until(lambda: shown() == {"Anna": 62})
            assert "two players are called" in web.get("/page/review").json()["alerts"][0]
            assert "1 sheet not read yet" in web.get("/page/standings").json()["headline"]
        finally:
            release.set()
        (tmp_path / "round-1/Anna.jpg").rename(tmp_path / "round-1/Ben.jpg")
        roster(tmp_path, "Anna", "Ben")
        until(lambda: shown() == {"Ben": 62, "Anna": 0})
        until(lambda: web.get("/page/review").json()["problems"])
