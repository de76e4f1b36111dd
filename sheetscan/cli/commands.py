"""Registers every command but `score`."""

import typer

from sheetscan.cli import cases, review, rounds
from sheetscan.cli.print_sheets import print_sheets
from sheetscan.cli.season import season, stats
from sheetscan.cli.serve import serve
from sheetscan.cli.template import learn
from sheetscan.cli.tournament import tournament
from sheetscan.cli.variants import variants


def add_commands(app: typer.Typer) -> None:
    app.command()(variants)
    app.command("print")(print_sheets)
    app.command()(tournament)
    app.add_typer(rounds.app, name="round")
    app.command()(season)
    app.command()(stats)
    app.command()(serve)
    app.add_typer(review.app, name="review")
    app.add_typer(cases.app, name="case")
    template_app = typer.Typer(help="Teach sheetscan a print-and-play sheet.", no_args_is_help=True)
    template_app.command()(learn)
    app.add_typer(template_app, name="template")
