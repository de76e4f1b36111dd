"""Closes the log of decisions, and takes decisions back."""

from collections.abc import Sequence

from sheetscan.errors import UsageError
from sheetscan.tournament.decisions import SEATING_ACTIONS, Decision
from sheetscan.tournament.event import Event
from sheetscan.tournament.service.base import CLOSED, ConflictError, Tournament


class History:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def close(self, force: bool = False) -> None:
        with self._tournament.changing() as event:
            if event.provisional and not force:
                raise ConflictError(
                    f"The standings are provisional: {', '.join(event.provisional)}. "
                    "Settle that first, or close the event as it stands (--force)."
                )
            self._tournament.log("close")

    def reopen(self) -> list[Decision]:
        closings = [d.id for d in self._tournament.event().decisions if d.action == "close"]
        if not closings:
            raise UsageError("The event is not closed.")
        return self.undo(closings)

    def undo_latest(self, sheet: int | None = None) -> list[Decision]:
        """The latest decision about this sheet, or else this author's own latest."""
        author = self._tournament.author
        with self._tournament.store.transaction():
            decisions = self._tournament.event().decisions
            own = [d for d in decisions if (d.sheet == sheet if sheet else d.author == author)]
            if not own:
                others = " of yours. To undo somebody else's, see the log" * bool(
                    decisions and not sheet
                )
                raise UsageError(f"There is nothing to undo{others}.")
            return self.undo([own[-1].id])

    def undo(self, numbers: Sequence[int]) -> list[Decision]:
        """Takes back these decisions, and those that mean nothing without them. Returns all."""
        store = self._tournament.store
        with store.transaction():
            event = self._tournament.event()
            active = {decision.id: decision for decision in event.decisions}
            if stale := [number for number in numbers if number not in active]:
                raise ConflictError(f"There is no decision {stale[0]}, or it is undone already.")
            if event.closed and all(active[number].action != "close" for number in numbers):
                raise ConflictError(CLOSED)
            undone = {
                d.id: d for number in numbers for d in _with_dependents(active[number], event)
            }
            for number in undone:
                store.undo(number, self._tournament.author)
        return sorted(undone.values(), key=lambda decision: decision.id)


def _with_dependents(decision: Decision, event: Event) -> list[Decision]:
    about_it = [d for d in event.decisions if d.sheet and d.sheet == decision.sheet]
    if decision.action == "enter":
        return about_it
    if decision.action == "total" and len(about_it) == 2 and about_it[0].action == "enter":
        # Without its total, a sheet that was entered for it alone would count as 0.
        return [decision] if event.entry(decision.sheet or 0).sheet.marked else about_it
    if decision.action == "seat":
        number = decision.value["round"]
        seats = [d for d in event.decisions if d.action in SEATING_ACTIONS]
        own = [d for d in seats if d.value["round"] == number]
        if own[0] is decision and event.schedule.last_seated > number:
            raise UsageError(f"Undo the seating of round {event.schedule.last_seated} first.")
        return [d for d in own if d.id >= decision.id]
    return [decision]
