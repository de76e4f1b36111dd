"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sheetscan.batch.log import set_up_log
from sheetscan.rules.variants import from_name_or_file


def _log_stages(asked: bool) -> None:
    if asked:
        set_up_log(verbose=True)


def _with_its_file(variant: str | None) -> str | None:
    return variant and from_name_or_file(variant)


def _with_their_files(by_round: list[str] | None) -> list[str]:
    parts = (each.partition("=") for each in by_round or ())
    return [number + sign + from_name_or_file(name) for number, sign, name in parts]


Verbose = Annotated[
    bool, Option("--verbose", "-v", callback=_log_stages, help="Log each stage and its time.")
]
Json = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
CsvSeparator = Annotated[str, Option(metavar="SIGN", help="Such as ; or tab.")]
VariantName = Annotated[
    str | None,
    Option(
        "--variant",
        metavar="KEY",
        callback=_with_its_file,
        help="One of `sheetscan variants`, or your club's own as FILE.json.",
    ),
]
Letter = Annotated[str | None, Option(metavar="A-E", help="The letter of a Connected sheet.")]
LockAfter = Annotated[
    int | None,
    Option(metavar="N", help="Crosses needed before a row's last number (classic: 5)."),
]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="Files to read at once (default: one a core).")
]
Folder = Annotated[Path, Argument(metavar="FOLDER", help="The tournament's folder of photos.")]
Roster = Annotated[
    Path | None, Option(metavar="FILE", help="The players: CSV, XLSX or one name a line.")
]
NameColumn = Annotated[
    str | None,
    Option(
        metavar="COLUMN",
        help="The roster's column of names, by heading or number. Join two with +, as in 1+2.",
    ),
]
RoundVariants = Annotated[
    list[str] | None,
    Option(
        "--round-variant",
        metavar="N=KEY",
        callback=_with_their_files,
        help="One round's variant, such as 3=big_points.",
    ),
]
TemplateFile = Annotated[
    Path | None, Option("--template", metavar="FILE", help="A template from `template learn`.")
]
