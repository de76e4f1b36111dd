"""What every part of the service needs: the current event, the log, and checked input."""

import threading
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.report.words import printable
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger.acts import Act, Place
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.ledger.settings import MOST_ROUNDS, MOST_TABLES
from sheetscan.tournament.ledger.text import either, say
from sheetscan.tournament.people.names import checked_name, name_key, not_listed, tidy

CLOSED = say("The event is closed as final. Reopen it to change anything.")

_LONGEST_REASON = 300
_USUAL_ROUNDS = 10
"""How far a typed round may go in an event that has neither a plan nor a seating."""


class ConflictError(UsageError):
    """The request made sense for a state that has passed."""

    code = "conflict"


class EventCache:
    """The latest events. Threads may share it; one in a transaction is ahead of the others."""

    def __init__(self) -> None:
        self._events, self._lock = deque[Event](maxlen=3), threading.Lock()

    @staticmethod
    @lru_cache(maxsize=1)
    def of(folder: Path) -> "EventCache":
        """The one that a server's requests and its watch share."""
        return EventCache()

    def current(self, log: Log, name: str) -> Event:
        if event := self._at(log.revision()):
            return event
        with self._lock:  # screens that ask at once share one build
            if not (event := self._at(log.revision())):
                event = Event(log, name, self._events[-1] if self._events else None)
                self._events.append(event)
            return event

    def _at(self, revision: str) -> Event | None:
        return next((event for event in list(self._events) if event.revision == revision), None)


class Tournament:
    def __init__(self, log: Log, author: str, reason: str | None, cache: EventCache | None) -> None:
        self.folder = log.folder
        self.log, self.author, self._reason = log, author, reason and checked_reason(reason)
        self.made: list[int] = []
        """The decisions that were logged through this object."""
        self._cache = cache or EventCache()
        log.prepare(self._file_as_before)

    def event(self) -> Event:
        event = self._cache.current(self.log, printable(self.folder.resolve().name))
        self.log.known = event.entries
        return event

    @contextmanager
    def changing(self, even_if_closed: bool = False) -> Iterator[Event]:
        """The event as it is, with nobody else writing until the block ends."""
        self.conclude()  # the slow first build must not keep others waiting
        with self.log.transaction():
            event = self.event()
            if event.closed and not even_if_closed:
                raise ConflictError(CLOSED)
            yield event
            self.conclude()

    def decide(self, act: Act, sheet: int | None = None) -> None:
        self.made.append(self.log.append(Draft(act, sheet, self._reason), self.author))

    def conclude(self) -> None:
        """Logs what follows from the log: which sheets are one paper, their marks and places."""
        while not (event := self.event()).closed and (event.drafts or event.state.lags):
            with self.log.transaction():
                if self.event() is not event:  # another process was quicker
                    continue
                if event.state.lags:
                    # It loads NumPy, which a run without new photos does without.
                    from sheetscan.tournament.intake.matching import bring_up_to_date

                    bring_up_to_date(self.log)
                    event = self.event()
                for draft in event.drafts:
                    self.log.append(draft)

    def _file_as_before(self) -> None:
        """Formats 1 and 2 worked the places out at each run. An upgrade logs what they gave."""
        while drafts := Event(self.log, "", strict=False).drafts:
            for draft in drafts:
                self.log.append(draft)


def checked_reason(reason: str) -> str:
    if not 0 < len(reason := tidy(reason)) <= _LONGEST_REASON:
        raise UsageError(say("Give a reason, of up to {n} characters.", n=_LONGEST_REASON))
    return reason


def known_player(event: Event, name: str) -> str:
    """One of the event's players, in their own spelling."""
    name = event.roster.spelled(checked_name(name))
    found = event.roster.matching(name) or [
        p for p in event.players if name_key(p) == name_key(name)
    ]
    if len(found) > 1:
        names = {"name": name, "these": either(found)}
        raise UsageError(say("{name} could be {these}. Give the full name.", **names))
    if not found:
        raise UsageError(not_listed(name, event.players))
    return found[0]


def known_round(event: Event, number: int, may_begin: bool = False) -> int:
    """Refuses a round that the event has not. An organiser `may_begin` one without seating it."""
    last, planned = max(event.rounds, default=0), event.settings.rounds
    why = (
        say("the last one so far is round {n}", n=last) if last else say("none has been played yet")
    )
    if planned:
        most = max(planned, event.schedule.last_seated)
        why = say("the event has {n}", n=most)
    elif event.schedule.seatings:
        most = last + may_begin
    else:
        most = MOST_ROUNDS if may_begin else max(last + 1, _USUAL_ROUNDS)
    if not 1 <= number <= most:
        raise UsageError(say("There is no round {n}: {why}.", n=number, why=why))
    return number


def known_place(event: Event, place: Place, may_begin: bool = False) -> Place:
    if place.round is not None:
        known_round(event, place.round, may_begin)
    seating = event.schedule.seatings.get(place.round or 0)
    most = len(seating.tables) if seating else MOST_TABLES
    if place.table is not None and not 1 <= place.table <= most:
        raise UsageError(
            say("There is no table {n}: the last is {most}.", n=place.table, most=most)
        )
    if place.player is None:
        return place
    listed = event.roster.has_roster
    name = known_player(event, place.player) if listed else checked_name(place.player)
    return replace(place, player=name)


def known_places(
    event: Event, places: Mapping[int, Place], may_begin: bool = False
) -> dict[int, Place]:
    """For several sheets at once, by their numbers. Each goes to its own player's table."""
    if not places or Place() in places.values():
        raise UsageError(say("Name a player, a round or a table."))
    known = {}
    for sheet, said in places.items():
        place = known[event.result(sheet).id] = known_place(event, said, may_begin)
        number = place.round or event.result(sheet).place.round
        seated = event.schedule.table_of(place.player, number)
        if seated and place.table and len(places) > 1:
            known[event.result(sheet).id] = replace(place, table=seated)
    seats = Counter((place.player, place.round) for place in known.values() if place.player)
    if twice := next((name for (name, _), count in seats.items() if count > 1), None):
        raise UsageError(say("{name} is named for two of the sheets.", name=twice))
    return known
