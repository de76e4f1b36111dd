"""`sheetscan print`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import say, tell
from sheetscan.cli.opening import Language
from sheetscan.errors import UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.words import printable
from sheetscan.rules.checks import sheet_letter
from sheetscan.rules.variants import find_variant


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


PaperSize = Annotated[Paper, typer.Option(case_sensitive=False, help="Paper size.")]
PrintedIn = Annotated[
    Language, typer.Option(case_sensitive=False, help="Of the words on the sheets.")
]
PerPage = Annotated[int, typer.Option(min=1, max=6, metavar="N", help="Sheets a page.")]


def check_pdf_name(out: Path) -> None:
    if out.is_file() and out.suffix.lower() != ".pdf":
        raise UsageError(f"--out would overwrite {out}, which is no PDF. Choose another name.")


def print_sheets(
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="The PDF to write.")],
    variant: flags.VariantName = "classic",
    letter: flags.Letter = None,
    paper: PaperSize = Paper.A4,
    per_page: PerPage = 4,
    language: PrintedIn = Language.EN,
    count: Annotated[
        int | None, typer.Option(min=1, max=5000, metavar="N", help="Sheets without a name.")
    ] = None,
    roster: flags.Roster = None,
    name_column: flags.NameColumn = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, max=99, metavar="N", help="Rounds to seat the roster for.")
    ] = None,
    table_size: Annotated[
        int, typer.Option(min=2, max=5, metavar="N", help="Players a table.")
    ] = 4,
    round_variants: flags.RoundVariants = None,
) -> None:
    """Make a PDF of sheets to play on. With --roster, they are named and seated."""
    from sheetscan.printing.pages import font_warnings, make_pdf, plain_blanks
    from sheetscan.tournament.ledger.settings import with_variants
    from sheetscan.tournament.people.roster import load_roster
    from sheetscan.tournament.rounds.printout import named_blanks, seating_list, seatings_of
    from sheetscan.tournament.rounds.seating import repeats, seat

    rules = find_variant(variant or "classic")
    letter = sheet_letter(rules, letter)
    if (rounds or round_variants) and not roster:
        raise UsageError("--rounds and --round-variant need a --roster of players to seat.")
    check_pdf_name(out)
    players, blanks, listings, note = [], [], [], ""
    if roster:
        listed = load_roster(roster, name_column)
        for line in listed.summary():
            tell(line)
        players, by_round = list(listed.names), with_variants({}, None, round_variants)
        plan = seat(len(players), rounds or 1, table_size)
        variants = [
            find_variant(by_round.get(str(n + 1), rules.reference)) for n in range(len(plan))
        ]
        blanks = named_blanks(players, plan, variants)
        listings = [seating_list(each, language) for each in seatings_of(players, plan)]
        note = f"\nPlayers: {len(players)}. Tables: {len(plan[0])}. "
        note += f"Repeated meetings: {repeats(plan)}."
    else:
        count = count or per_page * -(-max(len(rules.letters), 1) // per_page)
    blanks += plain_blanks(rules, count or 0, letter)
    write_whole(out, make_pdf(blanks, paper.value, per_page, listings, players, language))
    for warning in font_warnings(players, language):
        tell(warning)
    say(printable(f"Wrote {out}: {len(blanks)} sheet{'s' * (len(blanks) > 1)}.") + note)
