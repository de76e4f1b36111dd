"""The review commands that say what a sheet shows, and whose it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.opening import Player, Round, caught_up, opened
from sheetscan.cli.review.looking import Number, show_entry
from sheetscan.errors import UsageError

if TYPE_CHECKING:
    from sheetscan.tournament.service.referee import Referee

app = typer.Typer()

Boxes = Annotated[list[str], typer.Argument(metavar="BOX...", help="Such as red-7 or penalty-1.")]
Points = Annotated[int, typer.Option(metavar="N", help="May be negative.")]
AnyRound = Annotated[int | None, typer.Option("--round", min=1, max=999, metavar="N")]
Table = Annotated[int | None, typer.Option("--table", min=1, max=9999, metavar="N")]


@contextmanager
def ruling_on(folder: Path, sheet: int) -> Iterator["Referee"]:
    with opened(folder) as service:
        yield service.referee
        show_entry(service.event().entry(sheet))


@app.command()
def mark(folder: flags.Folder, sheet: Number, boxes: Boxes) -> None:
    """Say that boxes are crossed."""
    with ruling_on(folder, sheet) as referee:
        referee.set_boxes(sheet, mark=boxes)


@app.command()
def clear(folder: flags.Folder, sheet: Number, boxes: Boxes) -> None:
    """Say that boxes are empty."""
    with ruling_on(folder, sheet) as referee:
        referee.set_boxes(sheet, clear=boxes)


@app.command()
def choose(
    folder: flags.Folder,
    sheet: Number,
    reading: Annotated[
        str, typer.Argument(metavar="READING", help="A or B, or as in `review list`.")
    ],
) -> None:
    """Settle a sheet that can be read in two ways."""
    with ruling_on(folder, sheet) as referee:
        referee.choose_reading(sheet, reading)


@app.command()
def accept(folder: flags.Folder, sheet: Number) -> None:
    """Vouch for a sheet's marks as they now stand."""
    with ruling_on(folder, sheet) as referee:
        referee.accept(sheet)


@app.command("variant")
def set_variant(
    folder: flags.Folder,
    sheet: Number,
    key: Annotated[str, typer.Argument(metavar="KEY")],
    letter: flags.Letter = None,
) -> None:
    """Name a sheet's variant, or its Connected letter."""
    with ruling_on(folder, sheet) as referee:
        referee.set_variant(sheet, key, letter)


@app.command()
def assign(
    folder: flags.Folder,
    sheet: Number,
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAYER]...", help="More than one: for the photo's next sheets."),
    ] = None,
    number: AnyRound = None,
    table: Table = None,
) -> None:
    """Say whose sheet it is, or from which round or table."""
    from sheetscan.tournament.paths import Place

    with opened(folder) as service:
        event = service.event()
        names: list[str | None] = [*players] if players else [None]
        sheets = [entry.id for entry in event.beside(event.entry(sheet)) if entry.id >= sheet]
        if len(names) > len(sheets):
            raise UsageError(
                f"These are {len(names)} players, for {len(sheets)} of the photo's sheets. "
                "Put a name with spaces in quotation marks."
            )
        places = {n: Place(number, table, name) for n, name in zip(sheets, names, strict=False)}
        service.referee.assign(places)
        for each in places:
            show_entry(service.event().entry(each))


@app.command()
def enter(
    folder: flags.Folder,
    player: Player,
    boxes: Boxes,
    number: Round,
    table: Table = None,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
) -> None:
    """Enter a sheet by hand, by its crossed boxes."""
    from sheetscan.tournament.paths import Place

    with caught_up(folder) as service:
        sheet = service.referee.enter(Place(number, table, player), boxes, variant, letter)
        show_entry(service.event().entry(sheet))


@app.command()
def total(
    folder: flags.Folder, player: Player, points: Points, number: Round, table: Table = None
) -> None:
    """Enter a plain total. It replaces the marks of a sheet that is there."""
    from sheetscan.tournament.paths import Place

    with caught_up(folder) as service:
        sheet = service.referee.enter_total(Place(number, table, player), points)
        show_entry(service.event().entry(sheet))
