"""Closes the event, and takes decisions back."""

from collections.abc import Sequence
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.entries import SHEETSCAN, Draft, Entry
from sheetscan.tournament.ledger.text import joined, say
from sheetscan.tournament.service.base import CLOSED, ConflictError, Tournament


class History:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def close(self, force: bool = False) -> None:
        with self._tournament.changing() as event:
            if event.provisional and not force:
                raise ConflictError(
                    f"The standings are provisional: {joined(event.provisional)}. "
                    "Settle that first, or close the event as it stands (--force)."
                )
            self._tournament.decide(acts.Close())

    def reopen(self) -> list[Entry[Any]]:
        decisions = self._tournament.event().state.decisions
        if not (closings := [each.id for each in decisions if isinstance(each.act, acts.Close)]):
            raise UsageError("The event is not closed.")
        return self.undo(closings)

    def undo_latest(self, sheet: int | None = None) -> list[Entry[Any]]:
        """The latest step about this sheet, or else this author's own latest but for options."""
        with self._tournament.changing(even_if_closed=True) as event:
            decisions = _in_force(event)
            if sheet:
                paper = event.state.paper(sheet)
                own = [d for d in decisions if d.sheet in (paper.readings if paper else ())]
            else:
                own = [d for d in decisions if d.author == self._tournament.author]
                own = [d for d in own if not isinstance(d.act, acts.Options | acts.Roster)]
            if not own:
                others = " of yours. To undo somebody else's, see the log"
                raise UsageError(
                    f"There is nothing to undo{others * bool(decisions and not sheet)}."
                )
            return self.undo([each.id for each in own if each.step == own[-1].step])

    def undo(self, numbers: Sequence[int]) -> list[Entry[Any]]:
        """Takes back these decisions, and those that mean nothing without them. Returns all."""
        with self._tournament.changing(even_if_closed=True) as event:
            active = {decision.id: decision for decision in _in_force(event)}
            if stale := [number for number in numbers if number not in active]:
                raise ConflictError(
                    say("There is no decision {n}, or it is undone already.", n=stale[0])
                )
            if event.closed and all(active[number].action != "close" for number in numbers):
                raise ConflictError(CLOSED)
            undone = {d.id: d for n in numbers for d in _with_dependents(active[n], event)}
            steps = {active[n].step for n in numbers if active[n].author != SHEETSCAN}
            # The filings that followed from them are made again, if they still hold.
            filings = (e.id for e in event.entries if e.step in steps and type(e.act) is acts.File)
            entries = tuple(sorted({*undone, *filings} - event.state.undone_by.keys()))
            self._tournament.log.append(Draft(acts.Undo(entries)), self._tournament.author)
        return sorted(undone.values(), key=lambda decision: decision.id)


def _in_force(event: Event) -> list[Entry[Any]]:
    return [decision for decision in event.decisions if not event.undone_by(decision)]


def _with_dependents(decision: Entry[Any], event: Event) -> list[Entry[Any]]:
    decisions = _in_force(event)
    step = [d for d in decisions if d.step == decision.step]
    about_it = [d for d in decisions if d.sheet and d.sheet == decision.sheet]
    match act := decision.act:
        case acts.Enter():
            return about_it
        case acts.Total() if [d.action for d in about_it] == ["enter", "total"]:
            # Without its total, a sheet that was entered for it alone would count as 0.
            return [decision] if event.result(decision.sheet or 0).sheet.marked else about_it
        case acts.Remove():
            return step
        case acts.Seat():
            seats = [d for d in decisions if isinstance(d.act, acts.Seat | acts.Swap | acts.Move)]
            own = [d for d in seats if d.act.round == act.round]
            later = {d.act.round for d in seats if d.act.round > act.round and d not in step}
            if own[0] is decision and later:
                raise UsageError(say("Undo the seating of round {n} first.", n=max(later)))
            return [d for d in seats if d.id >= decision.id and (d in own or d in step)]
    return [decision]
