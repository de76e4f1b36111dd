"""`sheetscan tournament`."""

import json
from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, tell
from sheetscan.cli.opening import check_output, opened, quoted, show_table
from sheetscan.errors import EXIT_ATTENTION, EXIT_INPUT, EXIT_USAGE, UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.event import Event


class TieBreak(StrEnum):
    NONE = "none"
    OTHER = "other"
    BEST_GAME = "best-game"


def tournament(
    folder: flags.Folder,
    as_json: flags.Json = False,
    roster: flags.Roster = None,
    name_column: flags.NameColumn = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the standings.")] = None,
    csv_separator: Annotated[str, typer.Option(metavar="SIGN", help="Such as ; or tab.")] = ",",
    xlsx: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a workbook.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results page.")
    ] = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="With --html: each sheet's picture beside it.")
    ] = False,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The event's name on pages and exports.")
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(min=0, max=999, metavar="N", help="Rounds before a final; 0 leaves it open."),
    ] = None,
    placings: Annotated[
        str | None,
        typer.Option(metavar="5-3-2-1", help="Rank by these points for 1st, 2nd, ... at a table."),
    ] = None,
    tie_break: Annotated[
        TieBreak | None,
        typer.Option(help="other: by places at the tables, or with --placings by total score."),
    ] = None,
    variant: flags.VariantName = None,
    round_variants: flags.RoundVariants = None,
    template: flags.TemplateFile = None,
    lock_after: flags.LockAfter = None,
    jobs: flags.Jobs = None,
    verbose: flags.Verbose = False,
) -> None:
    """Read a folder's new photos and show the standings. Settings are kept for later runs."""
    from sheetscan.tournament.exports import spreadsheets
    from sheetscan.tournament.settings import parse_placings, with_variants

    separator = spreadsheets.csv_separator(csv_separator)
    changes: dict[str, Any] = {"tie_break": tie_break.value} if tie_break else {}
    if placings is not None:
        changes["placings"] = parse_placings(placings)
    if lock_after is not None:
        changes["lock_after"] = lock_after
    if title is not None:
        changes["title"] = title
    if rounds is not None:
        changes["rounds"] = rounds or None
    if pictures and not html:
        raise UsageError("--pictures needs --html, the page that they belong to.")
    if template:
        from sheetscan.vision.template.model import load_template

        changes["template"] = None if str(template) == "none" else load_template(template).to_json()
    with opened(folder, roster, name_column) as service:
        variants = with_variants(service.store.settings().variants, variant, round_variants)
        service.setup.configure(**changes, variants=variants)
        check_output(service, csv, xlsx, html)
        service.photos.read_folder(jobs, progress)
        event = service.event()
        if as_json:
            say(json.dumps(event.to_dict()))
        else:
            _show_standings(event, folder)
        _tell_problems(event)
        if csv:
            write_whole(csv, spreadsheets.to_csv(event, separator))
        if xlsx:
            write_whole(xlsx, spreadsheets.to_xlsx(event))
        if html:
            from sheetscan.tournament.exports.results import results_files

            for path, content in results_files(service, html.name, pictures):
                write_whole(html.parent / path, content)
    raise typer.Exit(_exit_status(event))


def _exit_status(event: "Event") -> int:
    if event.roster_error and not event.closed:
        return EXIT_USAGE
    if event.errors or event.damaged:
        return EXIT_INPUT
    illegal = any(entry.counts and entry.state == "illegal" for entry in event.entries)
    return EXIT_ATTENTION if event.provisional or event.unread or illegal else 0


def _tell_problems(event: "Event") -> None:
    for problem in event.problems:
        tell(f"{problem.code}: {problem.message}")
    for line in event.passed_over:
        tell(f"Passed over: {line}")
    for line in event.damaged:
        tell(line)


def _show_standings(event: "Event", folder: Path) -> None:
    from sheetscan.tournament.exports.tables import headline, shown_standings

    if not event.entries and not event.rounds:
        tell(f"No sheets yet. Seat a round with `sheetscan round next {quoted(folder)}`, or")
        tell(f"put photos in {folder / 'round-1' / 'table-1'}, named like Anna.jpg.")
    rows, key = shown_standings(event)
    say(headline(event))
    show_table(rows)
    for line in filter(None, [key, *_remarks(event)]):
        say(printable(line))
    if event.provisional or event.waiting:
        say(printable(f"See what waits with: sheetscan review list {quoted(folder)}"))


def _remarks(event: "Event") -> Iterator[str]:
    for (number, table), group in groupby(event.missing, lambda each: (each.round, each.table)):
        players = ", ".join(each.player for each in group)
        yield f"Missing in round {number}{f', table {table}' if table else ''}: {players}."
    for each in event.adjustments:
        yield f"{each.player}, round {each.round}: {each.points:+} points. {each.reason}"
    told = set()
    for entry in event.listed:
        for finding in entry.findings if entry.counts and entry.state != "review" else ():
            key = entry.place.round, entry.place.table, finding, finding.boxes and entry.id
            if finding.severity != "note" and key not in told:
                told.add(key)
                yield f"#{entry.id} {entry.title}: {finding.message}"
    if blanks := sum(entry.state == "blank" for entry in event.entries):
        yield f"Not counted, because they have no marks: {blanks} of the sheets."
