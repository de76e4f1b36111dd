"""Results go to standard output; progress and messages go to standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from sheetscan.report.words import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


_EXIT_CLOSED_PIPE = 141


def say(text: str) -> None:
    """Print a result, in colour on a terminal. A closed pipe ends the command quietly."""
    try:
        coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        typer.echo(text, sys.stdout, color=coloured and os.environ.get("TERM") != "dumb")
    except BrokenPipeError:
        discard_output()
        raise SystemExit(_EXIT_CLOSED_PIPE) from None


def discard_output() -> None:
    """After a failed write; Python would otherwise try it again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def show(content: "RenderableType") -> None:
    from rich.console import Console

    width = None if sys.stdout.isatty() else 100
    console = Console(highlight=False, markup=False, emoji=False, width=width)
    with console.capture() as captured:
        console.print(content)
    lines = (line.rstrip() for line in captured.get().splitlines())
    say("\n".join(lines))


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """Yields the function to call for each finished file. Only a terminal gets the bar."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "Scoring", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console, shared = Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
    with Progress(*columns, console=console, transient=True, redirect_stdout=shared) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)
