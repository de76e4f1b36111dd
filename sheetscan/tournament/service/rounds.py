"""Seats the rounds, and prints them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetscan.errors import UsageError
from sheetscan.rules.variants import find_variant
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.results import by_table
from sheetscan.tournament.ledger.text import joined, say
from sheetscan.tournament.people.names import event_code
from sheetscan.tournament.rounds import seating as plans
from sheetscan.tournament.rounds.schedule import Seating
from sheetscan.tournament.service.base import ConflictError, Tournament, known_player

_MOST_AT_A_TABLE = 8
_ROUNDS_TO_EXPECT = 5
"""How far to plan ahead where the organiser has not said how many rounds there are."""


@dataclass(frozen=True)
class Plan:
    seatings: list[Seating]
    notes: list[str]
    """What the organiser should know before handing out the sheets."""


class TieError(UsageError):
    """More players are level than there are seats left in a final."""

    def __init__(self, tied: list[str], seats: int) -> None:
        super().__init__(
            f"{joined(tied[:-1])} and {tied[-1]} are tied, and {seats} of them can have a seat. "
            "Name who plays with --with PLAYER, or set a --tie-break for the tournament."
        )
        self.tied, self.seats = tied, seats


class Rounds:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def plan(self, by: str = "mix", table_size: int | None = None) -> Plan:
        """The next round, of those who are present. Nothing is kept before `seat`."""
        with self._tournament.changing() as event:
            _check_ready(event, final=False)
        size = table_size or event.settings.table_size
        by_standings = by != "mix" and any(result.counts for result in event.results)
        players = _by_rank(event) if by_standings else event.present(event.next_round)
        met_at, small = _past_tables(event, players)
        if by_standings:
            return _plan(event, players, plans.in_order(size, small), _if_provisional(event))
        left = (event.settings.rounds or _ROUNDS_TO_EXPECT) - len(event.rounds)
        tables = plans.mixed(size, met_at, small, left)
        again = plans.repeats([met_at, tables]) - plans.repeats([met_at])
        notes: list[str] = [say("Pairs of players who meet again: {n}.", n=again)] * bool(met_at)
        notes += [say("There are no results yet to seat by, so it is mixed.")] * (by != "mix")
        return _plan(event, players, tables, notes)

    def plan_final(
        self,
        top: int,
        semi: bool = False,
        chosen: Sequence[str] = (),
        table_size: int | None = None,
    ) -> Plan:
        """The best `top`. Of those who are tied for the last seats, the `chosen` play."""
        with self._tournament.changing() as event:
            _check_ready(event, final=True)
        if not any(result.counts for result in event.results):
            raise UsageError(say("There are no results yet to seat a final by."))
        players = _by_rank(event)
        least, most = (4, len(players)) if semi else (2, min(len(players), _MOST_AT_A_TABLE))
        if not least <= top <= most:
            raise UsageError(say("That takes {least} to {most} players.", least=least, most=most))
        players = _qualified(event, players, top, [known_player(event, name) for name in chosen])
        size = table_size or event.settings.table_size
        tables = plans.snaked(top, size) if semi else [list(range(top))]
        return _plan(event, players, tables, _if_provisional(event), final=True, semi_final=semi)

    def plan_from(self, data: bytes, name: str, number: int | None = None) -> Plan:
        """From a file: for the next round, or in place of this round's seating.

        A file with a Round column gives the rounds that it names and that are not seated yet.
        """
        from sheetscan.tournament.rounds.seating_file import read_seating

        event = self._tournament.event()
        rounds, notes = read_seating(data, name, lambda player: known_player(event, player))
        if None in rounds:
            rounds = {number or event.next_round: rounds[None]}
        wanted = [
            n for n in rounds if n and (n == number if number else n not in event.schedule.seatings)
        ]
        if not wanted:
            which = (
                f"round {number}"
                if number
                else "round that is not seated yet. Name one with --round"
            )
            raise UsageError(f"The seating {name} has no {which}.")
        if others := [n for n in rounds if n not in wanted]:
            notes.append(f"Passed over in {name}: round {joined(others)}.")
        seatings, following = list[Seating](), event.next_round
        for n in wanted:
            if n not in event.rounds:
                if n != following:
                    raise UsageError(f"The next round to seat is {following}, not {n}.")
                _check_ready(event, final=False, planned=False)
                following += 1
            before = event.schedule.seatings.get(n, Seating(n, []))
            seating = _with_starters(replace(before, tables=rounds[n]), event, seatings)
            _check_tables(seating)
            if left_out := [p for p in event.present(n) if p not in seating.table_of]:
                notes += [say("Without a seat: {names}.", names=joined(left_out))] * (
                    not seating.final
                )
            seatings.append(seating)
        return Plan(seatings, notes)

    def seat(self, plan: Plan, replacing: bool = False, table_size: int | None = None) -> None:
        """A `table_size` is kept for later rounds."""
        with self._tournament.changing() as event:
            for each in plan.seatings:
                if each.round in event.schedule.seatings and not replacing:
                    raise ConflictError(say("Round {n} has been seated meanwhile.", n=each.round))
                parts = each.round, each.tables, each.final, each.semi_final, each.starters
                self._tournament.decide(acts.Seat(*parts))
            if table_size not in (None, event.settings.table_size):
                self._tournament.decide(acts.Options({"table_size": table_size}))

    def seating(self, number: int | None = None) -> Seating:
        """Of this round, or of the latest."""
        schedule = self._tournament.event().schedule
        if seating := schedule.seatings.get(number or schedule.last_seated):
            return seating
        raise UsageError(f"Round {number} is not seated." if number else "No round is seated yet.")

    def swap(self, one: str, other: str, number: int | None = None) -> None:
        with self._tournament.changing() as event:
            seating, one, other = (
                self.seating(number),
                *(known_player(event, p) for p in (one, other)),
            )
            if seating.table_of.get(one) == seating.table_of.get(other):
                both = "sit at one table" if one in seating.table_of else "both have no seat"
                raise UsageError(f"{one} and {other} {both} in round {seating.round}.")
            self._tournament.decide(acts.Swap(seating.round, one, other))

    def move(self, player: str, table: int, number: int | None = None) -> None:
        """Also gives a seat to a player who has none. One past the last table opens a new one."""
        with self._tournament.changing() as event:
            seating, player = self.seating(number), known_player(event, player)
            if not 1 <= table <= len(seating.tables) + 1:
                raise UsageError(
                    f"There is no table {table}: round {seating.round} has {len(seating.tables)}."
                )
            if len(seating.moved(player, table).tables[table - 1]) > _MOST_AT_A_TABLE:
                raise UsageError(f"Table {table} is full.")
            self._tournament.decide(acts.Move(seating.round, player, table))

    def pdf(
        self,
        seating: Seating,
        paper: str = "a4",
        per_page: int = 4,
        spare: int = 0,
        language: str = "en",
    ) -> bytes:
        """The list of seats, then each player's sheet, then `spare` ones without a name."""
        from sheetscan.printing.pages import make_pdf, plain_blanks
        from sheetscan.tournament.rounds.printout import round_blanks, seating_list

        event = self._tournament.event()
        variant = find_variant(event.settings.variant_of(seating.round) or "classic")
        blanks = [
            *round_blanks(seating, variant, event_code(event.state)),
            *plain_blanks(variant, spare),
        ]
        return make_pdf(
            blanks, paper, per_page, [seating_list(seating, language)], event.players, language
        )

    def print_warnings(self) -> list[str]:
        """About names that this computer has no font for."""
        from sheetscan.printing.pages import font_warnings

        return font_warnings(self._tournament.event().players)


def _check_ready(event: Event, final: bool, planned: bool = True) -> None:
    if event.roster_error:
        raise UsageError(event.roster_error)
    if not event.players:
        raise UsageError("There are no players yet. Save their names as players.txt in the folder.")
    if event.schedule.finals and not final:
        raise UsageError("The final is seated already. Undo that to play another round.")
    most = event.settings.rounds
    if planned and most and event.next_round > most and not final:
        raise UsageError(f"All {most} rounds are seated. Seat a final, or plan more rounds.")


def _check_tables(seating: Seating) -> None:
    seats = Counter(player for table in seating.tables for player in table)
    if twice := [player for player, count in seats.items() if count > 1]:
        raise UsageError(f"{twice[0]} has more than one seat.")
    for number, table in enumerate(seating.tables if seats else [[]], 1):
        if not 2 <= len(table) <= _MOST_AT_A_TABLE and (table or not seats):
            raise UsageError(
                f"A table needs 2 to {_MOST_AT_A_TABLE} players; table {number} has {len(table)}."
            )


def _plan(
    event: Event,
    players: list[str],
    tables: plans.Tables,
    notes: list[str],
    final: bool = False,
    semi_final: bool = False,
) -> Plan:
    last = event.schedule.last_seated
    if last and not any(result.place.round == last for result in event.listed):
        notes.append(
            say("Round {n} has no sheets yet. If this round came too soon, undo it.", n=last)
        )
    named = [[players[n] for n in table] for table in tables]
    seating = Seating(event.next_round, named, final, semi_final)
    return Plan([_with_starters(seating, event, [])], notes)


def _with_starters(seating: Seating, event: Event, planned: list[Seating]) -> Seating:
    """At each table, whoever has started least often. In a final, whoever is ahead."""
    earlier = [s for s in (*event.schedule.seatings.values(), *planned) if s.round != seating.round]
    starts = Counter(s.starter(table) for s in earlier for table in s.tables if not seating.final)
    return replace(
        seating, starters=tuple(min(t, key=starts.__getitem__) for t in seating.tables if t)
    )


def _past_tables(event: Event, players: list[str]) -> tuple[plans.Tables, list[int]]:
    """As seated, or as the sheets say. And how often each player sat at a smaller table."""
    rounds, seatings = defaultdict(list), event.schedule.seatings
    for number, seating in seatings.items():
        present = set(event.present(number))
        rounds[number] = [[p for p in table if p in present] for table in seating.tables]
    for (number, table), results in by_table(event.results).items():
        if table is not None and number not in seatings:
            rounds[number].append([result.place.player or "" for result in results])
    small = Counter[str]()
    for tables in rounds.values():
        usual = max(map(len, tables), default=0)
        small.update(player for table in tables if len(table) < usual for player in table)
    index = {player: n for n, player in enumerate(players)}
    met_at = [[index[p] for p in table if p in index] for each in rounds.values() for table in each]
    return met_at, [small[player] for player in players]


def _by_rank(event: Event) -> list[str]:
    present = set(event.present(event.next_round))
    return [standing.player for standing in event.standings if standing.player in present]


def _qualified(event: Event, players: list[str], top: int, chosen: list[str]) -> list[str]:
    ranks = {standing.player: standing.rank for standing in event.standings}
    last = ranks[players[top - 1]]
    ahead, tied = [p for p in players if ranks[p] < last], [p for p in players if ranks[p] == last]
    if outsider := next((player for player in chosen if player not in (*ahead, *tied)), None):
        raise UsageError(f"{outsider} is not tied for a seat. Seat the final, and then swap.")
    seats = top - len(ahead)
    last_seats = tied if len(tied) == seats else [player for player in tied if player in chosen]
    if len(last_seats) != seats:
        raise TieError(tied, seats)
    return ahead + last_seats


def _if_provisional(event: Event) -> list[str]:
    why = joined(event.provisional)
    return [say("Seated by provisional standings: {why}.", why=why)] if why else []
