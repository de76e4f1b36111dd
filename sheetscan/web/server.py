"""Starts the server."""

import os
import socket
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import uvicorn

from sheetscan.errors import UsageError
from sheetscan.web.app import create_app
from sheetscan.web.guard import Access
from sheetscan.web.watcher import watching


def listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} cannot be used: {cause}. Try another --port.") from None


def run(
    listener: socket.socket, folder: Path | None, access: Access, tell: Callable[[str], None]
) -> None:
    # No access log: its lines would hold the tokens.
    config = uvicorn.Config(
        create_app(folder, access),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=5,
    )
    with watching(folder, tell) if folder else nullcontext():
        uvicorn.Server(config).run([listener])
