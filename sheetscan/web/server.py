"""Starts the server, and follows a tournament's folder while it runs."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Callable
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import uvicorn

from sheetscan.errors import SheetscanError, UsageError
from sheetscan.tournament.service import Service
from sheetscan.web.app import create_app
from sheetscan.web.guard import LOOPBACK, Access, Role

_WATCH_SECONDS = 3
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def lan_access(addresses: list[str]) -> Access:
    name = socket.gethostname().lower()
    roles: tuple[Role, ...] = ("player", "organiser")
    tokens = {role: secrets.token_urlsafe(16) for role in roles}
    return Access(LOOPBACK | {*addresses, name, f"{name}.local"}, tokens)


def listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} cannot be used: {cause}. Try another --port.") from None


def run(
    listener: socket.socket, folder: Path | None, access: Access, tell: Callable[[str], None]
) -> None:
    if folder:
        threading.Thread(target=_watch, args=(folder, tell), daemon=True).start()
    # No access log: its lines would hold the tokens.
    config = uvicorn.Config(
        create_app(folder, access),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])


def _watch(folder: Path, tell: Callable[[str], None]) -> None:
    """Photos that are copied into the folder reach the standings by themselves."""
    told = None
    while True:
        try:
            with Service(folder) as service:
                service.configure()
                service.sync(workers=1)
            told = None
        except SheetscanError as error:
            if str(error) != told:
                tell(told := str(error))
        time.sleep(_WATCH_SECONDS)
