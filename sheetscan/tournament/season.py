"""Adds up the results of several events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.tournament.database import FILE_NAME
from sheetscan.tournament.event import FORMAT, Event
from sheetscan.tournament.exports.tables import Table
from sheetscan.tournament.names import name_key
from sheetscan.tournament.players import respellings
from sheetscan.tournament.service import Service
from sheetscan.tournament.standings import ranked
from sheetscan.tournament.sync import Progress


@dataclass
class SeasonStanding:
    player: str
    rank: int = 0
    total: int = 0
    results: dict[int, int] = field(default_factory=dict)
    """The player's total in each event that they played, by its position in the season."""
    dropped: list[int] = field(default_factory=list)
    """The events that are not among the player's best."""


class Season:
    def __init__(self, events: Sequence[Event], best: int | None = None) -> None:
        self.events = events
        rows: dict[str, SeasonStanding] = {}
        for position, event in enumerate(events):
            for standing in (each for each in event.standings if each.scores):
                row = rows.setdefault(name_key(standing.player), SeasonStanding(standing.player))
                row.results[position] = standing.total
        for row in rows.values():
            order = sorted(row.results, key=row.results.__getitem__, reverse=True)
            row.total = sum(row.results[position] for position in order[:best])
            row.dropped = order[best or len(order) :]
        self.standings = ranked(rows.values(), lambda row: row.total)

    @property
    def provisional(self) -> bool:
        return any(event.provisional for event in self.events)

    @property
    def notes(self) -> list[str]:
        """What makes the sum less sure than it looks."""
        open_events = (event for event in self.events if event.provisional)
        notes = [f"{e.title} is provisional: {', '.join(e.provisional)}." for e in open_events]
        unplayed = (e for e in self.events if not any(each.scores for each in e.standings))
        notes += [f"{event.title} has no results." for event in unplayed]
        for position, event in enumerate(self.events):
            here = [row.player for row in self.standings if position == min(row.results)]
            earlier = [
                r.player
                for r in self.standings
                if min(r.results) < position and position not in r.results
            ]
            notes += [
                f"{old} and {new} count as two players. "
                f"If they are one, rename {new} in {event.title}."
                for old, new in respellings(earlier, here)
            ]
        return notes

    def table(self) -> Table:
        """The first row is the header. A result that does not count stands in brackets."""

        def cell(row: SeasonStanding, position: int) -> str | int | None:
            result = row.results.get(position)
            return f"({result})" if position in row.dropped else result

        table: Table = [["Rank", "Player", "Total", *(event.title for event in self.events)]]
        for row in self.standings:
            results = (cell(row, position) for position in range(len(self.events)))
            table.append([row.rank, row.player, row.total, *results])
        return table

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "standings": [
                {"rank": r.rank, "player": r.player, "total": r.total, "events": len(r.results)}
                for r in self.standings
            ],
            "provisional": self.provisional,
        }


def add_up(
    folders: Sequence[Path], best: int | None = None, progress: Progress | None = None
) -> Season:
    """Each folder's new photos are read first."""
    places = [folder.resolve() for folder in folders]
    for folder, place in zip(folders, places, strict=True):
        if places.count(place) > 1 or any(place in other.parents for other in places):
            raise UsageError(f"{folder} would count twice. Name each tournament's folder once.")
        inner = sorted(str(file.parent) for file in folder.glob(f"*/{FILE_NAME}"))
        if inner and not (folder / FILE_NAME).exists():  # their decisions would be left out
            raise UsageError(f"{folder} holds tournaments. Name each: {', '.join(inner)}.")
    events = []
    for folder in folders:
        with Service(folder) as service:
            service.setup.follow_roster()
            service.photos.read_folder(progress=progress)
            events.append(service.event())
    return Season(events, best)
