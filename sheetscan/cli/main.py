"""The `sheetscan` command, and the one place where an error becomes a message."""

import atexit
import gc
import glob
import io
import logging
import os
import sys
from typing import Annotated

import typer

import sheetscan
from sheetscan.batch.log import set_up_log
from sheetscan.cli import flags
from sheetscan.cli.console import discard_output, tell
from sheetscan.cli.score import score
from sheetscan.errors import EXIT_INPUT, SheetscanError


def make_app(score_only: bool = False) -> typer.Typer:
    """Loading the other commands would add a twentieth to the time that `score` takes."""
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.command()(score)
    if not score_only:
        from sheetscan.cli.commands import add_commands

        add_commands(app)
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` is the whole command, made when it is asked for."""
    if name != "app":
        raise AttributeError(name)
    return make_app()


def _show_version(asked: bool) -> None:
    if asked:
        print(f"sheetscan {sheetscan.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
    verbose: flags.Verbose = False,
) -> None:
    """Score paper Qwixx sheets from photos."""


def expanded(arguments: list[str]) -> list[str]:
    """What a Windows shell leaves undone: ~, * and ?. Brackets stay, as in photo[1].jpg."""
    found = []
    for argument in arguments:
        path = os.path.expanduser(argument)  # noqa: PTH111 - Path would respell other arguments
        pattern = path.replace("[", "[[]") if "*" in path or "?" in path else ""
        found += sorted(glob.glob(pattern, recursive=True)) or [path]  # noqa: PTH207
    return found


def main() -> None:
    # Thread pools for tiny matrices only cost start-up time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage, and an exit need not look for any.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    set_up_log(verbose=False)
    arguments = expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    try:
        app = make_app(score_only=arguments[:1] == ["score"])
        app(arguments, prog_name="sheetscan", windows_expand_args=False)
    except SheetscanError as error:
        logging.getLogger(__name__).debug("The command failed", exc_info=True)
        tell(f"Error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        tell(f"Error: {error.filename or 'The output'} cannot be written: {error.strerror}.")
        discard_output()
        sys.exit(EXIT_INPUT)
