"""Options that several commands share."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
VariantName = Annotated[
    str | None,
    Option("--variant", metavar="KEY", help="The variant, if it is not recognised unaided."),
]
Letter = Annotated[str | None, Option(metavar="A-E", help="The letter of a Connected sheet.")]
LockAfter = Annotated[
    int | None,
    Option(metavar="N", help="Crosses needed before a row's last number (classic: 5)."),
]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="Files to read at once (default: one a core).")
]
