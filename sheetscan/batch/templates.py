"""Makes a template file of the first page that shows an empty sheet."""

import os
from pathlib import Path

from sheetscan.errors import SheetscanError, UnreadableError, UsageError
from sheetscan.inputs.formats import marked_as_own
from sheetscan.inputs.load import Source, name_of, open_pages
from sheetscan.report.output import write_whole
from sheetscan.report.preview import draw_preview
from sheetscan.vision.options import Options
from sheetscan.vision.platform.imaging import jpeg
from sheetscan.vision.template.learn import learn_template
from sheetscan.vision.template.model import Template


def write_template(blank: Source, out: Path, options: Options) -> tuple[Template, Path]:
    """Returns it with the path of its preview."""
    name, preview = name_of(blank), out.parent / f"{out.stem}.preview.jpg"
    outputs = out.resolve(), preview.resolve()
    if isinstance(blank, str | os.PathLike) and Path(blank).resolve() in outputs:
        raise UsageError(f"The template would overwrite {name}. Choose a name such as sheet.json.")
    failure: SheetscanError = UnreadableError("it has no pages")
    for page in open_pages(blank, name):
        try:
            template, frame = learn_template(page, out.stem, options)
        except SheetscanError as error:
            failure = error
            continue
        write_whole(out, template.to_json().encode())
        write_whole(preview, marked_as_own(jpeg(draw_preview(page, template, frame))))
        return template, preview
    raise type(failure)(f"No template can be made of {name}: {str(failure).rstrip('.')}.")
