"""Serves a built site as a plain static host would, and scores photos with it in Chromium."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

SUB_PATH = "/some/sub-path/"
_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
_PICK = """() => document.body.appendChild(
    Object.assign(document.createElement("input"), { type: "file", hidden: true }))"""
_SCORE = """async (field) => {
    const start = performance.now();
    const line = await sheetscan.score(field.files[0]);
    field.remove();
    return [line, (performance.now() - start) / 1000];
}"""


class Host(ThreadingHTTPServer):
    """No compression and no special headers. It notes what it was asked for."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked: list[str] = []

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def translate_path(self, path: str) -> str:
        self.server.asked.append(path)
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.replace(SUB_PATH, "/", 1) if inside else "/nowhere")

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[Host]:
    host = Host(folder)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


def installed_chromium(*preferred: str) -> str | None:
    names = filter(None, (os.environ.get("SHEETSCAN_CHROMIUM"), *preferred, *_CHROMIUMS))
    return next(filter(None, map(shutil.which, names)), None)


def fake_camera(video: Path) -> tuple[str, ...]:
    """The flags with which Chromium's camera plays this file in a loop."""
    return "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video}"


@contextmanager
def opened(address: str, *flags: str) -> Iterator[Page]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=installed_chromium(), args=flags) as browser,
    ):
        tab = browser.new_page()
        tab.goto(address)
        yield tab


def timed_score(tab: Page, photo: Path) -> tuple[dict[str, Any], float]:
    """What `sheetscan.score` says in the page, and the seconds that it took."""
    field = tab.evaluate_handle(_PICK).as_element()
    assert field
    field.set_input_files(photo)
    line, seconds = field.evaluate(_SCORE)
    return line, seconds


def score(tab: Page, photo: Path) -> dict[str, Any]:
    return timed_score(tab, photo)[0]
