"""Seats the rounds, and prints them."""

from collections import Counter
from dataclasses import dataclass

from sheetscan.errors import UsageError
from sheetscan.rules.variants import find_variant
from sheetscan.tournament import seating as plans
from sheetscan.tournament.entries import by_table
from sheetscan.tournament.event import Event
from sheetscan.tournament.schedule import Seating
from sheetscan.tournament.service.base import ConflictError, Tournament, known_player

_MOST_AT_A_TABLE = 8
_ROUNDS_TO_EXPECT = 5
"""How far to plan ahead where the organiser has not said how many rounds there are."""


@dataclass(frozen=True)
class Proposal:
    seating: Seating
    notes: list[str]
    """What the organiser should know before handing out the sheets."""


class Rounds:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def propose(
        self, by: str = "mix", top: int | None = None, table_size: int | None = None
    ) -> Proposal:
        """The next round, of those who are present. Nothing is kept before `seat`."""
        with self._tournament.changing() as event:
            _check_ready(event, final=top is not None)
        number, size = event.next_round, table_size or event.settings.table_size
        players = event.present(number)
        has_results = any(entry.counts for entry in event.entries)
        if top is not None and not has_results:
            raise UsageError("There are no results yet to seat a final by.")
        if top is None and (by == "mix" or not has_results):
            met_at = _past_tables(event, players)
            left = (event.settings.rounds or _ROUNDS_TO_EXPECT) - len(event.rounds)
            tables = plans.mixed(len(players), size, met_at, left)
            again = plans.repeats([met_at, tables]) - plans.repeats([met_at])
            notes = [f"Pairs of players who meet again: {again}."] * bool(met_at)
            notes += ["There are no results yet to seat by, so it is mixed."] * (by != "mix")
        else:
            here = set(players)
            order = [standing for standing in event.standings if standing.player in here]
            players = [standing.player for standing in order]
            notes = _ranking_notes(event, [standing.rank for standing in order], players, top)
            tables = [list(range(top))] if top else plans.in_order(len(players), size)
        last = event.schedule.last_seated
        if last and not any(entry.place.round == last for entry in event.listed):
            notes.append(f"Round {last} has no sheets yet. If this round came too soon, undo it.")
        named = [[players[n] for n in table] for table in tables]
        return Proposal(Seating(number, named, top is not None), notes)

    def propose_from(self, data: bytes, name: str, number: int | None = None) -> Proposal:
        """From a file: for the next round, or in place of this round's seating."""
        from sheetscan.tournament.seating_file import read_seating

        event = self._tournament.event()
        number = number or event.next_round
        before = event.schedule.seatings.get(number)
        if number not in event.rounds:
            if number != event.next_round:
                raise UsageError(f"The next round to seat is {event.next_round}, not {number}.")
            _check_ready(event, final=False, planned=False)
        tables, notes = read_seating(data, name, lambda player: known_player(event, player))
        seating = Seating(number, tables, bool(before and before.final))
        _check_tables(seating)
        if left_out := [p for p in event.present(number) if p not in seating.table_of]:
            notes += [f"Without a seat: {', '.join(left_out)}."] * (not seating.final)
        return Proposal(seating, notes)

    def seat(
        self, seating: Seating, replacing: bool = False, table_size: int | None = None
    ) -> None:
        """A `table_size` is kept for later rounds."""
        with self._tournament.changing() as event:
            if seating.round != event.next_round and not replacing:
                raise ConflictError(f"Round {seating.round} has been seated meanwhile.")
            self._tournament.log(
                "seat", round=seating.round, tables=seating.tables, final=seating.final
            )
            if table_size:
                self._tournament.store.change_settings(table_size=table_size)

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
            self._tournament.log("swap", round=seating.round, player=one, other=other)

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
            self._tournament.log("move", round=seating.round, player=player, table=table)

    def pdf(self, seating: Seating, paper: str = "a4", per_page: int = 4, spare: int = 0) -> bytes:
        """The list of seats, then each player's sheet, then `spare` ones without a name."""
        from sheetscan.printing.pages import make_pdf, plain_blanks
        from sheetscan.tournament.printout import round_blanks, seating_list

        event = self._tournament.event()
        variant = find_variant(event.settings.variant_of(seating.round) or "classic")
        blanks = [*round_blanks(seating, variant), *plain_blanks(variant, spare)]
        return make_pdf(blanks, paper, per_page, [seating_list(seating)], event.players)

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


def _past_tables(event: Event, players: list[str]) -> plans.Tables:
    """As seated, or as the sheets say in rounds that were not."""
    seatings = event.schedule.seatings
    tables = []
    for number, seating in seatings.items():
        present = set(event.present(number))
        tables += [[player for player in table if player in present] for table in seating.tables]
    tables += [
        [entry.place.player or "" for entry in entries]
        for (number, table), entries in by_table(event.entries).items()
        if table is not None and number not in seatings
    ]
    index = {player: n for n, player in enumerate(players)}
    return [[index[player] for player in table if player in index] for table in tables]


def _ranking_notes(
    event: Event, ranks: list[int], players: list[str], top: int | None
) -> list[str]:
    if top is not None and not 2 <= top <= min(len(players), _MOST_AT_A_TABLE):
        raise UsageError(f"A final table seats 2 to {min(len(players), _MOST_AT_A_TABLE)} players.")
    notes = []
    if event.provisional:
        notes.append(f"Seated by provisional standings: {', '.join(event.provisional)}.")
    if top and ranks[top - 1] in ranks[top:]:
        tied = [p for p, rank in zip(players, ranks, strict=True) if rank == ranks[top - 1]]
        notes.append(
            f"{' and '.join(tied)} are tied for the last seat, which went by the alphabet. "
            "Swap them if your rules decide otherwise."
        )
    return notes
