"""The review commands that say what a sheet shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.opening import Player, Reason, Round, caught_up, opened
from sheetscan.cli.review.looking import Number, show_result

if TYPE_CHECKING:
    from sheetscan.tournament.service import Service

app = typer.Typer()

Boxes = Annotated[list[str], typer.Argument(metavar="BOX...", help="Such as red-7 or penalty-1.")]
Points = Annotated[int, typer.Option(metavar="N", help="May be negative.")]
AnyRound = Annotated[int | None, typer.Option("--round", min=1, max=999, metavar="N")]
Table = Annotated[int | None, typer.Option("--table", min=1, max=9999, metavar="N")]


@contextmanager
def ruling_on(folder: Path, sheet: int, reason: str | None) -> Iterator["Service"]:
    with opened(folder, reason=reason) as service:
        yield service
        show_result(service.event(), sheet)


@app.command()
def mark(folder: flags.Folder, sheet: Number, boxes: Boxes, reason: Reason = None) -> None:
    """Say that boxes are crossed."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.set_boxes(sheet, mark=boxes)


@app.command()
def clear(folder: flags.Folder, sheet: Number, boxes: Boxes, reason: Reason = None) -> None:
    """Say that boxes are empty."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.set_boxes(sheet, clear=boxes)


@app.command()
def choose(
    folder: flags.Folder,
    sheet: Number,
    reading: Annotated[
        str, typer.Argument(metavar="READING", help="A or B, or as in `review list`.")
    ],
    reason: Reason = None,
) -> None:
    """Settle a sheet that can be read in two ways."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.choose_reading(sheet, reading)


@app.command()
def accept(folder: flags.Folder, sheet: Number, reason: Reason = None) -> None:
    """Vouch for a sheet's marks as they now stand."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.accept(sheet)


@app.command("variant")
def set_variant(
    folder: flags.Folder,
    sheet: Number,
    key: Annotated[str, typer.Argument(metavar="KEY")],
    letter: flags.Letter = None,
    reason: Reason = None,
) -> None:
    """Name a sheet's variant, or its Connected letter."""
    with ruling_on(folder, sheet, reason) as service:
        service.referee.set_variant(sheet, key, letter)


@app.command()
def enter(
    folder: flags.Folder,
    player: Player,
    boxes: Boxes,
    number: Round,
    table: Table = None,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
    reason: Reason = None,
) -> None:
    """Enter a sheet by hand, by its crossed boxes."""
    from sheetscan.tournament.ledger.acts import Place

    with caught_up(folder, reason=reason) as service:
        sheet = service.referee.enter(Place(number, table, player), boxes, variant, letter)
        show_result(service.event(), sheet)


@app.command()
def total(
    folder: flags.Folder,
    player: Player,
    points: Points,
    number: Round,
    table: Table = None,
    reason: Reason = None,
) -> None:
    """Enter a plain total. It replaces the marks of a sheet that is there."""
    from sheetscan.tournament.ledger.acts import Place

    with caught_up(folder, reason=reason) as service:
        sheet = service.referee.enter_total(Place(number, table, player), points)
        show_result(service.event(), sheet)
