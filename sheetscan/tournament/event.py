"""The state of a tournament at one moment, worked out from its store."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheetscan.inputs.folders import natural_order
from sheetscan.rules.table import at_one_table
from sheetscan.tournament.entries import Entry, build_entries
from sheetscan.tournament.names import name_key
from sheetscan.tournament.paths import Place, place_of
from sheetscan.tournament.standings import Standing, by_table, rank_players
from sheetscan.tournament.store import Store

FORMAT = 1

_URGENCY = ("unassigned", "duplicate", "review", "blank")


@dataclass(frozen=True)
class Problem:
    """A file, or a page of one, that gave no sheet."""

    file: str
    page: int
    code: str
    message: str
    place: Place


class Event:
    def __init__(self, store: Store) -> None:
        with store.transaction(write=False):
            self.settings, self.edits = store.settings(), store.edits()
            files = {path: digest for path, (_, digest) in store.files().items()}
            stored, photos = list(store.sheets()), store.photos()
        self.entries = build_entries(stored, files, self.edits, self.settings)
        self.unread = sum(digest not in photos for digest in files.values())
        roster = {name_key(name): name for name in self.settings.roster}
        self.problems = [
            Problem(path, error["page"], error["code"], error["message"], place_of(path, roster))
            for path in sorted(files, key=natural_order)
            for error in photos.get(files[path], ("", []))[1]
        ]
        self._check_tables()

    @cached_property
    def players(self) -> list[str]:
        owners = [e.place.player for e in self.entries if not e.void and not e.unowned]
        return list(dict.fromkeys(filter(None, [*self.settings.roster, *owners])))

    @cached_property
    def rounds(self) -> list[int]:
        """Those that have begun."""
        # A blank that was photographed and filed under a name is a sheet handed in.
        begun = (e for e in self.entries if e.counts or (e.state == "blank" and e.filed_by_hand))
        return sorted({e.place.round for e in begun if e.place.round is not None})

    @cached_property
    def missing(self) -> list[tuple[str, int]]:
        """Each player and round that should have a sheet, and has none."""
        handed_in = {(e.place.player, e.place.round) for e in self.entries if e.counts}
        seats = [(player, number) for number in self.rounds for player in self.players]
        return [seat for seat in seats if seat not in handed_in and self._takes_part(*seat)]

    def _takes_part(self, player: str, number: int) -> bool:
        takes_part = True
        for edit in self.edits:
            if edit.sheet is None and name_key(edit.value["player"]) == name_key(player):
                since = edit.value["round"]
                if edit.action == "join":
                    takes_part = number >= since or (
                        takes_part and self._played_before(player, number)
                    )
                elif number == since or (edit.action == "withdraw" and number > since):
                    takes_part = False
        return takes_part

    def _played_before(self, player: str, number: int) -> bool:
        own = [e.place.round for e in self.entries if e.counts and e.place.player == player]
        return any(played is not None and played < number for played in own)

    def _check_tables(self) -> None:
        short = {number for _, number in self.missing} | {p.place.round for p in self.lost_photos}
        strays = {e.place.round for e in self.entries if e.state == "unassigned"}
        for (number, table), entries in by_table(self.entries).items():
            if table is not None:  # without tables, nothing says who played whom
                complete = number not in short and not strays & {number, None} and not self.unread
                complete = complete and not any(entry.rivals for entry in entries)
                players = [entry.place.player or "" for entry in entries]
                checked = at_one_table([entry.sheet for entry in entries], players, complete)
                for entry, sheet in zip(entries, checked, strict=True):
                    entry.sheet = sheet

    @cached_property
    def lost_photos(self) -> list[Problem]:
        """The problems in a round's folder that no other sheet has made up for."""
        counted = {
            (name_key(e.place.player or ""), e.place.round) for e in self.entries if e.counts
        }
        return [
            problem
            for problem in self.problems
            if problem.place.round is not None
            and (name_key(problem.place.player or ""), problem.place.round) not in counted
        ]

    @cached_property
    def waiting(self) -> list[Entry]:
        """What the organiser has to look at, worst first."""
        missing = set(self.missing)

        def waits(entry: Entry) -> bool:
            if entry.state == "blank":  # the print file's blanks are of no interest
                return entry.filed_by_hand and (entry.place.player, entry.place.round) in missing
            return entry.state in _URGENCY

        return sorted(
            filter(waits, self.entries),
            key=lambda e: (_URGENCY.index(e.state), -len(e.sheet.doubtful), -len(e.sheet.findings)),
        )

    @cached_property
    def provisional(self) -> list[str]:
        """Why the standings may still change; empty when they are final."""
        states = [entry.state for entry in self.waiting]
        counts = {
            "waiting for review": states.count("review") + states.count("duplicate"),
            "unassigned": states.count("unassigned"),
            "missing": len(self.missing),
            "unreadable": len(self.lost_photos),
            "not read yet": self.unread,
        }
        return [f"{n} sheet{'s' * (n > 1)} {what}" for what, n in counts.items() if n]

    @cached_property
    def standings(self) -> list[Standing]:
        return rank_players(self.players, self.entries, self.settings)

    def standings_after(self, number: int) -> list[Standing]:
        played = [entry for entry in self.entries if (entry.place.round or 0) <= number]
        return rank_players(self.players, played, self.settings)

    @property
    def listed(self) -> list[Entry]:
        """By round and table, without the blanks that nobody waits for."""
        waiting = {entry.id for entry in self.waiting}
        shown = [entry for entry in self.entries if entry.state != "blank" or entry.id in waiting]
        return sorted(shown, key=lambda e: (e.place.round or 0, e.place.table or 0, e.id))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "standings": [standing.to_dict() for standing in self.standings],
            "ranked_by": "placings" if self.settings.placings else "total",
            "provisional": bool(self.provisional),
            "provisional_reasons": self.provisional,
            "missing": [{"player": player, "round": number} for player, number in self.missing],
            "sheets": [entry_dict(entry) for entry in self.entries],
            "errors": [
                {"file": p.file, "page": p.page, "code": p.code, "message": p.message}
                for p in self.problems
            ],
        }


def entry_dict(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "file": entry.files[0] if entry.files else None,
        "page": entry.page,
        **vars(entry.place),
        "state": entry.state,
        "counts": entry.counts,
        "question": entry.question,
        "variant": entry.sheet.variant,
        "marked": list(entry.sheet.marked),
        "read_as": list(entry.read_as),
        "doubtful": list(entry.sheet.doubtful),
        "score": entry.sheet.score.to_dict(),
        "findings": [finding.to_dict() for finding in entry.sheet.findings],
    }
