"""Named sheets, and the list of who sits where."""

from sheetscan.printing.design import Blank
from sheetscan.printing.pages import Listing
from sheetscan.rules.qr_label import Label, Seat
from sheetscan.rules.variants import Variant
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.people.names import name_key, player_code
from sheetscan.tournament.rounds.schedule import Seating
from sheetscan.tournament.rounds.seating import Tables


def seatings_of(players: list[str], plan: list[Tables]) -> list[Seating]:
    return [
        Seating(number, [[players[n] for n in table] for table in tables])
        for number, tables in enumerate(plan, 1)
    ]


def named_blanks(players: list[str], plan: list[Tables], variants: list[Variant]) -> list[Blank]:
    rounds = zip(seatings_of(players, plan), variants, strict=True)
    return [blank for seating, variant in rounds for blank in round_blanks(seating, variant)]


def round_blanks(seating: Seating, variant: Variant, event: str | None = None) -> list[Blank]:
    blanks, letters = [], variant.letters or (None,)
    for table, seated in enumerate(seating.tables, 1):
        for place, player in enumerate(seated):
            seat = Seat(player_code(player), seating.round, table, event)
            label = Label(variant.key, letters[place % len(letters)], seat)
            # Shuffled numbers are the same for everybody in a round, which keeps it fair.
            blanks.append(Blank(label, player, seed=seating.round))
    return blanks


def seating_list(seating: Seating, language: str = "en") -> Listing:
    """The players in alphabetical order, with their tables."""
    final = say("the semi-finals") if seating.semi_final else say("the final")
    title = say(
        "Round {n}: {what}", n=seating.round, what=final if seating.final else say("seating")
    )
    starters, rows = set(map(seating.starter, seating.tables if seating.starters else ())), []
    for player in sorted(seating.table_of, key=name_key):
        table = say("Table {n}", n=seating.table_of[player])
        table = say("{table} (starts)", table=table) if player in starters else table
        rows.append((table.into(language), player))
    return title.into(language), rows
