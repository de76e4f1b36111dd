"""Several tournaments at once: a season, or a club's statistics."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger.database import FILE_NAME
from sheetscan.tournament.ranking.season import Evening, Measure, Season
from sheetscan.tournament.ranking.statistics import statistics
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.photos import Progress


def events_in(folders: Sequence[Path], progress: Progress | None = None) -> list[Event]:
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
    return events


def season_of(events: Sequence[Event], by: Measure = "totals", best: int | None = None) -> Season:
    def evening(event: Event) -> Evening:
        finals = {final.round for final in event.schedule.finals}
        return Evening(event.title, [s.without(finals) for s in event.standings], event.provisional)

    return Season(list(map(evening, events)), by, best)


def statistics_of(events: Sequence[Event]) -> list[dict[str, Any]]:
    standings = (standing for event in events for standing in event.standings)
    return statistics(standings, (result for event in events for result in event.results))
