"""`sheetscan review`: look at what waits in a tournament, and correct it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say
from sheetscan.report.output import write_whole
from sheetscan.report.terminal import sheet_text
from sheetscan.report.words import finding_label, printable

if TYPE_CHECKING:
    from sheetscan.tournament.entries import Entry
    from sheetscan.tournament.service import Service

app = typer.Typer(help="Review and correct a tournament's sheets.", no_args_is_help=True)

Number = Annotated[int, typer.Argument(metavar="SHEET", help="Its number in `review list`.")]
Boxes = Annotated[list[str], typer.Argument(metavar="BOX...", help="Such as red-7 or penalty-1.")]
Player = Annotated[str, typer.Argument(metavar="PLAYER")]
Round = Annotated[int, typer.Option("--round", min=1, max=999, metavar="N")]
TableNumber = Annotated[int | None, typer.Option("--table", min=1, max=9999, metavar="N")]


@contextmanager
def _service(folder: Path, then_show: int | None = None) -> Iterator["Service"]:
    from sheetscan.tournament.service import Service

    with Service(folder) as service:
        service.configure()
        yield service
        if then_show is not None:
            _show_entry(service.entry(then_show))


def _show_entry(entry: "Entry") -> None:
    say(sheet_text(entry.sheet, f"#{entry.id} {entry.title} ({entry.state})"))
    for line in filter(None, [entry.question, *(f"{e.time} UTC: {e}" for e in entry.edits)]):
        say(printable(line))


@app.command("list")
def list_waiting(
    folder: flags.Folder,
    everything: Annotated[bool, typer.Option("--all", help="List every sheet.")] = False,
) -> None:
    """List what waits, worst first, and save a crop of each."""
    with _service(folder) as service:
        service.sync(progress=progress)
        event = service.event()
        waiting = {entry.id for entry in event.waiting}
        for entry in event.entries if everything else event.waiting:
            summary = f"{entry.sheet.score.total} points, {entry.state} ({entry.source})"
            lines = [f"#{entry.id} {entry.title}: {summary}", entry.question]
            lines += [f"{finding_label(entry.sheet, f)}: {f.message}" for f in entry.sheet.findings]
            for box in entry.sheet.doubtful:
                lines.append(
                    f"{box} is read as {'marked' if box in entry.sheet.marked else 'empty'}"
                )
            lines.append(_save_crop(service, entry) if entry.id in waiting else None)
            say("\n    ".join(map(printable, filter(None, lines))))
        for player, number in event.missing:
            say(printable(f"Missing: {player}, round {number}."))
        for problem in event.problems:
            say(printable(problem.message))
        if event.missing:
            say("Add a missing sheet's photo, or use `review enter`, `absent`, `join`, `withdraw`.")
        if not event.provisional:
            say("Nothing waits.")


def _save_crop(service: "Service", entry: "Entry") -> str | None:
    from sheetscan.report.overlay import draw_crop
    from sheetscan.tournament.pictures import straightened
    from sheetscan.tournament.sync import CROPS_FOLDER
    from sheetscan.vision.platform.imaging import jpeg

    flat, path = straightened(service, entry), service.folder / CROPS_FOLDER / f"{entry.id}.jpg"
    if flat is None:
        return None
    write_whole(path, jpeg(draw_crop(flat, () if entry.question else entry.sheet.doubtful)))
    return f"Picture: {path}"


@app.command("show")
def show_one(folder: flags.Folder, sheet: Number) -> None:
    """Show a sheet's marks and its corrections."""
    with _service(folder) as service:
        _show_entry(service.entry(sheet))


@app.command()
def mark(folder: flags.Folder, sheet: Number, boxes: Boxes) -> None:
    """Say that boxes are crossed."""
    with _service(folder, sheet) as service:
        service.set_boxes(sheet, mark=boxes)


@app.command()
def clear(folder: flags.Folder, sheet: Number, boxes: Boxes) -> None:
    """Say that boxes are empty."""
    with _service(folder, sheet) as service:
        service.set_boxes(sheet, clear=boxes)


@app.command()
def accept(folder: flags.Folder, sheet: Number) -> None:
    """Vouch for a sheet's marks as they now stand."""
    with _service(folder, sheet) as service:
        service.accept(sheet)


@app.command()
def void(folder: flags.Folder, sheet: Number) -> None:
    """Leave a sheet out of the standings."""
    with _service(folder, sheet) as service:
        service.void(sheet)


@app.command("variant")
def set_variant(
    folder: flags.Folder,
    sheet: Number,
    key: Annotated[str, typer.Argument(metavar="KEY")],
    letter: flags.Letter = None,
) -> None:
    """Name a sheet's variant, or its Connected letter."""
    with _service(folder, sheet) as service:
        service.set_variant(sheet, key, letter)


@app.command()
def assign(
    folder: flags.Folder,
    sheet: Number,
    player: Annotated[str | None, typer.Argument(metavar="[PLAYER]")] = None,
    number: Annotated[int | None, typer.Option("--round", min=1, max=999, metavar="N")] = None,
    table: TableNumber = None,
) -> None:
    """Say whose sheet it is, or from which round or table."""
    from sheetscan.tournament.paths import Place

    with _service(folder, sheet) as service:
        service.assign(sheet, Place(number, table, player))


@app.command()
def enter(
    folder: flags.Folder,
    player: Player,
    boxes: Boxes,
    number: Round,
    table: TableNumber = None,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
) -> None:
    """Enter a sheet by hand, by its crossed boxes."""
    from sheetscan.tournament.paths import Place

    with _service(folder) as service:
        _show_entry(
            service.entry(service.enter(Place(number, table, player), boxes, variant, letter))
        )


def _attendance(action: str, summary: str) -> None:
    @app.command(action, help=summary)
    def command(folder: flags.Folder, player: Player, number: Round) -> None:
        with _service(folder) as service:
            service.set_attendance(action, player, number)
            say(f"Noted. Sheets still missing: {len(service.event().missing)}.")


_attendance("join", "Expect a player's sheets only from this round on.")
_attendance("withdraw", "Expect no sheets of a player from this round on.")
_attendance("absent", "Expect no sheet of a player in this one round.")


@app.command()
def undo(
    folder: flags.Folder,
    sheet: Annotated[int | None, typer.Argument(metavar="[SHEET]")] = None,
) -> None:
    """Take back the latest correction, or the latest of one sheet."""
    with _service(folder) as service:
        edit = service.undo(sheet)
        say(printable(f"Undone{f' on #{edit.sheet}' if edit.sheet else ''}: {edit}"))
