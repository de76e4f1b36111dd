"""The review commands that say whose a paper is, and which photos show it."""

from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.cli.opening import Reason, caught_up, opened
from sheetscan.cli.review.looking import Number, filing_lines, show_result
from sheetscan.cli.review.sheets import AnyRound, Table, ruling_on
from sheetscan.errors import UsageError
from sheetscan.report.words import printable

app = typer.Typer()

Players = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PLAYER]...", help="More than one: for the photo's next sheets."),
]


@app.command("file")
def file_photo(
    folder: flags.Folder,
    sheet: Annotated[
        int | None, typer.Argument(metavar="[SHEET]", help="Without it, the guesses are shown.")
    ] = None,
    players: Players = None,
    number: AnyRound = None,
    table: Table = None,
    reason: Reason = None,
) -> None:
    """File all the waiting sheets of one photo: as guessed, or under these names."""
    from sheetscan.tournament.ledger.acts import Place

    with caught_up(folder, reason=reason) as service:
        if sheet is None:
            lines = list(filing_lines(service, service.event().waiting))
            say("\n".join(map(printable, lines)) or "No sheet waits to be filed.")
        else:
            service.papers.file_photo(sheet, players or (), Place(number, table))


@app.command()
def assign(
    folder: flags.Folder,
    sheet: Number,
    players: Players = None,
    number: AnyRound = None,
    table: Table = None,
    reason: Reason = None,
) -> None:
    """Say whose sheet it is, or from which round or table."""
    from sheetscan.tournament.ledger.acts import Place

    with opened(folder, reason=reason) as service:
        event = service.event()
        names: list[str | None] = [*players] if players else [None]
        beside = event.beside(event.result(sheet))
        sheets = [result.id for result in beside[beside.index(event.result(sheet)) :]]
        if len(names) > len(sheets):
            raise UsageError(
                f"These are {len(names)} players, for {len(sheets)} of the photo's sheets. "
                "Put a name with spaces in quotation marks."
            )
        places = {n: Place(number, table, name) for n, name in zip(sheets, names, strict=False)}
        service.papers.assign(places)
        for each in places:
            show_result(service.event(), each)


@app.command()
def take(folder: flags.Folder, sheet: Number, reason: Reason = None) -> None:
    """Agree to what is proposed for a sheet: a new reading, or another place."""
    with ruling_on(folder, sheet, reason) as service:
        service.papers.answer(sheet, take=True)


@app.command()
def decline(folder: flags.Folder, sheet: Number, reason: Reason = None) -> None:
    """Leave a sheet as it is, against what is proposed."""
    with ruling_on(folder, sheet, reason) as service:
        service.papers.answer(sheet, take=False)


@app.command()
def confirm(
    folder: flags.Folder,
    sheets: Annotated[
        list[int] | None, typer.Argument(metavar="[SHEET]...", help="Default: all of them.")
    ] = None,
    reason: Reason = None,
) -> None:
    """Let results count although their photos are gone."""
    with caught_up(folder, reason=reason) as service:
        service.papers.confirm(sheets or ())


@app.command()
def merge(
    folder: flags.Folder,
    sheet: Number,
    other: Annotated[int, typer.Argument(metavar="OTHER")],
    reason: Reason = None,
) -> None:
    """Say that two sheets are one paper. It keeps the first one's player and round."""
    with ruling_on(folder, sheet, reason) as service:
        service.papers.merge(sheet, other)


@app.command()
def split(
    folder: flags.Folder,
    sheet: Number,
    other: Annotated[
        int | None, typer.Argument(metavar="[OTHER]", help="Default: the latest.")
    ] = None,
    reason: Reason = None,
) -> None:
    """Say that a sheet which was combined with this one is another paper."""
    with opened(folder, reason=reason) as service:
        for each in service.papers.split(sheet, other):
            show_result(service.event(), each)
