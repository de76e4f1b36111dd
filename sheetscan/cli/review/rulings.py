"""The review commands that say what counts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.cli.opening import Player, Round, caught_up, opened
from sheetscan.cli.review.looking import Number
from sheetscan.cli.review.sheets import Points, ruling_on
from sheetscan.errors import UsageError
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.decisions import Decision

app = typer.Typer()


@app.command()
def stand(
    folder: flags.Folder,
    sheet: Number,
    boxes: Annotated[
        list[str] | None, typer.Argument(metavar="[BOX]...", help="Default: all illegal marks.")
    ] = None,
) -> None:
    """Let illegal marks stand, so that they count."""
    with ruling_on(folder, sheet) as referee:
        referee.let_stand(sheet, boxes or ())


@app.command()
def uphold(folder: flags.Folder, sheet: Number) -> None:
    """Confirm that a sheet's illegal marks do not count."""
    with ruling_on(folder, sheet) as referee:
        referee.uphold(sheet)


@app.command()
def adjust(
    folder: flags.Folder,
    player: Player,
    points: Points,
    number: Round,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="It is shown with the results.")],
) -> None:
    """Add points to a player's round, or take some off."""
    with caught_up(folder) as service:
        service.referee.adjust(player, number, points, reason)


@app.command()
def void(folder: flags.Folder, sheet: Number) -> None:
    """Leave a sheet out of the standings."""
    with ruling_on(folder, sheet) as referee:
        referee.void(sheet)


@app.command()
def restore(folder: flags.Folder, sheet: Number) -> None:
    """Count a voided sheet again."""
    with ruling_on(folder, sheet) as referee:
        referee.restore(sheet)


@app.command()
def keep(folder: flags.Folder, sheet: Number) -> None:
    """Of duplicates, count this sheet and void the others."""
    with ruling_on(folder, sheet) as referee:
        referee.keep(sheet)


@app.command()
def dismiss(
    folder: flags.Folder,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As `review list` names it.")],
    page: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this page.")] = None,
) -> None:
    """Say that what could not be read in a picture is no sheet."""
    with caught_up(folder) as service:
        service.referee.dismiss_file(file, page)


@app.command()
def close(
    folder: flags.Folder,
    force: Annotated[bool, typer.Option("--force", help="Even while something waits.")] = False,
) -> None:
    """Close the event as final. Nothing changes its result any more."""
    with caught_up(folder) as service:
        service.history.close(force)


@app.command()
def reopen(folder: flags.Folder) -> None:
    """Open a closed event again."""
    with opened(folder) as service:
        _say_undone(service.history.reopen())


@app.command()
def undo(
    folder: flags.Folder,
    sheet: Annotated[int | None, typer.Argument(metavar="[SHEET]")] = None,
    decision: Annotated[
        int | None, typer.Option(metavar="N", help="Any decision, by its number in `review log`.")
    ] = None,
) -> None:
    """Take back a decision. Unless you name one, it is the command line's latest."""
    if decision is not None and sheet is not None:
        raise UsageError("Name a sheet or a --decision, not both.")
    with opened(folder) as service:
        history = service.history
        _say_undone(history.undo_latest(sheet) if decision is None else history.undo([decision]))


def _say_undone(decisions: "list[Decision]") -> None:
    for decision in decisions:
        say(printable(f"Undone, decision {decision.id}. {decision.line}"))
