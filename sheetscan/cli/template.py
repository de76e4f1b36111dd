"""`sheetscan template learn`."""

from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say
from sheetscan.errors import SheetscanError, UnreadableError, UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.words import printable


def learn(
    blank: Annotated[Path, typer.Argument(help="A photo, scan or PDF of an empty sheet.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The template to write.")],
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
) -> None:
    """Make a template from an empty print-and-play sheet, and a picture to check it by."""
    from sheetscan.inputs.load import open_pages
    from sheetscan.report.preview import draw_preview
    from sheetscan.vision.options import make_options
    from sheetscan.vision.platform.imaging import jpeg
    from sheetscan.vision.template.learn import learn_template

    options, preview = make_options(variant, letter), out.parent / f"{out.stem}.preview.jpg"
    if blank.resolve() in (out.resolve(), preview.resolve()):
        raise UsageError(f"--out would overwrite {blank}. Choose a name such as sheet.json.")
    failure: SheetscanError = UnreadableError("it has no pages")
    for page in open_pages(blank):
        try:
            template, frame = learn_template(page, out.stem, options)
        except SheetscanError as error:
            failure = error
            continue
        write_whole(out, template.to_json().encode())
        write_whole(preview, jpeg(draw_preview(page, template, frame)))
        say(printable(f"Wrote {out}: {template.rules.name}, {len(template.totals)} total boxes."))
        for row in template.rules.rows:
            say(f"  {row.id:7} " + " ".join(map(str, row.numbers)))
        say(printable(f"Check it against {preview}, then score with --template {out}"))
        return
    raise type(failure)(f"No template can be made of {blank}: {str(failure).rstrip('.')}.")
