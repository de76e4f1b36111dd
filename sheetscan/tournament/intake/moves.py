"""What happens when a path or a sender says something new about a sheet that has been filed.

It moves only if its own photo was moved, or its sender corrects it before anybody has ruled on
it, and nothing else says otherwise. In every other case the referee is asked.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from sheetscan.tournament.intake.claims import Claim, Claims
from sheetscan.tournament.intake.owners import Owners
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.results import Proposal, Result
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.ledger.wording import place_text
from sheetscan.tournament.rounds.schedule import Schedule


class Moves:
    def __init__(self, state: State, schedule: Schedule, claims: Claims, owners: Owners) -> None:
        self._state, self._schedule, self._claims, self._owners = state, schedule, claims, owners

    def hear(
        self, result: Result, claims: Sequence[Claim], ruled: bool, last_round: int
    ) -> Iterator[Draft]:
        """The entry that moves it, if any. A question is added to the result."""
        paper, now = result.paper, result.place
        current = [c for c in claims if c.path] + [c for c in claims if not c.path][-1:]
        wishes = {claim: self._wish(result, claim) for claim in current}
        new = [c for c in current if c.since > paper.heard and wishes[c] != Place()]
        if not new or not paper.filing:
            return
        claim = max(new, key=lambda each: each.since)
        wish = wishes[claim]
        target = wish.over(now)
        seated = self._schedule.table_of(target.player, target.round)
        target = replace(target, table=wish.table or seated or now.table)
        possible = not (
            self._owners.is_stranger(wish.player)
            or self._owners.outside_final(target)
            or 0 < last_round < (wish.round or 0)
        )
        parts = {part: value for part, value in vars(wish).items() if value}
        disputed = result.seat or any(
            getattr(paper.ordered, part)
            or any(
                getattr(c.place, part) and getattr(wishes[c], part) != value
                for c in current
                if c.path
            )
            for part, value in parts.items()
        )
        own_photo = any(stay.since < paper.heard for stay in self._state.stays[claim.digest])
        if possible and own_photo and not disputed and (claim.path or not ruled):
            before = msgspec.structs.asdict(paper.filing) | ({"table": None} if seated else {})
            before["date"] = claim.date or result.date
            moved = acts.Refile(**before | parts)
            why = f"Its photo was moved to {claim.path}" if claim.path else "Its sender said so"
            yield Draft(moved, result.id, why)
        else:
            result.proposals.insert(0, self._question(claim, now, target, possible))

    def _question(self, claim: Claim, now: Place, target: Place, possible: bool) -> Proposal:
        here, there = (place_text(each, self._schedule.name_of) for each in (now, target))
        question = (
            say("A photo of this same paper lies at {file}.", file=claim.path)
            if claim.path
            else say("This same paper was handed in as {place}.", place=there)
        )
        take = say("File it as {place}", place=there) if possible else None
        keep = say("Keep it as {place}", place=here)
        return Proposal("place", question, take, keep, target, requested=claim.own)

    def _wish(self, result: Result, claim: Claim) -> Place:
        """The parts of a claim that differ from the sheet's place."""
        now, said, claims = result.place, claim.place, self._claims
        if result.seat and not (claim.path or claim.own):  # the form may be that of another photo
            said = Place(player=said.player)
        date = claim.date if claim.path else None
        dated = date and date != result.date
        number = claims.round_in(date, said.round) if said.round or dated else None
        names = claims.candidates(said.player, number or now.round) if said.player else []
        player = None if now.player in names else names[0] if len(names) == 1 else said.player
        if result.seat and not self._owners.is_listed(player):
            player = None
        seated = self._schedule.table_of(player or now.player, number or now.round)
        binding = not seated or (claim.path and len(self._state.sheets_in[claim.digest]) == 1)
        table = said.table if binding and said.table != now.table else None
        return Place(None if number == now.round else number, table, player)
