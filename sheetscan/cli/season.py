"""`sheetscan season`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, tell
from sheetscan.cli.opening import show_table
from sheetscan.errors import EXIT_ATTENTION


def season(
    folders: Annotated[list[Path], typer.Argument(metavar="FOLDER...", help="The tournaments.")],
    best: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Count each player's best N events.")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Add up the totals of several tournaments."""
    from sheetscan.tournament.season import add_up

    result = add_up(folders, best, progress)
    if as_json:
        say(json.dumps(result.to_dict()))
    else:
        show_table(result.table())
    for note in result.notes:
        tell(note)
    raise typer.Exit(EXIT_ATTENTION if result.provisional else 0)
