"""The review commands that change nothing."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.cli.opening import (
    Language,
    PageLanguage,
    caught_up,
    check_output,
    missing_lines,
    opened,
    quoted,
)
from sheetscan.errors import OutputError, UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.terminal import sheet_text
from sheetscan.report.words import finding_label, printable
from sheetscan.rules.corrections import cost_of, disputed_boxes

if TYPE_CHECKING:
    from sheetscan.tournament.event import Event
    from sheetscan.tournament.ledger.entries import Entry
    from sheetscan.tournament.ledger.results import Result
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
        waiting = set(event.waiting)
        for result in event.results if everything else event.waiting:
            about = f"{result.points}, {result.state} ({result.source})"
            lines: list[str | None] = [
                f"#{result.id} {event.title_of(result)}: {about}",
                result.question,
                *(f"{finding_label(result.sheet, f)}: {f.message}" for f in result.findings),
            ]
            if result in waiting:
                lines += [*_doubts(result), *_choices(result, folder), _save_crop(service, result)]
            say("\n    ".join(map(printable, filter(None, lines))))
        for line in (*filing_lines(service, event.waiting), *_apart_from_sheets(event, folder)):
            say(printable(line))
        if not event.provisional and not waiting:
            say("The event is closed as final." if event.closed else "Nothing waits.")


def filing_lines(service: "Service", results: Iterable["Result"]) -> Iterator[str]:
    """For each photo with sheets that wait to be filed: the guesses, and the command."""
    from sheetscan.tournament.ledger.acts import Place
    from sheetscan.tournament.ledger.wording import place_text

    event, told = service.event(), set[int]()
    for result in (each for each in results if each.unowned and each.id not in told):
        if not (guesses := event.guesses(result)):
            continue
        told.update(guesses)
        yield f"To be filed from {result.source}:"
        for number, guess in guesses.items():
            place = place_text(guess.place.over(Place(player="whose?")), event.schedule.name_of)
            why = f" ({guess.why})" * bool(guess.why)
            yield f"    #{number}, {event.result(number).points}: {place}{why}"
        places = [guess.place for guess in guesses.values()]
        names = " PLAYER" * len(places) * (not all(place.player for place in places))
        flag = " --round N" * (not all(place.round for place in places))
        yield f"    sheetscan review file {quoted(service.folder)} {min(guesses)}{names}{flag}"


def _doubts(result: "Result") -> Iterator[str]:
    single = [box for box in result.doubtful if box not in disputed_boxes(result.sheet)]
    for word, marked in (("marked", True), ("empty", False)):
        if boxes := [box for box in single if (box in result.sheet.marked) == marked]:
            yield f"In doubt, and read as {word}: {' '.join(boxes)}"


def _choices(result: "Result", folder: Path) -> Iterator[str]:
    sheet, which = result.sheet, f"{quoted(folder)} {result.id}"
    if proposal := result.proposal:
        yield from [f"{proposal.take}: sheetscan review take {which}"] * bool(proposal.take)
        yield f"{proposal.decline}: sheetscan review decline {which}"
        if proposal.place and len(result.paper.readings) > 1:
            yield f"If that photo shows another paper: sheetscan review split {which}"
        return
    if result.gone:
        yield f"To count it all the same: sheetscan review confirm {which}"
    for reading in sheet.readings if result.has_marks else ():
        command = f"sheetscan review choose {which} {reading.key}"
        yield f"{sheet.total_of(reading)} points if {reading.text()}: {command}"
    if result.state == sheet.status == "review" and result.has_marks and not sheet.readings:
        if any(finding.code == "two-games" for finding in result.findings):
            yield f"To take the other game's marks off: sheetscan review clear {which} BOX..."
        elif result.doubtful:
            yield f"To answer for a box: sheetscan review mark {which} BOX, or clear"
        yield f"To keep the marks as they stand: sheetscan review accept {which}"
    if result.state == "duplicate":
        yield f"To count this one: sheetscan review keep {which}"
    if result.state == "unassigned":
        yield f"To file it: sheetscan review assign {which} PLAYER --round N --table N"
    if result.state == "illegal" and result.open_errors:
        yield f"To keep {result.total} points: sheetscan review uphold {which}"
        if cost := sum(cost_of(sheet, error) for error in result.open_errors if error.boxes):
            yield f"To give back {cost} points: sheetscan review stand {which}"


def _apart_from_sheets(event: "Event", folder: Path) -> Iterator[str]:
    yield from missing_lines(event)
    if event.missing and not event.closed:
        yield "Add each one's photo, or use `review enter`, `total`, `absent` or `withdraw`."
    if event.gone[1:] and not event.closed:
        yield f"To count all whose photos are gone: sheetscan review confirm {quoted(folder)}"
    for player in event.unlisted:
        yield (
            f"{player} has left the roster, and has results. Use `review rename` for a new "
            "spelling, `review withdraw` to keep them, or `review remove` to void them."
        )
    yield from (problem.message for problem in event.problems)
    if event.problems and not event.closed:
        yield f"If one of these is no sheet: sheetscan review dismiss {quoted(folder)} FILE"
    yield from (f"Passed over: {line}" for line in event.passed_over)
    yield from event.damaged


def _save_crop(service: "Service", result: "Result") -> str | None:
    from sheetscan.report.overlay import draw_crop
    from sheetscan.tournament.exports.pictures import straightened
    from sheetscan.tournament.intake.folder import CROPS_FOLDER
    from sheetscan.vision.platform.imaging import jpeg

    path = service.folder / CROPS_FOLDER / f"{result.id}.jpg"
    with suppress(OutputError):  # on a read-only disk, the list is still worth having
        if flat := straightened(service.log, result):
            write_whole(path, jpeg(draw_crop(flat, () if result.question else result.doubtful)))
            return f"Picture: {path}"
    return None


@app.command("show")
def show_sheets(
    folder: flags.Folder,
    sheet: Annotated[
        str | None, typer.Argument(metavar="[SHEET]", help="Its number, or a player's name.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="This player's sheets.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="Only this round's.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with the photo, for a player.")
    ] = None,
    language: PageLanguage = Language.EN,
    case: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save its picture and marks there, as a test case."),
    ] = None,
) -> None:
    """Show a sheet's marks, findings and decisions."""
    with (opened if sheet and sheet.isdecimal() else caught_up)(folder) as service:
        event = service.event()
        results = _meant(event, sheet, player, number)
        if (html or case) and results[1:]:
            numbers = ", ".join(f"#{result.id}" for result in results)
            raise UsageError(f"That is {numbers}. Name one by its number, or give --round.")
        for result in results:
            show_result(event, result.id)
            decisions = (_log_line(event, decision) for decision in event.log_of(result))
            for line in (*_choices(result, folder), *decisions):
                say(printable(line))
        if html:
            from sheetscan.tournament.exports.results import evidence_page

            check_output(service, html)
            write_whole(html, evidence_page(service.log, event, results[0], language))
        if case:
            from sheetscan.tournament.exports.pictures import case_file

            name, content = case_file(service.log, results[0])
            write_whole(case / name, content)
            say(printable(f"Wrote {case / name}. Nothing was sent anywhere."))


def _meant(
    event: "Event", sheet: str | None, player: str | None, number: int | None
) -> "list[Result]":
    from sheetscan.tournament.service.base import known_player

    if sheet and sheet.isdecimal():
        return [event.result(int(sheet[:18]))]
    if not (sheet or player or number):
        raise UsageError("Name a sheet by its number, or a player, or a --round.")
    name = known_player(event, name) if (name := sheet or player) else None
    found = [
        r
        for r in event.listed
        if name in (None, r.place.player) and number in (None, r.place.round)
    ]
    if not found:
        raise UsageError(
            "There is no sheet"
            + f" of {name}" * bool(name)
            + f" in round {number}" * bool(number)
            + "."
        )
    return found


def show_result(event: "Event", number: int) -> None:
    result = event.result(number)
    title = f"#{result.id} {event.title_of(result)} ({result.state})"
    if result.has_marks and not result.void:
        say(sheet_text(result.sheet, title))
    else:
        how = "not counted" if result.void else "entered as a total"
        say(printable(f"{title}: {result.total} points, {how}"))
    others = ", ".join(f"#{n}" for n in result.paper.readings if n != result.id)
    lines = result.adjustment and f"{result.points}.", others and f"Combined with {others}."
    for line in filter(None, (*lines, result.question)):
        say(printable(str(line)))


@app.command()
def log(
    folder: flags.Folder,
    everything: Annotated[
        bool, typer.Option("--all", help="Also each photo, reading and filing.")
    ] = False,
) -> None:
    """List every decision, with its number, time and author."""
    with opened(folder) as service:
        event = service.event()
        for entry in event.state.log if everything else event.decisions:
            say(printable(_log_line(event, entry)))


def _log_line(event: "Event", entry: "Entry[Any]") -> str:
    undone = f" [undone by {event.undone_by(entry)}]" * bool(event.undone_by(entry))
    return f"{entry.id}. {entry.local_time}, {entry.author}: {event.line_of(entry)}{undone}"
