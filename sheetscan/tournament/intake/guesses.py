"""The best guess for each sheet of a photo that waits to be filed. A person has to confirm it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from sheetscan.tournament.intake.signatures import written_name
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.rulings import words_of
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.rounds.schedule import Missing, Schedule


@dataclass(frozen=True)
class Guess:
    place: Place
    why: str | None = None
    """What speaks for the player, if the sheet had none."""


def guesses(
    sheets: Sequence[Result],
    given: Mapping[int, Place],
    schedule: Schedule,
    missing: Sequence[Missing],
    everybody: Sequence[str],
) -> dict[int, Guess]:
    """`sheets` are all those of one photo, filed or not."""
    places = {sheet.id: given.get(sheet.id, Place()).over(sheet.place) for sheet in sheets}
    players = {number: place.player for number, place in places.items()}
    waiting, number = [s.id for s in sheets if s.unowned], _round(places.values(), missing)
    words, reasons = {sheet.id: words_of(sheet.paper.basis) for sheet in sheets}, {}

    def left() -> list[str]:
        """Those at the photo's tables who lack a sheet, or all where nobody is known to."""
        seats = {places[n].table or schedule.table_of(p, number) for n, p in players.items()}
        tables, expected = seats - {None}, [m for m in missing if m.round == number]
        lacking = [m.player for m in expected if not tables or m.table in {*tables, None}]
        return [p for p in (lacking if expected else everybody) if p not in players.values()]

    for sure in (True, False):  # each name that is read narrows the choice for the others
        for sheet in (sheet for sheet in waiting if not players[sheet]):
            if name := written_name(words[sheet], left())[not sure]:
                players[sheet], reasons[sheet] = name, say("as written")
    nameless = [sheet for sheet in waiting if not players[sheet]]
    if len(nameless) == len(left()) == 1:
        players[nameless[0]], reasons[nameless[0]] = left()[0], say("the only one left")
    found = {}
    for sheet in waiting:
        place = places[sheet].over(Place(number, None, players[sheet]))
        seated = schedule.table_of(place.player, place.round)
        found[sheet] = Guess(replace(place, table=None) if seated else place, reasons.get(sheet))
    return found


def _round(places: Collection[Place], missing: Sequence[Missing]) -> int | None:
    """That of the photo's other sheets, or else the latest in which its players lack one."""
    if known := {place.round for place in places} - {None}:
        return known.pop() if len(known) == 1 else None
    named = {place.player for place in places} - {None}
    return max((m.round for m in missing if m.player in named or not named), default=None)
