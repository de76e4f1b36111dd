"""What the sender of a photo is told. Each sheet ends in a question to them, or in an answer."""

from collections.abc import Iterator
from typing import Any

from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.text import say
from sheetscan.web.event.views import result_view


def receipt_view(
    event: Event, digest: str, language: str, said: Place | None = None
) -> dict[str, Any]:
    """`said` is what came with the photo, if it has just been sent."""
    own = event.in_photo(digest)
    notes = [problem.message for problem in event.problems if problem.key.startswith(f"{digest} ")]
    if said and any(result.seat and _differs(said, result.place) for result in own):
        notes.append(say("Printed sheets go by their own round and table, not by the form."))
    sheets = [
        result_view(event, result, language)
        | {"asks": _asks(event, result, digest), "answers": list(_answers(event, result, digest))}
        for result in own
    ]
    return {"photo": digest, "sheets": sheets, "notes": notes}


def _differs(said: Place, place: Place) -> bool:
    return said.round not in (None, place.round) or said.table not in (None, place.table)


def _asks(event: Event, result: Result, digest: str) -> bool:
    """Whether the sender can still say what is lacking. They are asked once."""
    told = (each for each in event.state.hand_ins.get(digest, ()) if each.act.place.complete)
    answered = any(each.sheet in result.paper.readings for each in told)
    return result.state == "unassigned" and not result.place.complete and not answered


def _answers(event: Event, result: Result, digest: str) -> Iterator[str]:
    if result.paper.digests[0] != digest:
        yield say("This paper was handed in before. Its photos are read together.")
    if result.proposal and result.proposal.place:
        yield say("The organiser has been asked to move it. Until then, it stays as it is.")
    elif result.void:
        yield say("This sheet is void, and does not count.")
    elif result.state == "duplicate":
        yield say("There is another sheet for this round. The organiser will keep one.")
    elif result.state == "unassigned" and not _asks(event, result, digest):
        yield from (result.question or "", say("The organiser will decide."))
