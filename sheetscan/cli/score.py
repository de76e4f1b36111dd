"""`sheetscan score`."""

import json
import os
import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, tell
from sheetscan.errors import EXIT_ATTENTION, EXIT_INPUT, OutputError, UsageError
from sheetscan.inputs.folders import expand
from sheetscan.report.output import write_whole
from sheetscan.report.ranking import ranking_text
from sheetscan.report.result import PageResult
from sheetscan.report.terminal import page_text


def score(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Pictures, PDFs, folders, ZIP files.")
    ],
    as_json: flags.Json = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a line for each sheet.")
    ] = None,
    csv_separator: flags.CsvSeparator = ",",
    overlay: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each sheet with what was read on it.")
    ] = None,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
    template: flags.TemplateFile = None,
    lock_after: flags.LockAfter = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="NAMES_OR_FILE", help='Read who signed each sheet: "Anna, Ben".'),
    ] = None,
    table: Annotated[
        bool,
        typer.Option("--table", help="The sheets are of one game: check them, name the winner."),
    ] = False,
    same: Annotated[
        list[str] | None,
        typer.Option(metavar="SHEET=SHEET", help="With --table: two photos show one paper."),
    ] = None,
    apart: Annotated[
        list[str] | None,
        typer.Option(metavar="SHEET", help="With --table: this is a paper of its own."),
    ] = None,
    jobs: flags.Jobs = None,
    debug: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a picture of each stage.")
    ] = None,
    verbose: flags.Verbose = False,
) -> None:
    """Score the sheets in photos, and flag illegal marks.

    Exit status: 0 all ok, 1 a sheet is illegal, needs review or was not read, 2 wrong usage,
    3 unscored input.
    """
    from sheetscan.batch.job import Job
    from sheetscan.batch.pool import score_files, usable_cores
    from sheetscan.vision.options import make_options

    if (same or apart) and not table:
        raise UsageError("--same and --apart are about the sheets of one game. Add --table.")
    options = make_options(variant, letter, lock_after, template)
    job = Job(options if players is None else replace(options, players=_players(players)))
    if overlay or debug:
        from sheetscan.batch.renderers import overlays, stages

        job = Job(job.options, (overlays,) * bool(overlay) + (stages,) * bool(debug))
    saver, lines = _PictureSaver(overlay, debug), None
    if csv:
        from sheetscan.cli.score_csv import SheetsCsv

        lines = SheetsCsv(csv, csv_separator)
    files, notes = expand(paths)
    for note in notes:
        tell(note)
    if table:
        from sheetscan.batch.one_game import as_one_game, each_once

        files, copies = each_once(files)
        for copy, first in copies.items():
            tell(f"{copy} is the same photo as {first}, and counts once.")
    status = 0
    with (
        progress(len(files)) as advance,
        closing(score_files(files, job, jobs or usable_cores())) as results,
    ):
        game = as_one_game(results, same or (), apart or ()) if table else None
        owners = iter(game.owners if game else ())
        for result in game.pages if game else results:
            status = max(status, _report(result, as_json), saver.save(result))
            if lines:
                lines.add(result, [next(owners, sheet.player) for sheet in result.sheets])
            if result.page == result.pages:
                advance()
    if game and game.sheets:
        for note in game.notes:
            tell(note)
        # With --json, standard output holds one line a picture and nothing else.
        for line in ranking_text(game.players, game.sheets, game.complete).splitlines():
            (tell if as_json else say)(line)
    if lines:
        lines.write()
    raise typer.Exit(status)


def _players(text: str) -> tuple[str, ...]:
    """A file is read as a roster is, and so is a typed list."""
    from sheetscan.tournament.people.roster import load_roster, roster_from_bytes

    if os.path.isfile(text) or re.search(r"\.(csv|tsv|txt|xlsx?|ods)$|[/\\]", text, re.I):  # noqa: PTH113
        roster = load_roster(Path(text))
    else:
        lines = "\n".join(text.split(";" if ";" in text else ","))
        roster = roster_from_bytes(lines.encode("utf-8-sig", "replace"), "given with --players")
    for line in roster.summary():
        tell(line)
    return roster.names


def _report(result: PageResult, as_json: bool) -> int:
    if as_json:
        say(json.dumps(result.to_dict()))
    elif result.sheets or result.unread:
        say(page_text(result))
    if result.passed_over:
        tell(f"Passed over: {result.passed_over}")
    if result.error:
        tell(f"{result.error.code}: {result.error}")
        return EXIT_INPUT
    all_ok = not result.unread and all(sheet.status == "ok" for sheet in result.sheets)
    return 0 if all_ok else EXIT_ATTENTION


class _PictureSaver:
    """Names pictures after their photo, and keeps photos of one name apart."""

    _LONGEST_STEM = 50

    def __init__(self, overlay: Path | None, debug: Path | None) -> None:
        self._folders = {"overlay": overlay, "debug": debug}
        self._used: set[str] = set()

    def save(self, result: PageResult) -> int:
        if not result.pictures:
            return 0
        stem = Path(result.file).stem[: self._LONGEST_STEM]
        stem += f"-page-{result.page}" if result.pages > 1 else ""
        unique, copy = stem, 1
        while unique.casefold() in self._used:
            copy += 1
            unique = f"{stem}-{copy}"
        self._used.add(unique.casefold())
        try:
            for name, picture in result.pictures.items():
                if folder := self._folders[name.partition("-")[0]]:
                    write_whole(folder / f"{unique}.{name}.jpg", picture)
        except OutputError as error:
            tell(str(error))
            return error.exit_status
        return 0
