"""Finds the sheets that are one paper, and works out a paper's marks from all its readings."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from sheetscan.tournament.intake.claims import Claims
from sheetscan.tournament.intake.evenings import MISREAD_BOXES
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.ledger.memo import Memo
from sheetscan.tournament.ledger.papers import Paper, Reading
from sheetscan.tournament.ledger.rulings import record_of, ruled, sheet_of
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.people.players import Players
from sheetscan.tournament.rounds.schedule import Schedule
from sheetscan.vision.combine.fingerprint import decode
from sheetscan.vision.combine.matching import SAME, Trace, matches, may_join
from sheetscan.vision.combine.merging import best_view, merged


def bring_up_to_date(log: Log) -> None:
    """Merges each new sheet into the paper that it shows, and gives that its new marks."""
    state = log.state()
    new, players = sorted(state.uncompared), Players(state)
    claims = Claims(state, players, Schedule(state, players), Memo())
    readings = (reading for paper in state.papers.values() for reading in paper.readings.values())
    known = [reading for reading in readings if reading.sheet not in state.uncompared]
    traces = list(map(_trace, known))
    for paper in filter(None, map(state.papers.get, new)):
        reading = paper.readings[paper.id]
        found = sorted(matches(_trace(reading), traces), reverse=True)
        if draft := _conclusion(state, claims, paper, [(nats, known[n]) for nats, n in found]):
            log.append(draft)
            state = log.state()
        known.append(reading)
        traces.append(_trace(reading))
    if new:
        log.append(Draft(acts.Compared()))
    for draft in list(_reread(log, log.state())):
        log.append(draft)


@lru_cache(maxsize=4096)
def _trace(reading: Reading) -> Trace:
    try:
        record = json.loads(reading.record or "")
        return Trace(decode(record.get("fingerprint")), record.get("label"))
    except (ValueError, AttributeError):  # building its result will say that it is damaged
        return Trace(None, None)


def _can_be_one(new: Paper, known: Paper) -> bool:
    own, others = ({(r.act.digest, r.act.page) for r in p.readings.values()} for p in (new, known))
    readings = *new.readings.values(), *known.readings.values()
    return own.isdisjoint(others) and may_join(list(map(_trace, readings)))


def _conclusion(
    state: State, claims: Claims, new: Paper, found: list[tuple[float, Reading]]
) -> Draft | None:
    """A paper that is said to be two players' is a question: a merge would lose one's sheet."""
    doubt, owners = None, claims.players_of(new)
    for nats, reading in found:
        if (known := state.paper(reading.sheet)) and _can_be_one(new, known):
            others = claims.players_of(known)
            if nats > SAME and (owners & others or not (owners and others)):
                return Draft(acts.Merge(new.id), known.id)
            doubt = doubt or Draft(acts.Alike(known.id), new.id)
    return next(_saved_again(state, new), doubt)


def _saved_again(state: State, paper: Paper) -> Iterator[Draft]:
    """A file that has taken another's place, and shows the same marks, shows the same paper.

    This knows a sheet with too little ink to tell, and one that was read without a fingerprint.
    """
    earlier = (state.replaced.get(stay.since) for stay in state.stays_of(paper))
    if readings := [r for each in earlier if each for r in state.sheets_in[each].values()]:
        marks = {*sheet_of(paper.basis).marked}
        most = min(MISREAD_BOXES, len(marks) // 4)
        alike = [r for r in readings if len(marks ^ {*sheet_of(r).marked}) <= most]
        known = state.paper(alike[0].sheet) if len(alike) == 1 else None
        if known and known.id < paper.id and _can_be_one(paper, known):
            yield Draft(acts.Merge(paper.id), known.id, "Its photo was saved again")


def _reread(log: Log, state: State) -> Iterator[Draft]:
    """New marks for each paper with new readings. Where they alter settled ones, they propose."""
    for paper in state.papers.values():
        if paper.combined == paper.reading_ids:
            continue
        readings = list(paper.readings.values())
        views = list(map(log.whole_sheet, readings))
        sheet, shown = merged(views), readings[best_view(views)].id
        rule = paper.lock_after if paper.rulings else state.settings.lock_after
        now = ruled(sheet_of(paper.basis, rule), paper.rulings)
        new = ruled(replace(sheet, lock_after=rule), paper.rulings)
        same = now.total == new.total and (
            now.entered_total is not None
            or (now.sheet.variant, now.sheet.marked) == (new.sheet.variant, new.sheet.marked)
        )
        kind = acts.Propose if paper.rulings and not same else acts.Reread
        act = kind(paper.reading_ids, shown, now.total, new.total, same)
        yield Draft(act, paper.id, record=record_of(sheet))
