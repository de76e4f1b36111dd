"""The state of a tournament at one moment, worked out from its store."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.tournament.database import FILE_NAME
from sheetscan.tournament.decisions import DAMAGED, Decision
from sheetscan.tournament.entries import Entry, build_entries, choose_counted
from sheetscan.tournament.memo import Memo
from sheetscan.tournament.names import name_key
from sheetscan.tournament.owners import Owners
from sheetscan.tournament.players import Players
from sheetscan.tournament.problems import Problem, find_problems, pages_passed_over
from sheetscan.tournament.schedule import Schedule
from sheetscan.tournament.standings import Adjustment, Standing, rank_players, tally
from sheetscan.tournament.store import Contents
from sheetscan.tournament.table_checks import check_tables, question_places

FORMAT = 1

_URGENCY = ("unassigned", "duplicate", "review", "blank", "illegal")


@dataclass(frozen=True)
class Missing:
    player: str
    round: int
    table: int | None
    """Known in a round that was seated."""

    def __str__(self) -> str:
        return f"{self.player}, round {self.round}" + f", table {self.table}" * bool(self.table)


class Event:
    def __init__(self, contents: Contents, name: str, earlier: "Event | None" = None) -> None:
        """`name` is the folder's. An `earlier` state of it lends what has not changed."""
        self.revision, self.settings, self.log = contents.revision, contents.settings, contents.log
        self.title = self.settings.title or name
        self.decisions = [decision for decision in self.log if not decision.undone_by]
        self.closed = any(decision.action == "close" for decision in self.decisions)
        self.roster = Players(self.settings.roster, self.decisions)
        self.schedule = Schedule(self.decisions, self.roster)
        self._memo: Memo = Memo(earlier._memo if earlier else None)
        self.entries = build_entries(contents, self.decisions, self._memo)
        owners = Owners(contents, self.roster, self.schedule, self._memo)
        owners.assign(self.entries)
        choose_counted(self.entries)
        self.dated_rounds = owners.dated_rounds
        dismissed = {d.value["problem"] for d in self.decisions if d.action == "dismiss"}
        self.problems = [p for p in find_problems(contents, owners) if p.key not in dismissed]
        self.not_read_yet = sum(digest not in contents.photos for digest in contents.files.values())
        self.roster_report = contents.notices.get("roster", [])
        self.roster_error = next(iter(contents.notices.get("roster-error", [])), None)
        self.passed_over = [*contents.notices.get("folder", []), *pages_passed_over(contents)]
        unsure = {problem.place.round for problem in (*self.lost_photos, *self.unread)}
        unsure |= {None} if self.not_read_yet else set()
        gaps = {(each.round, each.table) for each in self.missing}
        check_tables(self.entries, gaps, unsure, self._memo)
        if self.settings.uses_placings:
            question_places(self.entries, gaps, self.schedule)

    def entry(self, number: int) -> Entry:
        for entry in self.entries:
            if entry.id == number:
                return entry
        raise UsageError(f"There is no sheet #{number}.")

    def beside(self, entry: Entry) -> list[Entry]:
        """The sheets in its photo, or on its page, with itself."""
        same = (e for e in self.entries if (e.digest, e.page) == (entry.digest, entry.page))
        return list(same) if entry.digest else [entry]

    def log_of(self, entry: Entry) -> list[Decision]:
        """All decisions, undone or not, about a sheet and its player's points in that round."""

        def adjusts(decision: Decision) -> bool:
            if decision.action != "adjust" or decision.value["round"] != entry.place.round:
                return False
            player = self.roster.spelled(decision.value["player"])
            return name_key(player) == name_key(entry.place.player or "")

        return [d for d in self.log if d.sheet == entry.id or (entry.counts and adjusts(d))]

    @cached_property
    def players(self) -> list[str]:
        owners = [e.place.player for e in self.entries if not e.void and not e.unowned]
        seated = [player for s in self.schedule.seatings.values() for player in s.table_of]
        others = [] if self.roster.has_roster else [*seated, *filter(None, owners)]
        return list(dict.fromkeys([*self.roster.names, *others]))

    @property
    def former_players(self) -> set[str]:
        """Those who have had a seat, and have left the roster."""
        seated = {player for s in self.schedule.seatings.values() for player in s.table_of}
        return seated - set(self.players)

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        players = {name_key(player): player for player in self.players}
        return [
            Adjustment(**decision.value | {"player": player})
            for decision in self.decisions
            if decision.action == "adjust"
            and (player := players.get(name_key(self.roster.spelled(decision.value["player"]))))
        ]

    @cached_property
    def rounds(self) -> list[int]:
        """Those that are seated or have begun."""
        # A blank that was photographed and filed under a name is a sheet handed in.
        begun = (e for e in self.entries if e.counts or (e.state == "blank" and e.filed_by_hand))
        return sorted({*self.schedule.seatings, *(e.place.round or 0 for e in begun)})

    @property
    def next_round(self) -> int:
        return max(self.rounds, default=0) + 1

    @cached_property
    def dates(self) -> dict[int, str]:
        """The evening of each round, in a folder that holds several."""
        dates = {n: key.partition("/")[0] for key, n in reversed(self.dated_rounds.items())}
        repeated = any(not key.endswith(f"/{n}") for key, n in self.dated_rounds.items())
        return dates if repeated else {}

    @cached_property
    def _played(self) -> dict[str | None, set[int]]:
        played = defaultdict(set)
        for entry in self.entries:
            if entry.counts:
                played[entry.place.player].add(entry.place.round or 0)
        return dict(played)

    def present(self, number: int) -> list[str]:
        """Those who have not said that they miss this round."""
        takes_part, played = self.schedule.takes_part, self._played
        return [p for p in self.players if takes_part(p, number, played.get(p, set()))]

    @cached_property
    def missing(self) -> list[Missing]:
        missing = []
        for number in self.rounds:
            seating, date = self.schedule.seatings.get(number), self.dates.get(number)
            for player in self.present(number):
                played = self._played.get(player, set())
                came = not date or date in map(self.dates.get, played)
                if number not in played and (player in seating.table_of if seating else came):
                    missing.append(Missing(player, number, self.schedule.table_of(player, number)))
        return sorted(missing, key=lambda each: (each.round, each.table or 0))

    @cached_property
    def lost_photos(self) -> list[Problem]:
        """The problems in a round's folder that no other sheet has made up for."""
        counted = {(name_key(p or ""), n) for p, rounds in self._played.items() for n in rounds}
        return [
            problem
            for problem in self.errors
            if problem.place.round is not None
            and not problem.corners
            and (name_key(problem.place.player or ""), problem.place.round) not in counted
        ]

    @property
    def errors(self) -> list[Problem]:
        """One for each page that gave no sheet."""
        return list({(p.file, p.page): p for p in self.problems if p.code != "unread"}.values())

    @property
    def unread(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.corners]

    @cached_property
    def damaged(self) -> list[str]:
        return [
            f"Decision {decision.id} in {FILE_NAME} is damaged, and is left out. "
            "Undo it and decide again, or restore a copy of the file."
            for decision in self.decisions
            if decision.action == DAMAGED
        ]

    @cached_property
    def waiting(self) -> list[Entry]:
        """What the organiser has to look at, worst first."""
        missing = {(each.player, each.round) for each in self.missing}

        def waits(entry: Entry) -> bool:
            state = entry.state
            if state == "blank":  # the print file's blanks are of no interest
                return entry.filed_by_hand and (entry.place.player, entry.place.round) in missing
            return bool(entry.open_errors) if state == "illegal" else state in _URGENCY

        return sorted(
            filter(waits, [] if self.closed else self.entries),
            key=lambda e: (_URGENCY.index(e.state), -len(e.doubtful), -len(e.findings)),
        )

    @cached_property
    def provisional(self) -> list[str]:
        """Why the standings may still change."""
        states = [entry.state for entry in self.waiting]
        counts = {
            "waiting for review": states.count("review") + states.count("duplicate"),
            "unassigned": states.count("unassigned"),
            "missing": len(self.missing),
            "unreadable": len(self.lost_photos) + len(self.unread),
            "not read yet": self.not_read_yet,
        }
        reasons = [f"{n} sheet{'s' * (n > 1)} {what}" for what, n in counts.items() if n]
        reasons += ["the roster cannot be read"] * bool(self.roster_error)
        return [] if self.closed else reasons + ["a decision is damaged"] * bool(self.damaged)

    @cached_property
    def standings(self) -> list[Standing]:
        return self.standings_after(None)

    def standings_after(self, number: int | None) -> list[Standing]:
        def played(other: int | None) -> bool:
            return number is None or (other or 0) <= number

        entries = [entry for entry in self.entries if played(entry.place.round)]
        adjustments = [each for each in self.adjustments if played(each.round)]
        finals = [final for final in self.schedule.finals if played(final.round)]
        standings = tally(self.players, entries, adjustments, self.settings.placings)
        awaited = set() if self.closed else {each.round for each in self.missing}
        return rank_players(standings, self.settings, finals, awaited)

    @cached_property
    def listed(self) -> list[Entry]:
        """By round and table, without the blanks that nobody waits for."""
        waiting = {entry.id for entry in self.waiting}
        shown = [entry for entry in self.entries if entry.state != "blank" or entry.id in waiting]
        return sorted(shown, key=lambda e: (e.place.round or 0, e.place.table or 0, e.id))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "title": self.title,
            "standings": [standing.to_dict() for standing in self.standings],
            "ranked_by": "placings" if self.settings.placings else "total",
            "provisional": bool(self.provisional),
            "provisional_reasons": self.provisional,
            "final": self.closed,
            "missing": [
                {key: value for key, value in vars(each).items() if value is not None}
                for each in self.missing
            ],
            "seatings": [seating.to_dict() for seating in self.schedule.seatings.values()],
            "adjustments": [vars(each) for each in self.adjustments],
            "sheets": [entry.to_dict() for entry in self.entries],
            "errors": [
                {"file": p.file, "page": p.page, "code": p.code, "message": p.message}
                for p in self.errors
            ],
            "unread": [
                {
                    "file": p.file,
                    "page": p.page,
                    "corners": [list(map(round, c)) for c in p.corners],
                }
                for p in self.unread
            ],
            "passed_over": self.passed_over,
            "roster_error": self.roster_error,
            "decisions": [decision.to_dict() for decision in self.log],
        }
