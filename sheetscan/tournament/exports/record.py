"""The event as `tournament --json` gives it. docs/reference.md describes it."""

from typing import Any

from msgspec.structs import asdict

from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger.entries import Entry

FORMAT = 1


def event_dict(event: Event) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "title": event.title,
        "standings": [standing.to_dict() for standing in event.standings],
        "ranked_by": "placings" if event.settings.placings else "total",
        "tie_breaks": event.settings.tie_breaks,
        "provisional": bool(event.provisional),
        "provisional_reasons": event.provisional,
        "final": event.closed,
        "missing": [
            {"player": each.player, "round": each.round}
            | ({"table": each.table} if each.table else {})
            for each in event.missing
        ],
        "gone": list(dict.fromkeys(result.lay_at for result in event.gone)),
        "unlisted": event.unlisted,
        "seatings": [seating.to_dict() for seating in event.schedule.seatings.values()],
        "adjustments": list(map(asdict, event.adjustments)),
        "sheets": [result.to_dict() for result in event.results],
        "errors": [
            {"file": p.file, "page": p.page, "code": p.code, "message": p.message}
            for p in event.errors
        ],
        "unread": [
            {"file": p.file, "page": p.page, "corners": [list(map(round, c)) for c in p.corners]}
            for p in event.unread
        ],
        "passed_over": event.passed_over,
        "roster_error": event.roster_error,
        "decisions": [decision_dict(event, decision) for decision in event.decisions],
    }


def decision_dict(event: Event, entry: Entry[Any]) -> dict[str, Any]:
    return {
        "id": entry.id,
        "time": entry.time,
        "author": entry.author,
        "sheet": entry.sheet,
        "player": event.player_of(entry),
        "action": entry.action,
        "text": event.text_of(entry),
        "reason": entry.reason or getattr(entry.act, "reason", None),
        "undone_by": event.undone_by(entry),
    }
