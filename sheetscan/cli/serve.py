"""`sheetscan serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import tell
from sheetscan.cli.opening import opened
from sheetscan.errors import UsageError

if TYPE_CHECKING:
    from sheetscan.web.guard import Access


def serve(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[FOLDER]", help="A tournament's folder.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any.")] = 8765,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="With --lan: the address for the QR code.")
    ] = None,
    roster: flags.Roster = None,
    name_column: flags.NameColumn = None,
    verbose: flags.Verbose = False,
) -> None:
    """Start the pages for phones and for the organiser. Without a folder, nothing is kept."""
    from sheetscan.web import lan as network
    from sheetscan.web import server
    from sheetscan.web.guard import Access

    if address and not lan:
        raise UsageError("--address needs --lan.")
    if folder:
        with opened(folder, roster, name_column):
            pass
    elif roster:
        raise UsageError("--roster needs a tournament's FOLDER.")
    access = network.lan_access(network.lan_addresses(address)) if lan else Access()
    with server.listen(port, lan) as listener:
        port = listener.getsockname()[1]
        if lan:
            _show_links(access, port, with_organiser=bool(folder))
        else:
            print(f"Open http://127.0.0.1:{port}/\nFor phones, start again with --lan.")
        print("Ctrl-C stops the server.", flush=True)
        server.run(listener, folder, access, tell)


def _show_links(access: "Access", port: int, with_organiser: bool) -> None:
    import segno

    if not access.addresses:
        tell("This machine is on no network, so phones cannot reach it.")
    first, *others = access.addresses or ["127.0.0.1"]
    link = access.link("player", first, port)
    compact = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(link).terminal(sys.stdout, compact=compact, border=2)
    print(f"Players: {link}")
    if with_organiser:
        print(f"Organiser, not for sharing: {access.link('organiser', first, port)}")
    if others:
        print(f"If phones cannot connect, start again with --address {' or '.join(others)}.")
