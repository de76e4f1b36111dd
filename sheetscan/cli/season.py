"""`sheetscan season` and `sheetscan stats`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, tell
from sheetscan.cli.opening import Language, PageLanguage, Xlsx, check_output, show_table
from sheetscan.errors import EXIT_ATTENTION, UsageError
from sheetscan.report import csv_file
from sheetscan.report.output import write_whole

Folders = Annotated[list[Path], typer.Argument(metavar="FOLDER...", help="The tournaments.")]


class By(StrEnum):
    TOTALS = "totals"
    PLACE_POINTS = "place-points"


def season(
    folders: Folders,
    by: Annotated[By, typer.Option(case_sensitive=False, help="What is added up.")] = By.TOTALS,
    best: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Count each player's best N events.")
    ] = None,
    as_json: flags.Json = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the table.")] = None,
    csv_separator: flags.CsvSeparator = ",",
    xlsx: Xlsx = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page.")] = None,
    language: PageLanguage = Language.EN,
) -> None:
    """Add up several tournaments. Their finals do not count."""
    from sheetscan.tournament.exports import spreadsheets
    from sheetscan.tournament.exports.tables import shown_season
    from sheetscan.tournament.service import Service
    from sheetscan.tournament.service.several import events_in, season_of

    separator = csv_file.csv_separator(csv_separator)
    result = season_of(events_in(folders, progress), by.value, best)
    for folder in folders if csv or xlsx or html else ():
        with Service(folder) as service:
            check_output(service, csv, xlsx, html)
    if as_json:
        say(json.dumps(result.to_dict()))
    else:
        table, key = shown_season(result)
        show_table(table)
        if key:
            say(key)
    for note in result.notes:
        tell(note)
    if csv:
        write_whole(csv, spreadsheets.season_csv(result, separator))
    if xlsx:
        write_whole(xlsx, spreadsheets.season_xlsx(result))
    if html:
        from sheetscan.tournament.exports.results import season_page

        write_whole(html, season_page(result, language))
    raise typer.Exit(EXIT_ATTENTION if result.provisional else 0)


def stats(
    folders: Folders,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this player, and head to head.")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Show how the players play: averages for each row, locks, penalties, head to head."""
    from sheetscan.tournament.exports.tables import duels_table, statistics_table
    from sheetscan.tournament.people.names import name_key
    from sheetscan.tournament.service.several import events_in, statistics_of

    events = events_in(folders, progress)
    players = statistics_of(events)
    if player:
        meant = {name_key(name) for e in events for name in e.roster.matching(player) or [player]}
        if not (players := [each for each in players if name_key(each["player"]) in meant]):
            raise UsageError(f"{player} has played no game there.")
    if as_json:
        say(json.dumps({"format": 1, "players": players}))
        return
    show_table(statistics_table(players))
    for each in players if player else ():
        say("")
        show_table(duels_table(each))
