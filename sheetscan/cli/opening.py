"""How every tournament command starts and shows its results."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import starmap
from pathlib import Path
from subprocess import list2cmdline
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.cli.console import progress, say, tell
from sheetscan.errors import UsageError
from sheetscan.report.words import printable

if TYPE_CHECKING:
    from sheetscan.tournament.event import Event
    from sheetscan.tournament.service import Service

Player = Annotated[str, typer.Argument(metavar="PLAYER")]
Round = Annotated[int, typer.Option("--round", min=1, max=999, metavar="N")]
Reason = Annotated[str | None, typer.Option(metavar="TEXT", help="Why. It goes into the log.")]
Xlsx = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a workbook.")]


class Language(StrEnum):
    EN = "en"
    DE = "de"
    NL = "nl"


PageLanguage = Annotated[Language, typer.Option(case_sensitive=False, help="Of the --html page.")]


@contextmanager
def opened(
    folder: Path,
    roster: Path | None = None,
    name_column: str | None = None,
    reason: str | None = None,
) -> Iterator["Service"]:
    """The tournament, with its roster as that is now. Afterwards, says what was decided."""
    from sheetscan.tournament.service import Service

    with Service(folder, reason=reason) as service:
        for line in service.setup.follow_roster(roster, name_column):
            tell(line)
        if error := service.event().roster_error:
            tell(error)
        yield service
        event = service.event()
        for decision in (each for each in event.decisions if each.id in service.made):
            say(printable(f"Decision {decision.id}. {event.line_of(decision)}"))


@contextmanager
def caught_up(
    folder: Path,
    roster: Path | None = None,
    name_column: str | None = None,
    reason: str | None = None,
) -> Iterator["Service"]:
    """With its new photos read, since they may bring a player, a round or a sheet."""
    with opened(folder, roster, name_column, reason) as service:
        read_folder(service)
        yield service


def read_folder(service: "Service", jobs: int | None = None) -> None:
    """Says what that has combined, moved or read anew."""
    known = {decision.id for decision in service.event().decisions}
    service.photos.read_folder(jobs, progress)
    event = service.event()
    for decision in (each for each in event.decisions if each.id not in known):
        tell(f"Decision {decision.id}, by {decision.author}. {event.line_of(decision)}")


def missing_lines(event: "Event", number: int | None = None) -> list[str]:
    from sheetscan.tournament.ledger.wording import place_text

    places = (each.place for each in event.missing if number in (None, each.round))
    return [f"Missing: {place_text(place, event.schedule.name_of)}." for place in places]


def quoted(path: Path) -> str:
    """As it is typed in a command that the organiser may copy."""
    return list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


def check_output(service: "Service", *paths: Path | None) -> None:
    for path in filter(None, paths):
        if service.setup.holds(path):
            raise UsageError(f"{path} is the roster, the log or a photo. Choose another name.")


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
