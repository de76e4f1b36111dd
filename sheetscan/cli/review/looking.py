"""The review commands that change nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.cli.opening import caught_up, check_output, opened, quoted
from sheetscan.report.output import write_whole
from sheetscan.report.terminal import sheet_text
from sheetscan.report.words import finding_label, printable
from sheetscan.rules.corrections import cost_of, disputed_boxes

if TYPE_CHECKING:
    from sheetscan.tournament.decisions import Decision
    from sheetscan.tournament.entries import Entry
    from sheetscan.tournament.service import Service

app = typer.Typer()

Number = Annotated[int, typer.Argument(metavar="SHEET", help="Its number in `review list`.")]


@app.command("list")
def list_waiting(
    folder: flags.Folder,
    everything: Annotated[bool, typer.Option("--all", help="List every sheet.")] = False,
) -> None:
    """List what waits, worst first, and save a crop of each."""
    with caught_up(folder) as service:
        event = service.event()
        waiting = {entry.id for entry in event.waiting}
        for entry in event.entries if everything else event.waiting:
            lines: list[str | None] = [
                f"#{entry.id} {entry.title}: {entry.total} points, {entry.state} ({entry.source})",
                entry.question,
                *(f"{finding_label(entry.sheet, f)}: {f.message}" for f in entry.findings),
            ]
            if entry.id in waiting:
                lines += [*_doubts(entry), *_choices(entry, folder), _save_crop(service, entry)]
            say("\n    ".join(map(printable, filter(None, lines))))
        for line in _apart_from_sheets(service):
            say(printable(line))
        if not event.provisional and not waiting:
            say("The event is closed as final." if event.closed else "Nothing waits.")


def _doubts(entry: "Entry") -> Iterator[str]:
    single = [box for box in entry.doubtful if box not in disputed_boxes(entry.sheet)]
    for word, marked in (("marked", True), ("empty", False)):
        if boxes := [box for box in single if (box in entry.sheet.marked) == marked]:
            yield f"In doubt, and read as {word}: {' '.join(boxes)}"


def _choices(entry: "Entry", folder: Path) -> Iterator[str]:
    sheet, which = entry.sheet, f"{quoted(folder)} {entry.id}"
    for reading in sheet.readings if entry.has_marks else ():
        command = f"sheetscan review choose {which} {reading.key}"
        yield f"{sheet.total_of(reading)} points if {reading.text()}: {command}"
    if entry.state == "review" and not sheet.readings:
        if any(finding.code == "two-games" for finding in entry.findings):
            yield f"To take the other game's marks off: sheetscan review clear {which} BOX..."
        elif entry.doubtful:
            yield f"To answer for a box: sheetscan review mark {which} BOX, or clear"
        yield f"To keep the marks as they stand: sheetscan review accept {which}"
    if entry.state == "duplicate":
        yield f"To count this one: sheetscan review keep {which}"
    if entry.state == "unassigned":
        yield f"To file it: sheetscan review assign {which} PLAYER --round N --table N"
    if entry.state == "illegal" and entry.open_errors:
        yield f"To keep {entry.total} points: sheetscan review uphold {which}"
        if cost := sum(cost_of(sheet, error) for error in entry.open_errors if error.boxes):
            yield f"To give back {cost} points: sheetscan review stand {which}"


def _apart_from_sheets(service: "Service") -> Iterator[str]:
    event = service.event()
    yield from (f"Missing: {each}." for each in event.missing)
    if event.missing and not event.closed:
        yield "Add each one's photo, or use `review enter`, `total`, `absent` or `withdraw`."
    yield from (problem.message for problem in event.problems)
    if event.problems and not event.closed:
        yield f"If one of these is no sheet: sheetscan review dismiss {quoted(service.folder)} FILE"
    yield from (f"Passed over: {line}" for line in event.passed_over)
    yield from event.damaged


def _save_crop(service: "Service", entry: "Entry") -> str | None:
    from sheetscan.report.overlay import draw_crop
    from sheetscan.tournament.pictures import straightened
    from sheetscan.tournament.sync import CROPS_FOLDER
    from sheetscan.vision.platform.imaging import jpeg

    flat, path = straightened(service, entry), service.folder / CROPS_FOLDER / f"{entry.id}.jpg"
    if flat is None:
        return None
    write_whole(path, jpeg(draw_crop(flat, () if entry.question else entry.doubtful)))
    return f"Picture: {path}"


@app.command("show")
def show_one(
    folder: flags.Folder,
    sheet: Number,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with the photo, for a player.")
    ] = None,
    case: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save its picture and marks there, as a test case."),
    ] = None,
) -> None:
    """Show a sheet's marks, findings and decisions."""
    with opened(folder) as service:
        event = service.event()
        entry = event.entry(sheet)
        show_entry(entry)
        for line in (*_choices(entry, folder), *map(_log_line, event.log_of(entry))):
            say(printable(line))
        if html:
            from sheetscan.tournament.exports.results import evidence_page

            check_output(service, html)
            write_whole(html, evidence_page(service, entry))
        if case:
            from sheetscan.tournament.pictures import case_file

            name, content = case_file(service, entry)
            write_whole(case / name, content)
            say(printable(f"Wrote {case / name}. Nothing was sent anywhere."))


def show_entry(entry: "Entry") -> None:
    title = f"#{entry.id} {entry.title} ({entry.state})"
    if entry.has_marks and not entry.void:
        say(sheet_text(entry.sheet, title))
    else:
        how = "not counted" if entry.void else "entered as a total"
        say(printable(f"{title}: {entry.total} points, {how}"))
    if entry.question:
        say(printable(entry.question))


@app.command()
def log(folder: flags.Folder) -> None:
    """List every decision, with its number, time and author."""
    with opened(folder) as service:
        for decision in service.event().log:
            say(printable(_log_line(decision)))


def _log_line(decision: "Decision") -> str:
    undone = f" [undone by {decision.undone_by}]" * bool(decision.undone_by)
    return f"{decision.id}. {decision.local_time}, {decision.author}: {decision.line}{undone}"
