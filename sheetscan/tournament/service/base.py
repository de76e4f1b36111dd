"""What every part of the service needs: the current event, checked input, and the log."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.report.words import printable
from sheetscan.tournament.decisions import Decision
from sheetscan.tournament.event import Event
from sheetscan.tournament.names import checked_name, name_key, not_listed
from sheetscan.tournament.paths import Place
from sheetscan.tournament.settings import MOST_ROUNDS, MOST_TABLES
from sheetscan.tournament.store import Store

CLOSED = "The event is closed as final. Reopen it to change anything."

_USUAL_ROUNDS = 10
"""How far a typed round may go in an event that has neither a plan nor a seating."""


class ConflictError(UsageError):
    """The request made sense for a state that has passed."""

    code = "conflict"


class EventCache:
    """The latest event, for as long as its store stays unchanged. Threads may share one."""

    def __init__(self) -> None:
        self._event: Event | None = None
        self._lock = threading.Lock()

    def current(self, store: Store, name: str) -> Event:
        event = self._event
        if event and event.revision == store.revision():
            return event
        with self._lock:  # screens that ask at once share one build
            if not self._event or self._event.revision != store.revision():
                self._event = Event(store.contents(), name, self._event)
            return self._event


class Tournament:
    def __init__(self, folder: Path, author: str, cache: EventCache | None) -> None:
        self.folder, self.author, self.store = folder, author, Store(folder)
        self.made: list[Decision] = []
        """The decisions that were logged through this object."""
        self._cache = cache or EventCache()

    def event(self) -> Event:
        return self._cache.current(self.store, printable(self.folder.resolve().name))

    @contextmanager
    def changing(self) -> Iterator[Event]:
        """The event as it is, with nobody else writing until the block ends."""
        self.event()  # the slow first build must not keep others waiting
        with self.store.transaction():
            event = self.event()
            if event.closed:
                raise ConflictError(CLOSED)
            yield event
            self.store.change_settings(dated_rounds=event.dated_rounds)

    def log(self, action: str, sheet: int | None = None, /, **value: Any) -> Decision:
        self.made.append(self.store.add_decision(self.author, sheet, action, value))
        return self.made[-1]


def known_player(event: Event, name: str) -> str:
    """One of the event's players, in their own spelling."""
    name = event.roster.spelled(checked_name(name))
    found = event.roster.matching(name) or [
        p for p in event.players if name_key(p) == name_key(name)
    ]
    if len(found) > 1:
        raise UsageError(f"{name} could be {' or '.join(found)}. Give the full name.")
    if not found:
        raise UsageError(not_listed(name, event.players))
    return found[0]


def known_round(event: Event, number: int, may_begin: bool = False) -> int:
    """Refuses a round that the event has not. An organiser `may_begin` one without seating it."""
    last, planned = max(event.rounds, default=0), event.settings.rounds
    if planned:
        most, why = max(planned, event.schedule.last_seated), "the event has {}"
    elif event.schedule.seatings:
        most, why = last + may_begin, f"the last one so far is round {last}"
    else:
        most = MOST_ROUNDS if may_begin else max(last + 1, _USUAL_ROUNDS)
        why = f"the last one so far is round {last}" if last else "none has been played yet"
    if not 1 <= number <= most:
        raise UsageError(f"There is no round {number}: {why.format(most)}.")
    return number


def known_place(event: Event, place: Place, may_begin: bool = False) -> Place:
    if place.round is not None:
        known_round(event, place.round, may_begin)
    seating = event.schedule.seatings.get(place.round or 0)
    most = len(seating.tables) if seating else MOST_TABLES
    if place.table is not None and not 1 <= place.table <= most:
        has = f": round {place.round} has {most}" if seating else ""
        raise UsageError(f"There is no table {place.table}{has}.")
    if place.player is None:
        return place
    listed = event.roster.has_roster
    name = known_player(event, place.player) if listed else checked_name(place.player)
    return replace(place, player=name)


def known_places(
    event: Event, places: Mapping[int, Place], may_begin: bool = False
) -> dict[int, Place]:
    """For several sheets at once, by their numbers."""
    if not places or Place() in places.values():
        raise UsageError("Name a player, a round or a table.")
    known = {sheet: known_place(event, place, may_begin) for sheet, place in places.items()}
    seats = [(place.player, place.round) for place in known.values() if place.player]
    if twice := next((seat for seat in seats if seats.count(seat) > 1), None):
        raise UsageError(f"{twice[0]} is named for two of the sheets.")
    return known
