"""`sheetscan case save` and `sheetscan case check`."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sheetscan.api.calls import scan
from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, tell
from sheetscan.errors import (
    EXIT_ATTENTION,
    EXIT_INPUT,
    NoSheetError,
    NotFoundError,
    SheetscanError,
    UsageError,
)
from sheetscan.report.terminal import sheet_text
from sheetscan.report.words import printable, reading_key

if TYPE_CHECKING:
    from sheetscan.batch.accuracy import Comparison

app = typer.Typer(
    help="Save sheets with their truth, and measure accuracy on them.", no_args_is_help=True
)

_OUTCOMES = {
    "right": "right",
    "review": "sent to review",
    "wrong": "wrong without a warning",
    "not-found": "not found",
}


@app.command()
def save(
    photo: Annotated[Path, typer.Argument(help="A photo, scan or PDF.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder of cases.")],
    mark: Annotated[
        list[str] | None, typer.Option(metavar="BOX,...", help="Boxes that are marked.")
    ] = None,
    clear: Annotated[
        list[str] | None, typer.Option(metavar="BOX,...", help="Boxes that are empty.")
    ] = None,
    reading: Annotated[
        str | None, typer.Option(metavar="A|B", help="The right one of two readings.")
    ] = None,
    sheet: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Which of several sheets.")
    ] = None,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
    template: flags.TemplateFile = None,
    lock_after: flags.LockAfter = None,
) -> None:
    """Save a sheet's picture with what is truly marked on it. Nothing is sent anywhere."""
    sheets = scan(photo, variant=variant, letter=letter, template=template, lock_after=lock_after)
    if not sheets:
        raise NoSheetError(f"No Qwixx sheet was found in {photo}.")
    if (sheet or 1) > len(sheets) or (sheet is None and len(sheets) > 1):
        raise UsageError(f"Give --sheet with a number from 1 to {len(sheets)}, for {photo}.")
    read = sheets[(sheet or 1) - 1]
    key = reading and reading_key(read, reading)
    true = read.corrected(mark=_boxes(mark), clear=_boxes(clear), reading=key)
    say(sheet_text(true, str(photo)))
    if true.readings:
        raise UsageError("Say which reading is right, with --reading A or B.")
    if true.doubtful:
        raise UsageError(f"Say with --mark or --clear what is in {','.join(true.doubtful)}.")
    say(printable(f"Saved {true.save_case(out)}."))
    say("Compare the marks above with the paper. To change them, save it again.")


def _boxes(lists: list[str] | None) -> list[str]:
    return " ".join(lists or []).replace(",", " ").lower().split()


@app.command()
def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of cases.")],
    as_json: flags.Json = False,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
    template: flags.TemplateFile = None,
    jobs: flags.Jobs = None,
) -> None:
    """Read each case afresh, and count how many come out right.

    Exit status: 0 none is wrong or not found, 1 some are, 3 a case could not be opened.
    """
    from sheetscan.batch.accuracy import cases_in, compare, load_truth
    from sheetscan.batch.job import Job
    from sheetscan.batch.pool import score_files, usable_cores
    from sheetscan.report.case import FORMAT, PICTURE
    from sheetscan.vision.options import make_options

    job, cases = Job(make_options(variant, letter, None, template)), cases_in(folder)
    if not cases:
        raise NotFoundError(
            f"There are no cases in {folder}. Make some with `sheetscan case save`."
        )
    pictures, compared = [str(case / PICTURE) for case in cases], []
    with (
        progress(len(cases)) as advance,
        closing(score_files(pictures, job, jobs or usable_cores())) as results,
    ):
        for result in (each for each in results if each.page == 1):
            case = Path(result.file).parent
            try:
                if result.error and not isinstance(result.error, NoSheetError):
                    raise result.error
                compared.append(compare(case, load_truth(case), result))
            except SheetscanError as error:
                tell(f"{error.code}: {error}")
            advance()
    counts = Counter[str](each.outcome for each in compared)
    if as_json:
        totals = {outcome: counts[outcome] for outcome in _OUTCOMES}
        say(json.dumps({"format": FORMAT, "counts": totals, "cases": list(map(asdict, compared))}))
    elif compared:
        _show(compared, counts)
    failed = EXIT_ATTENTION if counts["wrong"] or counts["not-found"] else 0
    raise typer.Exit(EXIT_INPUT if len(compared) < len(cases) else failed)


def _show(compared: "list[Comparison]", counts: Counter[str]) -> None:
    for each in (each for each in compared if each.outcome != "right"):
        details = [f"{each.total} points for {each.true_total}"] * (each.total is not None)
        details += [f"missed {' '.join(each.missed)}"] * bool(each.missed)
        details += [f"invented {' '.join(each.invented)}"] * bool(each.invented)
        say(printable(f"{each.case}: {'; '.join([_OUTCOMES[each.outcome], *details])}"))
    say(f"Of {len(compared)} case{'s' * (len(compared) > 1)}:")
    for outcome, words in _OUTCOMES.items():
        say(f"{counts[outcome]:>5} {counts[outcome] / len(compared):>5.0%}  {words}")
