"""`sheetscan tournament`."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say, tell
from sheetscan.cli.opening import (
    Language,
    PageLanguage,
    Xlsx,
    check_output,
    opened,
    quoted,
    read_folder,
    show_table,
)
from sheetscan.errors import EXIT_ATTENTION, EXIT_INPUT, EXIT_USAGE, UsageError
from sheetscan.report import csv_file
from sheetscan.report.output import write_whole
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.event import Event


def tournament(
    folder: flags.Folder,
    as_json: flags.Json = False,
    roster: flags.Roster = None,
    name_column: flags.NameColumn = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the standings.")] = None,
    sheets_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a line for each sheet.")
    ] = None,
    csv_separator: flags.CsvSeparator = ",",
    xlsx: Xlsx = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results page.")
    ] = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="With --html: each sheet's picture beside it.")
    ] = False,
    language: PageLanguage = Language.EN,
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
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="In your order: total, place-points, wins, best-game, head-to-head, last-round.",
        ),
    ] = None,
    variant: flags.VariantName = None,
    round_variants: flags.RoundVariants = None,
    template: flags.TemplateFile = None,
    lock_after: flags.LockAfter = None,
    jobs: flags.Jobs = None,
    verbose: flags.Verbose = False,
) -> None:
    """Read a folder's new photos and show the standings. Settings are kept for later runs."""
    from sheetscan.tournament.exports import spreadsheets, tables
    from sheetscan.tournament.exports.record import event_dict
    from sheetscan.tournament.ledger.settings import parse_placings, parse_tie_breaks, with_variants

    separator = csv_file.csv_separator(csv_separator)
    changes: dict[str, Any] = (
        {"tie_breaks": parse_tie_breaks(",".join(tie_break))} if tie_break else {}
    )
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
        variants = with_variants(service.event().settings.variants, variant, round_variants)
        service.setup.configure(**changes, variants=variants)
        service.made.clear()  # the standings are the answer
        check_output(service, csv, sheets_csv, xlsx, html)
        read_folder(service, jobs)
        event = service.event()
        if as_json:
            say(json.dumps(event_dict(event)))
        else:
            _show_standings(event, folder)
        _tell_problems(event)
        if csv:
            write_whole(csv, spreadsheets.standings_csv(event, separator))
        if sheets_csv:
            write_whole(
                sheets_csv, csv_file.csv_bytes(tables.sheets_table(event, folder), separator)
            )
        if xlsx:
            write_whole(xlsx, spreadsheets.event_xlsx(event))
        if html:
            from sheetscan.tournament.exports.results import results_files

            for path, content in results_files(service.log, event, html.name, pictures, language):
                write_whole(html.parent / path, content)
    raise typer.Exit(_exit_status(event))


def _exit_status(event: "Event") -> int:
    if event.roster_error and not event.closed:
        return EXIT_USAGE
    if event.errors or event.damaged:
        return EXIT_INPUT
    illegal = any(result.counts and result.state == "illegal" for result in event.results)
    return EXIT_ATTENTION if event.provisional or event.unread or illegal else 0


def _tell_problems(event: "Event") -> None:
    for problem in event.problems:
        tell(f"{problem.code}: {problem.message}")
    for line in event.passed_over:
        tell(f"Passed over: {line}")
    for line in event.damaged:
        tell(line)


def _show_standings(event: "Event", folder: Path) -> None:
    from sheetscan.tournament.exports.tables import adjustment_lines, headline, shown_standings

    if not event.results and not event.rounds:
        tell(f"No sheets yet. Seat a round with `sheetscan round next {quoted(folder)}`, or")
        tell(f"put photos in {folder / 'round-1' / 'table-1'}, named like Anna.jpg.")
    rows, key = shown_standings(event)
    say(headline(event))
    show_table(rows)
    for line in filter(None, [key, *adjustment_lines(event), *_remarks(event)]):
        say(printable(line))
    if event.provisional or event.waiting:
        say(printable(f"See what waits with: sheetscan review list {quoted(folder)}"))


def _remarks(event: "Event") -> Iterator[str]:
    for (number, table), group in groupby(event.missing, lambda each: (each.round, each.table)):
        players, where = ", ".join(each.player for each in group), event.schedule.name_of(number)
        yield f"Missing in {where}{f', table {table}' if table else ''}: {players}."
    if gone := dict.fromkeys(result.lay_at or "" for result in event.gone if not event.closed):
        yield f"Gone from the folder, and still counted: {', '.join(gone)}."
    if event.unlisted:
        yield f"No longer on the roster, and still counted: {', '.join(event.unlisted)}."
    told = set()
    for result in event.listed:
        for finding in result.findings if result.counts and result.state != "review" else ():
            key = result.place.round, result.place.table, finding, finding.boxes and result.id
            if finding.severity != "note" and key not in told:
                told.add(key)
                yield f"#{result.id} {event.title_of(result)}: {finding.message}"
    if blanks := sum(result.state == "blank" for result in event.results):
        yield f"Not counted, because they have no marks: {blanks} of the sheets."
