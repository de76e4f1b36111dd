"""The review commands about who plays."""

from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.cli.opening import Player, Reason, Round, caught_up
from sheetscan.cli.review.sheets import AnyRound

app = typer.Typer()


@app.command()
def add(
    folder: flags.Folder, player: Player, number: AnyRound = None, reason: Reason = None
) -> None:
    """Add a late arrival, who plays from the next round on."""
    with caught_up(folder, reason=reason) as service:
        service.setup.add_player(player, number)


@app.command()
def remove(folder: flags.Folder, player: Player, reason: Reason = None) -> None:
    """Take a player out of the event. Their seats are freed, and their sheets voided."""
    with caught_up(folder, reason=reason) as service:
        service.setup.remove_player(player)


def _attendance(action: str, summary: str) -> None:
    @app.command(action, help=summary)
    def command(folder: flags.Folder, player: Player, number: Round, reason: Reason = None) -> None:
        with caught_up(folder, reason=reason) as service:
            service.setup.set_attendance(action, player, number)
            missing = len(service.event().missing)
        say(f"Sheets still missing: {missing}.")


_attendance("join", "Expect a player only from this round on, or again.")
_attendance("withdraw", "Expect no sheets of a player from this round on.")
_attendance("absent", "Expect no sheet of a player in this one round.")


@app.command()
def rename(
    folder: flags.Folder,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    reason: Reason = None,
) -> None:
    """Respell a name. The player keeps seats, results and printed sheets."""
    with caught_up(folder, reason=reason) as service:
        service.setup.rename(old, new)
