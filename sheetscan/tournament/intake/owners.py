"""Works out whose sheet a paper is, and from which round and table. It never guesses.

The referee's word wins. A path, a QR code and what the sender said must agree. Where none of
them names a player, a clearly written name does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeVar

from sheetscan.rules.qr_label import Seat
from sheetscan.tournament.intake.claims import Claim, Claims
from sheetscan.tournament.intake.signatures import written_name
from sheetscan.tournament.ledger.acts import Assign, Place
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.rulings import sheet_of, words_of
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import either, say
from sheetscan.tournament.people.names import event_code, name_key, not_listed
from sheetscan.tournament.people.players import Players
from sheetscan.tournament.rounds.schedule import Schedule

T = TypeVar("T")


@dataclass(frozen=True)
class Owner:
    place: Place
    """Without the parts that are unclear. Its table is one that a path or the referee gave."""
    unless_seated: int | None
    date: str | None
    objection: str | None


class Owners:
    def __init__(
        self, state: State, players: Players, schedule: Schedule, claims: Claims, strict: bool
    ) -> None:
        """Without `strict`, a printed sheet is believed as formats 1 and 2 believed it."""
        self._state, self._players, self._schedule = state, players, schedule
        self._claims, self._strict = claims, strict
        self._own_codes = {None, event_code(state)}

    def adopt(self, results: Iterable[Result]) -> None:
        """An event that prints nothing takes the sheets of the one that the referee has taken."""
        if not self._schedule.seatings:
            self._own_codes.update(r.seat.event for r in results if r.paper.filed and r.seat)

    def of(self, result: Result, claims: Sequence[Claim]) -> Owner:
        ordered, seat = result.paper.ordered, result.seat
        filed = [claim.place for claim in claims if claim.path]
        sent = reduce(lambda a, b: b.over(a), (c.place for c in claims if not c.path), Place())
        date = date_among(claims)
        rounds = _distinct(self._claims.round_in(date, n) for n in rounds_claimed(seat, claims))
        rounds = [ordered.round] if ordered.round else rounds
        names = self._names(result, [place.player for place in (*filed, sent)], _only(rounds))
        table = ordered.table or _only(_distinct(place.table for place in (*filed, sent)))
        names = names or self._signed(result, _only(rounds), table)
        seated = self._schedule.table_of(_only(names), _only(rounds))
        # The seating knows of swaps, which a printed sheet and a form do not.
        own_table = seat.table if seat else sent.table
        tables = _distinct(place.table for place in filed)
        if seated and self._strict and len(self._state.sheets_in[result.digest]) > 1:
            tables = []  # one photo may show the sheets of several tables
        said = (
            [ordered.table]
            if ordered.table
            else _distinct([*tables, None if seated else own_table])
        )
        place = Place(_only(rounds), ordered.table or _only(tables), _only(names))
        objections = (
            names[1:] and say("Its player is unclear: {these}.", these=either(names)),
            rounds[1:] and say("Its round is unclear: {these}.", these=either(rounds)),
            said[1:] and say("Its table is unclear: {these}.", these=either(said)),
        )
        objection = next(filter(None, objections), None) or self._objection(result, place)
        if self.is_stranger(place.player):
            place, own_table = replace(place, player=None), seated or own_table
        return Owner(place, own_table, date, objection)

    def _names(self, result: Result, said: list[str | None], number: int | None) -> list[str]:
        if player := result.paper.ordered.player:
            return [self._claims.spelled(player)]
        options = [self._claims.candidates(name, number) for name in _distinct(said)]
        if printed := result.seat and self._players.printed_as(result.seat.player):
            # Beside a QR code, a name matters only if it is another player's.
            others = (name for names in options if printed not in names for name in names)
            listed = filter(self._players.is_listed, others)
            return _distinct([*listed, self._claims.spelled(printed)])
        return _distinct(name for names in options for name in names)

    def _signed(self, result: Result, number: int | None, table: int | None) -> list[str]:
        """A name that is on two sheets of one photo files neither."""
        if not (written := words_of(result.paper.basis)):
            return []
        everybody = self._players.names
        seating = self._schedule.seatings.get(number or 0)
        near = seating.tables[table - 1 : table] if seating and table else []

        def signer(words: str | None) -> str | None:
            sure, guess = written_name(words, everybody)
            at_table = written_name(words, near[0])[0] if near else None
            # Of two Annas it is the one who sat here, but no better fit elsewhere is overruled.
            return sure or (at_table if guess and at_table and _alike(guess, at_table) else None)

        readings = self._state.sheets_in[result.digest].values()
        beside = (r for r in readings if r.act.page == result.page and r is not result.shown)
        name = signer(written)
        return [name] if name and all(signer(sheet_of(r).words) != name for r in beside) else []

    def is_listed(self, name: str | None) -> bool:
        return bool(name and self._players.is_listed(name))

    def is_stranger(self, name: str | None) -> bool:
        return bool(name and self._players.has_roster and not self.is_listed(name))

    def _objection(self, result: Result, place: Place) -> str | None:
        seat = result.seat
        if seat and self.is_unchecked(result) and self._is_foreign(seat, place.player):
            return say("It was printed for another event, or for a seating that was undone.")
        if place.player is None and seat:
            return say("Its QR code names nobody on the roster. Was the name changed?")
        if place.player is None:
            return say("Nothing says whose sheet it is.")
        if self.is_stranger(place.player):
            return not_listed(place.player, self._players.names)
        if place.round is None:
            return say("Nothing says which round it is from.")
        return self.outside_final(place)

    def is_unchecked(self, result: Result) -> bool:
        """Whether only its QR code says that it belongs to this event."""
        assigned = any(isinstance(each.act, Assign) for each in result.paper.decisions)
        return self._strict and bool(result.seat) and not assigned and not result.paper.filed

    def _is_foreign(self, seat: Seat, player: str | None) -> bool:
        if seat.event not in self._own_codes:
            return True
        if seat.round not in self._schedule.seatings:
            return bool(seat.event and self._schedule.seatings)
        if not player or not self.is_listed(player):
            return False  # that is the plainer objection
        return not self._schedule.has_offered(player, seat.round, seat.table)

    def outside_final(self, place: Place) -> str | None:
        seating = self._schedule.seatings.get(place.round or 0)
        if not seating or not seating.final or place.player in seating.table_of:
            return None
        values = {"n": seating.round, "final": self._schedule.name_of(seating.round)}
        return say(
            "Round {n} is {final}, and {name} has no seat in it.", **values, name=place.player
        )


def _alike(one: str, other: str) -> bool:
    return not {*name_key(one).split()}.isdisjoint(name_key(other).split())


def date_among(claims: Iterable[Claim]) -> str | None:
    return min(filter(None, (claim.date for claim in claims)), default=None)


def rounds_claimed(seat: Seat | None, claims: Sequence[Claim]) -> list[int]:
    """As they were put. A dated evening that names no round has just one."""
    sent = _distinct(claim.place.round for claim in reversed(claims) if not claim.path)
    own = [seat.round] if seat else sent[:1]
    found = _distinct([*(claim.place.round for claim in claims if claim.path), *own])
    return found or [1] * bool(date_among(claims))


def _distinct(values: Iterable[T | None]) -> list[T]:
    return list(dict.fromkeys(value for value in values if value is not None))


def _only(values: Sequence[T]) -> T | None:
    return values[0] if len(values) == 1 else None
