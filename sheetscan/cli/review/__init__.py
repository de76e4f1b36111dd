"""`sheetscan review`: look at what waits in a tournament, and decide."""

import typer

from sheetscan.cli.review import looking, papers, players, rulings, sheets

app = typer.Typer(help="Review a tournament's sheets, and referee.", no_args_is_help=True)
for _group in (looking, sheets, papers, players, rulings):
    app.add_typer(_group.app)
