"""The referee's decisions about papers: whose they are, which are one, and what was proposed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetscan.errors import UsageError
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.text import joined, say
from sheetscan.tournament.service.base import Tournament, known_places, known_player


class Papers:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._decide = tournament, tournament.decide

    def assign(self, places: Mapping[int, Place]) -> None:
        """Says for each of these sheets whose it is, or from which round or table."""
        with self._tournament.changing() as event:
            for number, place in known_places(event, places, may_begin=True).items():
                seat = event.result(number).seat
                # A code that nobody knew is of a respelled name: the other sheets with it follow.
                unknown = seat and place.player and not event.roster.printed_as(seat.player)
                code = seat.player if seat and unknown else None
                self._decide(acts.Assign(**vars(place), code=code), number)

    def file_photo(self, number: int, names: Sequence[str], said: Place) -> list[int]:
        """Files the waiting sheets of a photo as guessed, the first ones under `names`."""
        with self._tournament.changing() as event:
            result = event.result(number)
            waiting = list(event.guesses(result))
            if not waiting or len(names) > len(waiting):
                raise UsageError(
                    f"{len(waiting)} of the sheets in {result.source} wait to be filed."
                    + " Put a name with spaces in quotation marks." * bool(waiting)
                )
            players = [known_player(event, n) if event.roster.has_roster else n for n in names]
            given = dict.fromkeys(waiting, said)
            given |= {n: replace(said, player=p) for n, p in zip(waiting, players, strict=False)}
            places = {n: guess.place for n, guess in event.guesses(result, given).items()}
            if unknown := [f"#{n}" for n, place in places.items() if not place.complete]:
                raise UsageError(
                    f"There is no guess for the player or the round of {joined(unknown)}. "
                    "Name the players in the order of the sheets, or give --round."
                )
            self.assign(places)
        return waiting

    def answer(self, number: int, take: bool) -> None:
        """Takes or declines the change that is proposed for a sheet."""
        with self._tournament.changing() as event:
            result = event.result(number)
            if not (proposal := result.proposal) or (take and not proposal.take):
                raise UsageError(say("Nothing is proposed for sheet #{n}.", n=number))
            if not take:
                self._decide(acts.Decline(proposal.offer), result.id)
            elif proposal.place:
                self._decide(acts.Assign(**vars(proposal.place)), result.id)
            elif proposal.other:
                self.merge(proposal.other, result.id)
            else:
                self._decide(acts.Take(proposal.offer), result.id)

    def confirm(self, numbers: Sequence[int] = ()) -> None:
        """These results, or all, count without their photos."""
        with self._tournament.changing() as event:
            results = [event.result(number) for number in numbers] or event.gone
            if not results or not all(result.gone for result in results):
                raise UsageError(say("No photo of that is gone."))
            for result in results:
                self._decide(acts.Confirm(), result.id)

    def merge(self, number: int, other: int) -> None:
        """The two are one paper. It keeps the first one's place."""
        with self._tournament.changing() as event:
            one, two = event.result(number).paper, event.result(other).paper
            pages = [{(r.act.digest, r.act.page) for r in p.readings.values()} for p in (one, two)]
            if pages[0] & pages[1] or not (one.digests and two.digests):
                raise UsageError(say("Only sheets from two different photos can be one paper."))
            self._decide(acts.Merge(two.id), one.id)

    def split(self, number: int, other: int | None = None) -> list[int]:
        """Makes one of a paper's sheets, or else its latest, a paper of its own. Returns both."""
        with self._tournament.changing() as event:
            paper = event.result(number).paper
            other = other or (number if number != paper.id else max(paper.readings))
            if other not in paper.readings or other == paper.id:
                raise UsageError(say("Sheet #{n} is not combined with that one.", n=number))
            self._decide(acts.Split(other), paper.id)
        return [paper.id, other]
