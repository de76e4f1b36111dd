"""`sheetscan round`: seat a tournament's rounds one by one, and print them."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say, tell
from sheetscan.cli.opening import Language, Player, caught_up, missing_lines, opened
from sheetscan.cli.print_sheets import (
    Paper,
    PaperSize,
    PerPage,
    PrintedIn,
    check_pdf_name,
)
from sheetscan.errors import UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.rounds.schedule import Seating
    from sheetscan.tournament.service import Service

app = typer.Typer(help="Seat a tournament's rounds, and print them.", no_args_is_help=True)


class By(StrEnum):
    MIX = "mix"
    STANDINGS = "standings"


Out = Annotated[
    Path | None,
    typer.Option(metavar="FILE.pdf", help="Default: in the folder, under sheets-to-print."),
]
Which = Annotated[
    int | None, typer.Option("--round", min=1, max=999, metavar="N", help="Default: the latest.")
]
Spare = Annotated[int, typer.Option(min=0, max=500, metavar="N", help="Sheets without a name.")]


@app.command("next")
def next_round(
    folder: flags.Folder,
    by: Annotated[
        By, typer.Option(case_sensitive=False, help="Fewest repeats, or leaders at table 1.")
    ] = By.MIX,
    top: Annotated[
        int | None, typer.Option(metavar="N", help="Seat a final of the best N.")
    ] = None,
    semi_finals: Annotated[
        int | None, typer.Option(metavar="N", help="Seat the best N at tables of equal strength.")
    ] = None,
    chosen: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="PLAYER", help="Who plays, of those tied for a last seat."),
    ] = None,
    table_size: Annotated[
        int | None, typer.Option(min=2, max=5, metavar="N", help="Kept for later rounds (4).")
    ] = None,
    out: Out = None,
    as_json: flags.Json = False,
    roster: flags.Roster = None,
    name_column: flags.NameColumn = None,
    paper: PaperSize = Paper.A4,
    per_page: PerPage = 4,
    spare: Spare = 0,
    language: PrintedIn = Language.EN,
) -> None:
    """Seat the next round from those present, and write its sheets."""
    best = semi_finals if top is None else top
    if None not in (top, semi_finals) or (chosen and best is None):
        raise UsageError("Give either --top or --semi-finals. --with belongs to one of them.")
    with caught_up(folder, roster, name_column) as service:
        if best is None:
            plan = service.rounds.plan(by.value, table_size)
        else:
            plan = service.rounds.plan_final(best, top is None, chosen or (), table_size)
        # Written first: a round that is seated without its sheets would be skipped by a second try.
        path = _write(service, plan.seatings[0], out, paper, per_page, spare, language)
        service.rounds.seat(plan, table_size=table_size)
        _show(service, plan.seatings, as_json, [*plan.notes, f"Wrote {path}."])


@app.command("import")
def import_seating(
    folder: flags.Folder,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, XLSX, text or JSON.")],
    number: Annotated[
        int | None,
        typer.Option("--round", min=1, max=999, metavar="N", help="Default: the next."),
    ] = None,
    out: Out = None,
    as_json: flags.Json = False,
) -> None:
    """Take a seating from a file: a table on each line, or columns Round, Table and Name."""
    from sheetscan.inputs.files import open_file
    from sheetscan.tournament.people.roster_tables import LARGEST_FILE

    with open_file(file) as source:
        data = source.read(LARGEST_FILE + 1)
    with caught_up(folder) as service:
        plan = service.rounds.plan_from(data, str(file), number)
        if out and plan.seatings[1:]:
            raise UsageError(
                f"--out takes one round, and {file} has several. Name it with --round."
            )
        wrote = [f"Wrote {_write(service, seating, out)}." for seating in plan.seatings]
        service.rounds.seat(plan, replacing=number is not None)
        _show(service, plan.seatings, as_json, [*plan.notes, *wrote])


@app.command("show")
def show_round(folder: flags.Folder, number: Which = None, as_json: flags.Json = False) -> None:
    """Show who sits where, and whose sheet is missing."""
    with caught_up(folder) as service:
        seating = service.rounds.seating(number)
        _show(service, [seating], as_json, missing_lines(service.event(), seating.round))


@app.command("print")
def print_round(
    folder: flags.Folder,
    number: Which = None,
    out: Out = None,
    paper: PaperSize = Paper.A4,
    per_page: PerPage = 4,
    spare: Spare = 0,
    language: PrintedIn = Language.EN,
) -> None:
    """Write a seated round's sheets again."""
    with opened(folder) as service:
        path = _write(
            service, service.rounds.seating(number), out, paper, per_page, spare, language
        )
        say(printable(f"Wrote {path}."))


@app.command()
def swap(
    folder: flags.Folder,
    player: Player,
    other: Annotated[str, typer.Argument(metavar="OTHER")],
    number: Which = None,
) -> None:
    """Swap two players' seats. They keep their printed sheets."""
    with opened(folder) as service:
        service.rounds.swap(player, other, number)


@app.command()
def move(
    folder: flags.Folder,
    player: Player,
    table: Annotated[int, typer.Option(min=1, metavar="N")],
    number: Which = None,
) -> None:
    """Move a player to a table, or give a late arrival a seat."""
    with opened(folder) as service:
        service.rounds.move(player, table, number)


def _write(
    service: "Service",
    seating: "Seating",
    out: Path | None,
    paper: Paper = Paper.A4,
    per_page: int = 4,
    spare: int = 0,
    language: str = "en",
) -> Path:
    from sheetscan.tournament.intake.folder import PRINT_FOLDER

    path = out or service.folder / PRINT_FOLDER / f"round-{seating.round}.pdf"
    check_pdf_name(path)
    if service.setup.has_played_sheets(path):
        raise UsageError(f"--out would overwrite the sheets in {path}. Choose another name.")
    write_whole(path, service.rounds.pdf(seating, paper.value, per_page, spare, language))
    for warning in service.rounds.print_warnings():
        tell(warning)
    return path


def _show(service: "Service", seatings: "list[Seating]", as_json: bool, notes: list[str]) -> None:
    service.made.clear()  # the seating itself is the answer
    for seating in seatings:
        if as_json:
            say(json.dumps({"format": 1, **seating.to_dict()}))
            continue
        say(
            f"Round {seating.round}"
            + f": {service.event().schedule.name_of(seating.round)}" * seating.final
        )
        for number, table in enumerate(seating.tables, 1):
            starts = f". {seating.starter(table)} starts." * bool(table)
            say(printable(f"Table {number}: {', '.join(table)}{starts}"))
    for note in notes:
        (tell if as_json else say)(printable(note))
