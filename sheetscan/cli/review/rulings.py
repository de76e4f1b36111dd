"""The review commands that say what counts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.cli.opening import Player, Reason, Round, caught_up, opened
from sheetscan.cli.review.looking import Number, show_result
from sheetscan.cli.review.sheets import Points, ruling_on
from sheetscan.errors import UsageError
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.ledger.entries import Entry
    from sheetscan.tournament.service import Service

app = typer.Typer()


@app.command()
def stand(
    folder: flags.Folder,
    sheet: Number,
    boxes: Annotated[
        list[str] | None, typer.Argument(metavar="[BOX]...", help="Default: all illegal marks.")
    ] = None,
    reason: Reason = None,
) -> None:
    """Let illegal marks stand, so that they count."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.let_stand(sheet, boxes or ())


@app.command()
def uphold(folder: flags.Folder, sheet: Number, reason: Reason = None) -> None:
    """Confirm that a sheet's illegal marks do not count."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.uphold(sheet)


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
def void(
    folder: flags.Folder,
    sheets: Annotated[list[int], typer.Argument(metavar="SHEET...")],
    reason: Reason = None,
) -> None:
    """Leave sheets out of the standings."""
    with opened(folder, reason=reason) as service:
        service.referee.void(*sheets)
        for sheet in sheets:
            show_result(service.event(), sheet)


@app.command()
def restore(folder: flags.Folder, sheet: Number, reason: Reason = None) -> None:
    """Count a voided sheet again."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.restore(sheet)


@app.command()
def keep(folder: flags.Folder, sheet: Number, reason: Reason = None) -> None:
    """Of duplicates, count this sheet and void the others."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.keep(sheet)


@app.command()
def dismiss(
    folder: flags.Folder,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As `review list` names it.")],
    page: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this page.")] = None,
    reason: Reason = None,
) -> None:
    """Say that what could not be read in a picture is no sheet."""
    with caught_up(folder, reason=reason) as service:
        service.referee.dismiss_file(file, page)


@app.command()
def close(
    folder: flags.Folder,
    force: Annotated[bool, typer.Option("--force", help="Even while something waits.")] = False,
    reason: Reason = None,
) -> None:
    """Close the event as final. Nothing changes its result any more."""
    with caught_up(folder, reason=reason) as service:
        service.history.close(force)


@app.command()
def reopen(folder: flags.Folder) -> None:
    """Open a closed event again."""
    with opened(folder) as service:
        _say_undone(service, service.history.reopen())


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
        undone = history.undo_latest(sheet) if decision is None else history.undo([decision])
        _say_undone(service, undone)


def _say_undone(service: "Service", decisions: "list[Entry[Any]]") -> None:
    for decision in decisions:
        say(printable(f"Undone, decision {decision.id}. {service.event().line_of(decision)}"))
