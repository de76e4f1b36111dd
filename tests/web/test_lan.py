"""`serve --lan`, with made-up adapters, and listening on loopback alone."""

import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import takewhile

import ifaddr
import pytest
from conftest import invoke
from events import ILLEGAL, roster
from serving import client, send, serving

from sheetscan import SheetscanError
from sheetscan.web import lan, server


@pytest.fixture
def adapters(monkeypatch):
    def have(networks):
        made = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(prefix), name)])
            for name, network in {"lo": "127.0.0.1/8", **networks}.items()
            for ip, prefix in [network.split("/")]
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)

    return have


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ({"wlp3s0": "10.0.0.7/24"}, {"virbr0": "192.168.122.1/24", "docker0": "172.17.0.1/16"}),
        ({"en0": "172.20.10.2/28"}, {"bridge100": "192.168.64.1/24", "utun4": "10.8.0.6/24"}),
        ({"eth0": "192.168.178.20/24"}, {"zt5u4y": "192.168.1.5/24", "corp0": "10.2.0.2/32"}),
        ({"enp1s0": "141.20.3.9/24"}, {"wlan0": "169.254.3.3/16", "ts0": "100.101.1.2/24"}),
        (
            {"Intel(R) Wi-Fi 6 AX201 160MHz": "10.1.2.3/16"},
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1/24",
                "Hyper-V Virtual Ethernet Adapter": "192.168.16.1/20",
                "TAP-Windows Adapter V9": "192.168.0.6/24",
                "Realtek PCIe GbE Family Controller": "169.254.9.9/16",
            },
        ),
    ],
)
def test_the_room_s_network_comes_first(adapters, right, wrong):
    adapters(wrong | right)
    addresses = lan.lan_addresses()
    assert addresses[0] == next(iter(right.values())).split("/")[0]
    assert len(addresses) == len(wrong) + 1


def test_the_command_shows_links_that_let_phones_in(adapters, monkeypatch, tmp_path):
    accesses, listen = [], server.listen
    adapters({"wlan0": "192.168.1.7/24", "eth0": "10.0.0.9/24"})
    monkeypatch.setattr(server, "listen", lambda port, _: listen(port, lan=False))
    monkeypatch.setattr(server, "run", lambda _, folder, access, tell: accesses.append(access))
    with pytest.raises(SheetscanError, match="no address of this machine"):
        invoke("serve", "--lan", "--address", "10.0.0.8")
    shown = invoke("serve", tmp_path, "--lan", "--port", 0, "--address", "10.0.0.9").stdout
    player, organiser = re.findall(r"http://10\.0\.0\.9:\d+/\?token=(\S+)", shown)
    assert "--address 192.168.1.7" in shown
    with serving(tmp_path, accesses[0]) as address:
        for token, status in ((None, 401), (player, 403), (organiser, 200)):
            with client(address, token) as web:
                answer = web.get("/page/invitations", headers={"Host": "192.168.1.7:8765"})
                assert answer.status_code == status
    assert answer.json()[1]["link"] == f"http://192.168.1.7:8765/?token={player}"


# The real command, on a made-up network, and listening on loopback alone.
SERVE = """
import ifaddr
from sheetscan.cli.main import main
from sheetscan.web import server

ifaddr.get_adapters = lambda: [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.7", 24, "")])]
server.listen = lambda port, _, listen=server.listen: listen(port, lan=False)
main()
"""


@contextmanager
def started(folder, port=0):
    """The port, and the tokens of the two links that the command prints."""
    command = [sys.executable, "-c", SERVE, "serve", folder, "--lan", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            shown = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            (port, player), (_, organiser) = re.findall(
                r"192\.168\.1\.7:(\d+)/\?token=(\S+)", shown
            )
            yield port, player, organiser
        finally:
            process.kill()


def test_phones_join_by_link_and_again_after_a_restart(tmp_path):
    with ExitStack() as phones:
        with started(roster(tmp_path, "Anna", "Ben")) as (port, player, organiser):
            anna, referee = (phones.enter_context(client(f"http://127.0.0.1:{port}")) for _ in "ab")
            assert anna.get("/page/standings").status_code == 401
            assert "main.js" in anna.get("/", params={"token": player}).text
            assert send(anna, "/page/upload", round=1, player="Anna").json()["sheets"][0]["counts"]
            assert anna.post("/page/sheets/1", json={"action": "void"}).status_code == 403
            referee.get("/", params={"token": organiser})
            referee.post("/page/sheets/1", json={"action": "clear", "boxes": ["penalty-1"]})
        with started(tmp_path, port) as (_, new_link, _):
            for expired in (
                send(anna, "/page/upload", ILLEGAL.read_bytes(), round=1, player="Ben"),
                anna.get("/", params={"token": player}),
                referee.get("/page/review"),
            ):
                assert (expired.status_code, "Scan the QR code" in expired.text) == (401, True)
            anna.get("/", params={"token": new_link})
            send(anna, "/page/upload", ILLEGAL.read_bytes(), round=1, player="Ben")
            table = anna.get("/page/standings").json()["table"]
    assert [row[1:3] for row in table[1:]] == [["Anna", 67], ["Ben", 37]]
