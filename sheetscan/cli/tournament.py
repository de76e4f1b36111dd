"""`sheetscan tournament`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, show, tell
from sheetscan.errors import EXIT_ATTENTION, EXIT_INPUT, UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.words import printable
from sheetscan.rules.checks import lock_threshold
from sheetscan.rules.variants import find_variant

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
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the standings.")] = None,
    csv_separator: Annotated[str, typer.Option(metavar="SIGN", help="Such as ; or tab.")] = ",",
    xlsx: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a workbook.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report.")] = None,
    placings: Annotated[
        str | None,
        typer.Option(metavar="5-3-2-1", help="Rank by table placings; none ranks by total."),
    ] = None,
    tie_break: Annotated[
        TieBreak | None, typer.Option(help="The other measure, or the best game.")
    ] = None,
    variant: flags.VariantName = None,
    round_variants: flags.RoundVariants = None,
    template: flags.TemplateFile = None,
    lock_after: flags.LockAfter = None,
    jobs: flags.Jobs = None,
) -> None:
    """Read a folder's new photos and show the standings. Settings are kept for later runs."""
    from sheetscan.tournament.exports import spreadsheets
    from sheetscan.tournament.service import Service
    from sheetscan.tournament.settings import parse_placings, with_variants

    separator = spreadsheets.csv_separator(csv_separator)
    changes: dict[str, Any] = {"tie_break": tie_break.value} if tie_break else {}
    if placings is not None:
        changes["placings"] = parse_placings(placings)
    if lock_after is not None:
        changes["lock_after"] = lock_threshold(find_variant("classic"), lock_after)
    if template:
        from sheetscan.vision.template.model import load_template

        changes["template"] = None if str(template) == "none" else load_template(template).to_json()
    with Service(folder) as service:
        changes["variants"] = with_variants(service.settings().variants, variant, round_variants)
        service.configure(roster, **changes)
        for out in filter(None, (csv, xlsx, html)):
            if service.holds(out):
                raise UsageError(f"{out} is the roster, the store or a photo. Choose another name.")
        service.sync(jobs, progress)
        event = service.event()
        if as_json:
            say(json.dumps(event.to_dict()))
        else:
            _show_standings(event, folder)
        for problem in event.problems:
            tell(f"{problem.code}: {problem.message}")
        if csv:
            write_whole(csv, spreadsheets.to_csv(event, separator))
        if xlsx:
            write_whole(xlsx, spreadsheets.to_xlsx(event))
        if html:
            from sheetscan.tournament.exports.html import to_html

            write_whole(html, to_html(service, event))
    illegal = any(entry.counts and entry.state == "illegal" for entry in event.entries)
    attention = EXIT_ATTENTION if event.provisional or illegal else 0
    raise typer.Exit(EXIT_INPUT if event.problems else attention)


def _show_standings(event: "Event", folder: Path) -> None:
    from rich.table import Column, Table

    from sheetscan.tournament.exports.tables import headline, standings_table

    if not event.entries:
        tell(f"No sheets yet. Put photos in {folder / 'round-1' / 'table-1'}, named like Anna.jpg.")
    header, *rows = standings_table(event)
    titles = [str(name).replace("round_", "R").replace("_", " ").capitalize() for name in header]
    columns = [Column(t, justify="left" if t == "Player" else "right") for t in titles]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    say(headline(event))
    show(table)
    told = set()
    for entry in event.listed:
        for finding in entry.sheet.findings if entry.counts and entry.state != "review" else ():
            key = entry.place.round, entry.place.table, finding, finding.boxes and entry.id
            if finding.severity != "note" and key not in told:
                told.add(key)
                say(printable(f"#{entry.id} {entry.title}: {finding.message}"))
    if blanks := sum(entry.state == "blank" for entry in event.entries):
        say(f"Not counted, because they have no marks: {blanks} of the sheets.")
    if event.provisional:
        say(printable(f"See what waits with: sheetscan review list {folder}"))
