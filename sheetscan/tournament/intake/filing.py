"""Gives each result its place, and drafts the entries that file new papers."""

from collections.abc import Sequence, Set
from dataclasses import replace

from sheetscan.tournament.intake.claims import Claim, Claims
from sheetscan.tournament.intake.evenings import DatedSheet, in_order_of_dates, number_rounds
from sheetscan.tournament.intake.moves import Moves
from sheetscan.tournament.intake.owners import Owner, Owners, date_among, rounds_claimed
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.people.players import Players
from sheetscan.tournament.rounds.schedule import Schedule


class Filing:
    def __init__(
        self, state: State, players: Players, schedule: Schedule, claims: Claims, strict: bool
    ) -> None:
        self._state, self._players, self._schedule = state, players, schedule
        self._claims, self._strict = claims, strict
        self._owners = Owners(state, players, schedule, claims, strict)
        self._moves = Moves(state, schedule, claims, self._owners)
        self.drafts: list[Draft] = []

    def place(
        self, results: Sequence[Result], adjusted: Set[tuple[str | None, int | None]]
    ) -> None:
        """`adjusted` has the player and round of each of the referee's adjustments."""
        self._owners.adopt(results)
        filed, loose = list[Result](), list[Result]()
        for result in results:
            (filed if self._place_as_filed(result) else loose).append(result)
        news = [result for result in filed if self._claims.has_news(result.paper)]
        claims = {result: self._claims.about(result.paper) for result in (*loose, *news)}
        evenings = self._number_evenings(filed, claims)
        owners = {result: self._owners.of(result, claims[result]) for result in loose}
        rounds = {result.place.round for result in filed if not result.blank}
        printed_rounds = {o.place.round for r, o in owners.items() if not (r.blank or o.objection)}
        last, last_printed = self._last_rounds(rounds, printed_rounds)
        for result, owner in owners.items():
            limit = last_printed if self._owners.is_unchecked(result) else last
            self._file(result, _within(owner, limit))
        for result in news:
            ruled = result.paper.decisions or (result.place.player, result.place.round) in adjusted
            self.drafts += self._moves.hear(result, claims[result], bool(ruled), last)
        self.drafts = evenings or self.drafts  # the rounds' numbers come first

    def _place_as_filed(self, result: Result) -> bool:
        paper, players = result.paper, self._players
        if not (paper.filing and paper.filed):
            return False
        player = self._claims.spelled(paper.place.player or "")
        if self._owners.is_stranger(player) and not players.has_left(player):
            return False  # it was filed before there was a roster
        result.place = self._at_table(
            replace(paper.place, player=player), paper.filing.unless_seated
        )
        result.date, result.unowned = paper.filing.date, self._owners.outside_final(result.place)
        return True

    def _at_table(self, place: Place, unless_seated: int | None) -> Place:
        seated = self._schedule.table_of(place.player, place.round)
        return replace(place, table=place.table or seated or unless_seated)

    def _number_evenings(
        self, filed: Sequence[Result], claims: dict[Result, list[Claim]]
    ) -> list[Draft]:
        if not any(map(date_among, claims.values())):
            return []
        known, seatings = self._state.dated_rounds, self._schedule.seatings
        dated, taken = [], {*seatings, *(result.place.round or 0 for result in filed)}
        everything = {r: self._claims.about(r.paper) for r in filed if r.date} | claims
        for result, own in everything.items():
            seat, date = result.seat, date_among(own)
            rounds = [] if result.blank else rounds_claimed(seat, own)
            taken.update(filter(None, [*rounds, result.paper.ordered.round]))
            if date and len(rounds) == 1 and not (seat and seat.round in seatings):
                dated.append(
                    DatedSheet(date, rounds[0], seat.player if seat else None, {*result.read_as})
                )
        if (numbers := number_rounds(dated, known, taken)) == known:
            return []
        moved = in_order_of_dates(numbers) if self._strict else {}
        moved = moved if seatings.keys().isdisjoint(moved) else {}  # sheets are printed for those
        numbers = {key: moved.get(number, number) for key, number in numbers.items()}
        return [Draft(acts.Evenings(numbers, tuple(moved.items())))]

    def _last_rounds(self, filed: Set[int | None], new: Set[int | None]) -> tuple[int, int]:
        """For any sheet, where 0 is no limit. And for a printed one, which must leave no gap."""
        seated, planned = self._schedule.last_seated, self._state.settings.rounds
        begun = filed or (set() if seated else {min(filter(None, new), default=0)})
        reached = max([seated, *filter(None, begun)])
        while reached + 1 in new:
            reached += 1
        last = max(seated, planned) if planned else reached * bool(seated)
        return last, min(reached, last or reached)

    def _file(self, result: Result, owner: Owner) -> None:
        result.place, result.date = self._at_table(owner.place, owner.unless_seated), owner.date
        result.unowned = owner.objection or say("It has not been filed yet.")
        if not owner.objection:
            kind = acts.Refile if result.paper.filed else acts.File
            self.drafts.append(Draft(_filing(kind, result, owner), result.id))


def _within(owner: Owner, last: int) -> Owner:
    if owner.objection or not last or (owner.place.round or 0) <= last:
        return owner
    why = say("It is from round {n}, but the last is {last}.", n=owner.place.round, last=last)
    return replace(owner, objection=why)


def _filing(kind: type[acts.File], result: Result, owner: Owner) -> acts.File:
    """It leaves out what the referee has said, so that undoing that takes it back."""
    ordered, before = vars(result.paper.ordered), result.paper.filing
    parts = {
        part: getattr(before, part, None) if ordered[part] else value
        for part, value in vars(owner.place).items()
    }
    return kind(**parts, unless_seated=owner.unless_seated, date=owner.date)
