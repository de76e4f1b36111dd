"""What the paths of a paper's photos, their senders, and its QR code say about its place."""

from dataclasses import dataclass, replace

from sheetscan.tournament.intake.evenings import round_key
from sheetscan.tournament.intake.paths import date_of, is_upload, place_of
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.memo import Memo
from sheetscan.tournament.ledger.papers import NEVER, Paper
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.people.players import Players
from sheetscan.tournament.rounds.schedule import Schedule


@dataclass(frozen=True)
class Claim:
    place: Place
    """As it was put: the name may be a first name, and the round that of a dated evening."""
    since: int
    """The entry that brought it. A file that is saved again at its path says nothing new."""
    digest: str
    path: str | None = None
    """None for what a sender has said."""
    date: str | None = None
    own: bool = False
    """Whether the sender spoke of this very sheet, and not of its whole photo."""


class Claims:
    def __init__(self, state: State, players: Players, schedule: Schedule, memo: Memo) -> None:
        self._state, self._players, self._schedule = state, players, schedule
        self._memo, self._roster_key = memo, hash(tuple(players.names))
        self._spellings = {name_key(p): p for s in schedule.seatings.values() for p in s.table_of}

    def about(self, paper: Paper) -> list[Claim]:
        """The oldest first. Of a photo that is gone, the last path still speaks."""
        state, claims = self._state, []
        stays = [(stay, d) for d in paper.digests for stay in state.stays.get(d, ())]
        known = {s.path for s, _ in stays if s.since <= paper.heard < (s.until or paper.heard + 1)}
        present = [(stay, digest) for stay, digest in stays if stay.until is None]
        for stay, digest in present or sorted(stays, key=lambda each: each[0].until or 0)[-1:]:
            place, date = self._path(stay.path)
            if is_upload(stay.path):  # its path only repeats what its sender said first
                claims.append(Claim(place, NEVER, digest, date=date))
            else:
                since = NEVER if stay.path in known else stay.since
                claims.append(Claim(place, since, digest, stay.path, date))
        for digest in paper.digests:
            for entry in state.hand_ins.get(digest, ()):
                if entry.sheet is None or entry.sheet in paper.readings:
                    claims.append(Claim(entry.act.place, entry.id, digest, own=bool(entry.sheet)))
        return sorted(map(self._for_one_sheet, claims), key=lambda claim: claim.since)

    def players_of(self, paper: Paper) -> set[str]:
        """Whose it is filed as, or else may be by what is said."""
        if paper.place.player:
            return {self.spelled(paper.place.player)}
        said = (claim.place for claim in self.about(paper))
        return {name for p in said if p.player for name in self.candidates(p.player, p.round)}

    def has_news(self, paper: Paper) -> bool:
        state = self._state
        return any(stay.since > paper.heard for stay in state.stays_of(paper)) or any(
            entry.id > paper.heard for d in paper.digests for entry in state.hand_ins.get(d, ())
        )

    def _for_one_sheet(self, claim: Claim) -> Claim:
        """A photo's name is nobody's if it shows several sheets."""
        if claim.own or len(self._state.sheets_in[claim.digest]) == 1:
            return claim
        return replace(claim, place=replace(claim.place, player=None))

    def of_file(self, path: str) -> Place:
        """For a file that gave no sheet."""
        place, date = self._path(path)
        number = self.round_in(date, place.round)
        names = self.candidates(place.player, number) if place.player else []
        return Place(number, place.table, names[0] if len(names) == 1 else place.player)

    def round_in(self, date: str | None, number: int | None) -> int | None:
        """The event's number for a round of a dated evening."""
        return self._state.dated_rounds.get(round_key(date or "", number or 1), number)

    def candidates(self, name: str, number: int | None) -> list[str]:
        """A namesake who had no seat in that round, such as a late arrival, is no candidate."""
        found = [] if self._players.has_left(name) else self._players.matching(name)
        seated = [player for player in found if self._schedule.table_of(player, number)]
        return seated or found or [self.spelled(name)]

    def spelled(self, name: str) -> str:
        """Without a roster, the first spelling of a name holds for all."""
        today = self._players.spelled(name)
        return self._spellings.setdefault(name_key(today), today)

    def _path(self, path: str) -> tuple[Place, str | None]:
        return self._memo.get(
            (path, self._roster_key), lambda: (place_of(path, self._players.by_key), date_of(path))
        )
