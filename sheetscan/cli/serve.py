"""`sheetscan serve`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import tell
from sheetscan.errors import UsageError


def serve(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[FOLDER]", help="A tournament's folder.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any.")] = 8765,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    roster: flags.Roster = None,
) -> None:
    """Start the page for scoring with a phone. Without a folder, nothing is kept."""
    import segno

    from sheetscan.tournament.service import Service
    from sheetscan.web import server
    from sheetscan.web.guard import Access

    if folder:
        with Service(folder) as service:
            service.configure(roster)
    elif roster:
        raise UsageError("--roster needs a tournament's FOLDER.")
    addresses = server.lan_addresses() if lan else []
    access = server.lan_access(addresses) if lan else Access()
    with server.listen(port, lan) as listener:
        home = f"http://{[*addresses, '127.0.0.1'][0]}:{listener.getsockname()[1]}/"
        if not lan:
            print(f"Open {home}\nFor phones, start again with --lan.")
        elif not addresses:
            tell("This machine is on no network, so phones cannot reach it.")
        if lan:
            link = f"{home}?token={access.tokens['player']}"
            compact = "utf" in (sys.stdout.encoding or "").lower()
            segno.make_qr(link).terminal(sys.stdout, compact=compact, border=2)
            print(f"Players: {link}")
            if folder:
                print(f"Organiser, not for sharing: {home}?token={access.tokens['organiser']}")
            if addresses[1:]:
                print(f"If phones cannot connect, try the address {' or '.join(addresses[1:])}.")
        print("Ctrl-C stops the server.", flush=True)
        server.run(listener, folder, access, tell)
