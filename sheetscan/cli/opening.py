"""How every tournament command starts and shows its results."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from pathlib import Path
from subprocess import list2cmdline
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli.console import progress, say, tell
from sheetscan.errors import UsageError
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.service import Service

Player = Annotated[str, typer.Argument(metavar="PLAYER")]
Round = Annotated[int, typer.Option("--round", min=1, max=999, metavar="N")]


@contextmanager
def opened(
    folder: Path, roster: Path | None = None, name_column: str | None = None
) -> Iterator["Service"]:
    """The tournament, with its roster as that is now. Afterwards, says what was decided."""
    from sheetscan.tournament.service import Service

    with Service(folder) as service:
        for line in service.setup.follow_roster(roster, name_column):
            tell(line)
        for error in service.store.notices().get("roster-error", []):
            tell(error)
        yield service
        for decision in service.made:
            say(printable(f"Decision {decision.id}. {decision.line}"))


@contextmanager
def caught_up(
    folder: Path, roster: Path | None = None, name_column: str | None = None
) -> Iterator["Service"]:
    """With its new photos read, since they may bring a player, a round or a sheet."""
    with opened(folder, roster, name_column) as service:
        service.photos.read_folder(progress=progress)
        yield service


def quoted(path: Path) -> str:
    """As it is typed in a command that the organiser may copy."""
    return list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


def check_output(service: "Service", *paths: Path | None) -> None:
    for path in filter(None, paths):
        if service.setup.holds(path):
            raise UsageError(f"{path} is the roster, the store or a photo. Choose another name.")


def show_table(rows: Sequence[Sequence[object]]) -> None:
    """The first row is the header, and the second column has the players.

    Rich's table would shorten the scores of a long league to fit the screen.
    """
    from rich.cells import cell_len

    cells = [[printable("" if cell is None else str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return text + gap if column == 1 else gap + text

    say("\n".join("  ".join(starmap(padded, enumerate(row))).rstrip() for row in cells))
