"""A real server on loopback, for the length of a test."""

import threading
from contextlib import contextmanager, nullcontext

import httpx
import uvicorn
from conftest import SAMPLES

from sheetscan.web.app import create_app
from sheetscan.web.guard import Access
from sheetscan.web.server import listen
from sheetscan.web.watcher import watching

PHOTO = (SAMPLES / "finished.jpg").read_bytes()
TOKENS = Access(tokens={"player": "for-players", "organiser": "for-the-organiser"})


@contextmanager
def serving(folder=None, access=None, queue=None, watch=False):
    app = create_app(folder, access or Access(), queue)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none"))
    with listen(0, lan=False) as listener, watching(folder, print) if watch else nullcontext():
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def client(address, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False)


def send(web, path="/api/score", photo=PHOTO, name="a.jpg", **fields):
    return web.post(path, files={"photo": (name, photo)}, data=fields)
