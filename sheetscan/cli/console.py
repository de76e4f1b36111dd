"""Results go to standard output; progress and messages go to standard error."""

import errno
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sheetscan.report.words import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def show(content: "RenderableType") -> None:
    from rich.console import Console

    class Output(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    width = None if sys.stdout.isatty() else 100
    Output(highlight=False, markup=False, emoji=False, width=width).print(content)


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
