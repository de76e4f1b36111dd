"""A roster's named sheets, and its seating plan."""

from sheetscan.printing.design import Blank
from sheetscan.printing.pages import Listing
from sheetscan.rules.qr_label import Label, Seat
from sheetscan.rules.variants import Variant
from sheetscan.tournament.names import name_key, player_code
from sheetscan.tournament.seating import Tables


def named_blanks(players: list[str], plan: list[Tables], variants: list[Variant]) -> list[Blank]:
    blanks = []
    for number, (tables, variant) in enumerate(zip(plan, variants, strict=True), 1):
        letters = variant.letters or (None,)
        for table, seated in enumerate(tables, 1):
            for place, player in enumerate(seated):
                seat = Seat(player_code(players[player]), number, table)
                label = Label(variant.key, letters[place % len(letters)], seat)
                blanks.append(Blank(label, players[player]))
    return blanks


def seating_plan(players: list[str], plan: list[Tables]) -> list[Listing]:
    """For each round, the players in alphabetical order with their tables."""
    listings: list[Listing] = []
    for number, tables in enumerate(plan, 1):
        lines = [(f"Table {t}", players[p]) for t, seated in enumerate(tables, 1) for p in seated]
        listings.append((f"Round {number}: seating", sorted(lines, key=lambda x: name_key(x[1]))))
    return listings
