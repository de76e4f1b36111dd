"""Works out whose sheet each one is, and from which round and table. It never guesses.

The organiser's word wins. A path, a QR code and what the sender said must agree.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeVar

from sheetscan.rules.qr_label import Seat, parse_label
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.evenings import DatedSheet, number_rounds, round_key
from sheetscan.tournament.memo import Memo
from sheetscan.tournament.names import name_key, not_listed
from sheetscan.tournament.paths import Place, date_of, is_upload, place_of
from sheetscan.tournament.players import Players
from sheetscan.tournament.schedule import Schedule
from sheetscan.tournament.store import Contents

T = TypeVar("T")


@dataclass(frozen=True)
class _Claims:
    ordered: Place
    """By the organiser."""
    filed: list[Place]
    """By the paths of the photo's copies."""
    sent: Place
    seat: Seat | None
    """By the QR code."""
    date: str | None

    @property
    def rounds(self) -> list[int]:
        own = self.seat.round if self.seat else self.sent.round
        found = _distinct([*(place.round for place in self.filed), own])
        return found or [1] * bool(self.date)


class Owners:
    def __init__(
        self, contents: Contents, players: Players, schedule: Schedule, memo: Memo
    ) -> None:
        self._settings, self._players, self._schedule = contents.settings, players, schedule
        self._memo, self._roster_key = memo, hash(tuple(players.names))
        self._sheets_in = Counter(sheet.digest for sheet in contents.sheets)
        self._hand_ins = defaultdict(list)
        for hand_in in contents.hand_ins:
            self._hand_ins[hand_in.digest].append(hand_in)
        self._spellings = {name_key(p): p for s in schedule.seatings.values() for p in s.table_of}
        self.dated_rounds: dict[str, int] = {}

    def assign(self, entries: Sequence[Entry]) -> None:
        claims = [self._claims(entry) for entry in entries]
        self._number_evenings(entries, claims)
        for entry, claim in zip(entries, claims, strict=True):
            self._settle(entry, claim)
        last = self._last_round({entry.place.round for entry in entries if not entry.blank})
        for entry in entries:
            if last and not entry.unowned and (entry.place.round or 0) > last:
                entry.unowned = (
                    f"It is filed under round {entry.place.round}, but the last is {last}."
                )

    def place_of(self, path: str) -> Place:
        """Of a file that gave no sheet."""
        place, date = self._path(path)
        number = self.dated_rounds.get(round_key(date or "", place.round or 1), place.round)
        names = self._candidates(place.player, number) if place.player else []
        return Place(number, place.table, names[0] if len(names) == 1 else place.player)

    def _path(self, path: str) -> tuple[Place, str | None]:
        return self._memo.get(
            (path, self._roster_key), lambda: (place_of(path, self._players.by_key), date_of(path))
        )

    def _claims(self, entry: Entry) -> _Claims:
        paths = {path: self._path(path) for path in entry.files}
        filed = [place for path, (place, _) in paths.items() if not is_upload(path)]
        sent = [place for path, (place, _) in paths.items() if is_upload(path)]
        alone = self._sheets_in[entry.digest] == 1
        for hand_in in self._hand_ins.get(entry.digest or "", ()):
            if hand_in.sheet in (None, entry.id):
                its_own = alone or hand_in.sheet
                sent.append(hand_in.place if its_own else replace(hand_in.place, player=None))
        orders = [d.value for d in entry.decisions if d.action in ("assign", "enter")]
        label = parse_label(entry.sheet.label)
        return _Claims(
            _latest(Place(order["round"], order["table"], order["player"]) for order in orders),
            filed if alone else [replace(place, player=None) for place in filed],
            _latest(sent),
            label.seat if label else None,
            min(filter(None, (date for _, date in paths.values())), default=None),
        )

    def _number_evenings(self, entries: Sequence[Entry], claims: Sequence[_Claims]) -> None:
        dated, taken = [], set(self._schedule.seatings)
        for entry, claim in zip(entries, claims, strict=True):
            rounds = [] if entry.blank else claim.rounds
            taken.update(filter(None, [*rounds, claim.ordered.round]))
            code = claim.seat.player if claim.seat else None
            seated = claim.seat and claim.seat.round in self._schedule.seatings
            if claim.date and len(rounds) == 1 and not seated:
                dated.append(DatedSheet(claim.date, rounds[0], code, set(entry.read_as)))
        self.dated_rounds = number_rounds(dated, self._settings.dated_rounds, taken)

    def _settle(self, entry: Entry, claim: _Claims) -> None:
        ordered, seat = claim.ordered, claim.seat
        rounds = [self.dated_rounds.get(round_key(claim.date or "", n), n) for n in claim.rounds]
        rounds = [ordered.round] if ordered.round else rounds
        names = self._names(claim, _only(rounds))
        seated = self._schedule.table_of(_only(names), _only(rounds))
        # The seating knows of swaps, which a printed sheet and a form do not.
        own_table = None if seated else seat.table if seat else claim.sent.table
        tables = _distinct([*(place.table for place in claim.filed), own_table])
        tables = [ordered.table] if ordered.table else tables or _distinct([seated])
        entry.place, entry.date = Place(_only(rounds), _only(tables), _only(names)), claim.date
        options: dict[str, Sequence[object]] = {"player": names, "round": rounds, "table": tables}
        unclear = (
            f"Its {part} is unclear: {' or '.join(map(str, found))}."
            for part, found in options.items()
            if len(found) > 1
        )
        entry.unowned = next(unclear, None) or self._objection(entry.place, seat)
        if self._is_stranger(entry.place.player):
            entry.place = replace(entry.place, player=None)

    def _names(self, claim: _Claims, number: int | None) -> list[str]:
        if claim.ordered.player:
            return [self._spelled(claim.ordered.player)]
        printed = claim.seat and self._players.printed_as(claim.seat.player)
        said = _distinct(place.player for place in (*claim.filed, claim.sent))
        options = [self._candidates(name, number) for name in said]
        if printed:  # beside a QR code, a name matters only if it is another player's
            others = (name for names in options if printed not in names for name in names)
            return _distinct([*filter(self._players.is_listed, others), self._spelled(printed)])
        return _distinct(name for names in options for name in names)

    def _candidates(self, name: str, number: int | None) -> list[str]:
        """A namesake who had no seat in that round, such as a late arrival, is no candidate."""
        found = self._players.matching(name)
        seated = [player for player in found if self._schedule.table_of(player, number)]
        return seated or found or [self._spelled(name)]

    def _spelled(self, name: str) -> str:
        today = self._players.spelled(name)
        return self._spellings.setdefault(name_key(today), today)

    def _is_stranger(self, name: str | None) -> bool:
        return bool(name and self._players.has_roster and not self._players.is_listed(name))

    def _objection(self, place: Place, seat: Seat | None) -> str | None:
        if place.player is None:
            unknown_code = "Its QR code names nobody on the roster. Was the name changed?"
            return unknown_code if seat else "Nothing says whose sheet it is."
        if self._is_stranger(place.player):
            return not_listed(place.player, self._players.names)
        if place.round is None:
            return "Nothing says which round it is from."
        seating = self._schedule.seatings.get(place.round)
        if seating and seating.final and place.player not in seating.table_of:
            return f"Round {place.round} is the final, and {place.player} has no seat in it."
        return None

    def _last_round(self, claimed: set[int | None]) -> int:
        """0 if nothing limits the rounds."""
        last = max(self._schedule.last_seated, self._settings.rounds or 0)
        while last and not self._settings.rounds and last + 1 in claimed:
            last += 1
        return last


def _latest(places: Iterable[Place]) -> Place:
    return reduce(lambda earlier, later: later.over(earlier), places, Place())


def _distinct(values: Iterable[T | None]) -> list[T]:
    return list(dict.fromkeys(value for value in values if value is not None))


def _only(values: Sequence[T]) -> T | None:
    return values[0] if len(values) == 1 else None
