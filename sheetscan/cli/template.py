"""`sheetscan template learn`."""

from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.report.words import printable


def learn(
    blank: Annotated[Path, typer.Argument(help="A photo, scan or PDF of an empty sheet.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The template to write.")],
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
) -> None:
    """Make a template from an empty print-and-play sheet, and a picture to check it by."""
    from sheetscan.batch.templates import write_template
    from sheetscan.vision.options import make_options

    template, preview = write_template(blank, out, make_options(variant, letter))
    say(printable(f"Wrote {out}: {template.rules.name}, {len(template.totals)} total boxes."))
    for row in template.rules.printed_rows:
        say(f"  {row.id:7} " + " ".join(map(str, row.numbers)))
    say(printable(f"Check it against {preview}, then score with --template {out}"))
