import re
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from conftest import COMMAND, SAMPLES, invoke, json_lines, run
from serving import PHOTO, TOKENS, client, send, serving

from sheetscan.inputs import limits
from sheetscan.web import api_routes
from sheetscan.web.event import Served, referee_routes, result_routes, setup_routes
from sheetscan.web.uploads import MOST_WAITING, UploadQueue


def test_the_command_serves_on_loopback_and_keeps_nothing(tmp_path, finished):
    arguments = [*COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            address = server.stdout.readline().split()[1]
            assert address.startswith("http://127.0.0.1:")
            with client(address) as web:
                answer = send(web, name=str(finished)).json()
            taken = run("serve", "--port", address.split(":")[2].strip("/"))
        finally:
            server.terminate()
    assert [answer] == json_lines(invoke("score", "--json", finished).stdout)
    assert (taken.returncode, list(tmp_path.iterdir())) == (2, [])


def test_bad_requests_get_their_codes():
    with serving() as address, client(address) as web:
        assert send(web, photo=b"hello").json()["error"]["code"] == "unreadable"
        assert send(web, variant="Max").status_code == 400
        assert send(web, lock_after="many").status_code == 400
        assert web.post("/api/score", data={"photo": "text"}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/shared/base.css", "/page/standings", "/api/score"])
def test_the_token_is_needed_on_every_request(path, tmp_path):
    with serving(tmp_path, TOKENS) as address, client(address) as web:
        assert web.get(path).status_code == web.post(path).status_code == 401
        assert web.get(path, params={"token": "wröng"}).status_code == 401
        assert "HttpOnly" in web.get("/", params={"token": "for-players"}).headers["set-cookie"]
        assert web.get(path).status_code != 401


def test_players_submit_and_view_and_only_the_organiser_changes(tmp_path):
    with (
        serving(tmp_path, TOKENS) as address,
        client(address, "for-players") as player,
        client(address, "for-the-organiser") as organiser,
    ):
        assert send(player, "/page/upload", round=1, table=2, player="Anna").status_code == 200
        send(player, "/page/upload", (SAMPLES / "illegal.jpg").read_bytes(), round=1, player="Anna")
        assert [row[1:3] for row in player.get("/page/standings").json()["table"][1:]] == [
            ["Anna", 62]
        ]
        changes = {
            "/page/sheets/1": {"action": "void"},
            "/page/undo": {},
            "/page/attendance": {"action": "absent", "player": "Anna", "round": 3},
        }
        for path, change in changes.items():
            assert player.post(path, json=change).status_code == 403
            assert organiser.post(path, json=change).status_code == 200
        for path in ("/page/review", "/page/export/csv", "/page/export/xlsx", "/page/export/html"):
            assert (player.get(path).status_code, organiser.get(path).status_code) == (403, 200)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example:80"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(headers, tmp_path):
    with serving(tmp_path) as address, client(address) as web:
        assert web.get("/", headers={"Origin": address}).status_code == 200
        assert web.get("/", headers=headers).status_code == 403
        assert web.post("/api/score", headers=headers).status_code == 403


def test_a_large_upload_is_refused_before_it_is_sent():
    with (
        serving() as address,
        socket.create_connection(("127.0.0.1", httpx.URL(address).port)) as line,
    ):
        line.sendall(
            b"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n"
            b"Content-Type: multipart/form-data; boundary=x\r\n\r\n"
        )
        assert line.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_upload_is_cut_off_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 5000)
    start = b'--x\r\nContent-Disposition: form-data; name="photo"; filename="a"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    with serving() as address, client(address) as web:
        assert (
            web.post("/api/score", content=iter([start, bytes(9000)]), headers=headers).status_code
            == 413
        )


def test_names_from_a_phone_never_become_paths(tmp_path):
    (folder := tmp_path / "event").mkdir()
    with serving(folder) as address, client(address) as web:
        send(web, "/page/upload", name="../../up.jpg", round=1, player="../Anna")
        assert send(web, "/page/upload", round="../..").status_code == 400
    (photo,) = tmp_path.rglob("*.jpg")
    assert (photo.parent, photo.name[:7], photo.read_bytes()) == (
        folder / "round-1",
        "upload-",
        PHOTO,
    )
    assert "../Anna" in invoke("tournament", folder).stdout


def test_a_full_queue_says_503_and_the_page_still_answers(monkeypatch):
    release, queue = threading.Event(), UploadQueue(workers=1)
    monkeypatch.setattr(api_routes, "_score", lambda _: release.wait(60))
    assert MOST_WAITING >= 64
    with serving(queue=queue) as address, client(address) as web, ThreadPoolExecutor(99) as phones:
        try:
            waiting = [phones.submit(send, web, photo=b"x") for _ in range(MOST_WAITING + 1)]
            while queue.photos.free and not any(phone.done() for phone in waiting):
                time.sleep(0.02)
            refused = send(web, photo=b"x")
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
            assert web.get("/shared/base.css").status_code == 200
        finally:
            release.set()
        assert {phone.result().status_code for phone in waiting} == {200}


def test_every_route_that_decides_or_exports_is_the_organiser_s(tmp_path):
    served = Served(tmp_path)
    routers = referee_routes(served), setup_routes(served, TOKENS), result_routes(served)
    routes = [route for router in routers for route in router.routes]
    assert len(routes) > 20
    with serving(tmp_path, TOKENS) as address, client(address, "for-players") as player:
        for route in routes:
            path = re.sub(r"{\w+}", "1", route.path)
            assert player.request(*route.methods, f"/page{path}").status_code == 403


def test_the_table_page_is_home_without_a_folder_and_reachable_with_one(tmp_path):
    with serving() as alone, client(alone) as table, serving(tmp_path) as cup, client(cup) as web:
        assert table.get("/").raise_for_status().text == web.get("/table/").text
        assert "organiser.css" in web.get("/").text


def test_a_box_s_button_says_what_is_printed_on_the_paper(tmp_path):
    with serving(tmp_path) as address, client(address) as web:
        variants = web.get("/page/setup").json()["variants"]

    def caption(key, box):
        lines = variants[key]["blank"]["lines"]
        return next(b["caption"] for line in lines for b in line["boxes"] if b["id"] == box)

    assert (caption("lucky_15", "track-2"), caption("x_change", "swap-1")) == ("11", "8/5")
    assert caption("double_b", "red-3") == "3\N{MULTIPLICATION SIGN}2"
