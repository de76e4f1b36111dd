"""The `sheetscan` command, and the one place where an error becomes a message."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from sheetscan.cli import review, rounds
from sheetscan.cli.console import discard_output, tell
from sheetscan.cli.print_sheets import print_sheets
from sheetscan.cli.score import score
from sheetscan.cli.season import season
from sheetscan.cli.serve import serve
from sheetscan.cli.template import learn
from sheetscan.cli.tournament import tournament
from sheetscan.cli.variants import variants
from sheetscan.errors import EXIT_INPUT, SheetscanError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(score)
app.command()(variants)
app.command("print")(print_sheets)
app.command()(tournament)
app.add_typer(rounds.app, name="round")
app.command()(season)
app.command()(serve)
app.add_typer(review.app, name="review")
template_app = typer.Typer(help="Teach sheetscan a print-and-play sheet.", no_args_is_help=True)
template_app.command()(learn)
app.add_typer(template_app, name="template")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sheetscan {version('sheetscan')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Score paper Qwixx sheets from photos."""


def main() -> None:
    # Thread pools for tiny matrices only cost start-up time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage, and an exit need not look for any.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="sheetscan")
    except SheetscanError as error:
        tell(f"Error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        tell(f"Error: {error.filename or 'The output'} cannot be written: {error.strerror}.")
        discard_output()
        sys.exit(EXIT_INPUT)
