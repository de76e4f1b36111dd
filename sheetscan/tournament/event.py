"""A tournament at one moment. All that it says follows from the log."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.tournament.intake.claims import Claims
from sheetscan.tournament.intake.filing import Filing
from sheetscan.tournament.intake.guesses import Guess, guesses
from sheetscan.tournament.intake.problems import Problem, find_problems, pages_passed_over
from sheetscan.tournament.intake.table_checks import check_tables, question_places
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.database import FILE_NAME
from sheetscan.tournament.ledger.entries import Entry
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.ledger.memo import Memo
from sheetscan.tournament.ledger.results import Result, build_results, choose_counted
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import Text, joined, say
from sheetscan.tournament.ledger.wording import describe, place_text
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.people.players import Players
from sheetscan.tournament.ranking.standings import Standing, rank_players, tally
from sheetscan.tournament.rounds.schedule import Missing, Schedule

_URGENCY = ("unassigned", "duplicate", "review", "blank", "illegal", "void")


class Event:
    def __init__(
        self, log: Log, name: str, earlier: "Event | None" = None, strict: bool = True
    ) -> None:
        """`name` is the folder's. An `earlier` state of it lends what has not changed."""
        log.known = earlier.entries if earlier else log.known
        with log.transaction(write=False):
            self.revision, notices = log.revision(), log.notices()
            self.entries: list[Entry[Any]] = log.entries()
        self._memo: Memo = Memo(earlier._memo if earlier else None)
        self.state = state = State(self.entries)
        self.settings, self.closed = state.settings, state.closed
        self.title = self.settings.title or name
        self.roster = Players(state)
        self.schedule = Schedule(state, self.roster)
        self.results = list(build_results(state, self._memo))
        claims = Claims(state, self.roster, self.schedule, self._memo)
        adjusted = Counter[tuple[str | None, int | None]]()
        for each in state.said(acts.Adjust):
            adjusted[claims.spelled(each.player), each.round] += each.points
        filing = Filing(state, self.roster, self.schedule, claims, strict)
        filing.place(self.results, adjusted.keys())
        self.drafts = filing.drafts
        """What follows from the log, and is not in it yet."""
        choose_counted(self.results)
        for result in self.results:
            result.adjustment = result.counts * adjusted[result.place.player, result.place.round]
        dismissed = {each.problem for each in state.said(acts.Dismiss)}
        self.problems = [p for p in find_problems(state, claims) if p.key not in dismissed]
        self.not_read_yet = sum(digest not in state.reads for digest in state.files.values())
        self.not_read_yet += len(state.uncompared) + len(notices.get("in-cloud", []))
        self.roster_report = notices.get("roster", [])
        self.roster_error = next(iter(notices.get("roster-error", [])), None)
        self.passed_over = [*notices.get("folder", []), *pages_passed_over(state)]
        unsure = {problem.place.round for problem in (*self.lost_photos, *self.unread)}
        unsure |= {None} if self.not_read_yet else set()
        gaps = {(each.round, each.table) for each in self.missing}
        check_tables(self.results, gaps, unsure, self._memo)
        if self.settings.needs_tables:
            question_places(self.results, gaps, self.schedule)

    @cached_property
    def _by_id(self) -> dict[int, Result]:
        return {number: result for result in self.results for number in result.paper.readings}

    def result(self, number: int) -> Result:
        """A sheet that has been combined with another still answers to its number."""
        if number not in self._by_id:
            raise UsageError(say("There is no sheet #{n}.", n=number))
        return self._by_id[number]

    def in_photo(self, digest: str | None, page: int | None = None) -> list[Result]:
        readings = self.state.sheets_in.get(digest or "", {}).items()
        found = (self._by_id.get(n) for n, reading in readings if page in (None, reading.act.page))
        return list(dict.fromkeys(filter(None, found)))

    def beside(self, result: Result) -> list[Result]:
        """The sheets in its photo, or on its page, with itself."""
        return self.in_photo(result.digest, result.page) or [result]

    def guesses(self, result: Result, given: Mapping[int, Place] = {}) -> dict[int, Guess]:
        """For those of its photo's sheets that wait to be filed, with what is `given` of them."""
        played = [each for each in self.beside(result) if not (each.void or each.blank)]
        return guesses(played, given, self.schedule, self.missing, self.players)

    def title_of(self, result: Result) -> Text:
        unknown = not result.place.player and say("Unknown player")
        return joined([unknown, place_text(result.place, self.schedule.name_of)])

    @cached_property
    def decisions(self) -> list[Entry[Any]]:
        """With those that have been undone."""
        return [entry for entry in self.state.log if entry.is_decision]

    def undone_by(self, entry: Entry[Any]) -> str | None:
        undo = self.state.undone_by.get(entry.id)
        return undo.author if undo else None

    def text_of(self, entry: Entry[Any]) -> Text:
        return joined([describe(entry.act, self.schedule.name_of), entry.reason], ". ")

    def line_of(self, entry: Entry[Any]) -> Text:
        """For a list in which the sheet does not go without saying."""
        if not entry.sheet:
            return self.text_of(entry)
        result = self._by_id.get(entry.sheet)
        whose = result and result.place.player and self.title_of(result)
        sheet = joined([say("Sheet #{n}", n=entry.sheet), whose])
        return joined([sheet, self.text_of(entry)], ": ")

    def player_of(self, entry: Entry[Any]) -> str | None:
        result, named = self._by_id.get(entry.sheet or 0), getattr(entry.act, "player", None)
        return result.place.player if result else named and self.roster.spelled(named)

    def log_of(self, result: Result) -> list[Entry[Any]]:
        """All decisions, undone or not, about a sheet and its player's points in that round."""
        seat = name_key(result.place.player or ""), result.place.round

        def adjusts(act: acts.Act) -> bool:
            if not isinstance(act, acts.Adjust):
                return False
            return result.counts and (name_key(self.roster.spelled(act.player)), act.round) == seat

        return [d for d in self.decisions if d.sheet in result.paper.readings or adjusts(d.act)]

    @cached_property
    def players(self) -> list[str]:
        owners = [r.place.player for r in self.results if not r.void and not r.unowned]
        seated = [player for s in self.schedule.seatings.values() for player in s.table_of]
        others = [*self._played] if self.roster.has_roster else [*seated, *owners]
        return list(dict.fromkeys([*self.roster.names, *filter(None, others)]))

    @property
    def former_players(self) -> set[str]:
        """Those who have had a seat, and have left the roster without a result."""
        seated = {player for s in self.schedule.seatings.values() for player in s.table_of}
        return seated - set(self.players)

    @cached_property
    def unlisted(self) -> list[str]:
        """Those who have results, and have left the roster without a word."""
        left = (player for player in self.players if self.roster.has_left(player))
        return [player for player in left if not self.schedule.has_withdrawn(player)]

    @cached_property
    def adjustments(self) -> list[acts.Adjust]:
        players = {name_key(player): player for player in self.players}
        return [
            acts.Adjust(player, each.round, each.points, each.reason)
            for each in self.state.said(acts.Adjust)
            if (player := players.get(name_key(self.roster.spelled(each.player))))
        ]

    @cached_property
    def rounds(self) -> list[int]:
        """Those that are seated or have begun."""
        # A blank that was photographed and filed under a name is a sheet handed in.
        begun = (r for r in self.results if r.counts or (r.state == "blank" and r.filed_by_hand))
        return sorted({*self.schedule.seatings, *(r.place.round or 0 for r in begun)})

    @property
    def next_round(self) -> int:
        return max(self.rounds, default=0) + 1

    @cached_property
    def dates(self) -> dict[int, str]:
        """The evening of each round, in a folder that holds several."""
        numbers = self.state.dated_rounds
        dates = {n: key.partition("/")[0] for key, n in reversed(numbers.items())}
        return dates if any(not key.endswith(f"/{n}") for key, n in numbers.items()) else {}

    @cached_property
    def _played(self) -> dict[str | None, set[int]]:
        played = defaultdict(set)
        for result in self.results:
            if result.counts:
                played[result.place.player].add(result.place.round or 0)
        return dict(played)

    def present(self, number: int) -> list[str]:
        """Those who have not said that they miss this round."""
        takes_part, played = self.schedule.takes_part, self._played
        here = (player for player in self.players if not self.roster.has_left(player))
        return [player for player in here if takes_part(player, number, played.get(player, set()))]

    @cached_property
    def missing(self) -> list[Missing]:
        missing = []
        for number in self.rounds:
            seating, date = self.schedule.seatings.get(number), self.dates.get(number)
            for player in self.present(number):
                played = self._played.get(player, set())
                came = not date or date in map(self.dates.get, played)
                if number not in played and (player in seating.table_of if seating else came):
                    missing.append(Missing(number, self.schedule.table_of(player, number), player))
        return sorted(missing, key=lambda each: (each.round, each.table or 0))

    @cached_property
    def gone(self) -> list[Result]:
        """The results that count, though their photos have left the folder."""
        return [result for result in self.results if result.gone and result.counts]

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
            for decision in self.state.decisions
            if isinstance(decision.act, acts.Damaged)
        ]

    @cached_property
    def waiting(self) -> list[Result]:
        """What the organiser has to look at, worst first."""
        missing = {(each.player, each.round) for each in self.missing}

        def waits(result: Result) -> bool:
            state, place = result.state, result.place
            if result.proposal:
                return True
            if state == "blank":  # the print file's blanks are of no interest
                return result.filed_by_hand and (place.player, place.round) in missing
            return bool(result.open_errors) if state == "illegal" else state not in ("ok", "void")

        return sorted(
            filter(waits, [] if self.closed else self.results),
            key=lambda r: (_URGENCY.index(r.state), -len(r.doubtful), -len(r.findings)),
        )

    @cached_property
    def provisional(self) -> list[str]:
        """Why the standings may still change."""
        return [] if self.closed else list(self._open_ends())

    def _open_ends(self) -> Iterator[str]:
        gone = set(self.gone)
        states = Counter("review" if r.proposal else r.state for r in self.waiting if r not in gone)
        for count, what in (
            (states["review"] + states["duplicate"], say("waiting for review")),
            (states["unassigned"], say("unassigned")),
            (len(self.missing), say("missing")),
            (len(gone), say("whose photo is gone")),
            (len(self.lost_photos) + len(self.unread), say("unreadable")),
            (self.not_read_yet, say("not read yet")),
        ):
            if count:
                yield joined(
                    [say("{n} sheets", n=count) if count > 1 else say("1 sheet"), what], " "
                )
        if self.unlisted:
            yield say("results of players who have left the roster")
        if self.roster_error:
            yield say("the roster cannot be read")
        if self.damaged:
            yield say("a decision is damaged")

    @cached_property
    def standings(self) -> list[Standing]:
        return self.standings_after(None)

    def standings_after(self, number: int | None) -> list[Standing]:
        def played(other: int | None) -> bool:
            return number is None or (other or 0) <= number

        results = [result for result in self.results if played(result.place.round)]
        adjustments = [each for each in self.adjustments if played(each.round)]
        finals = {each.round: each.tables for each in self.schedule.finals if played(each.round)}
        standings = tally(self.players, results, adjustments, self.settings.placings)
        awaited = set() if self.closed else {each.round for each in self.missing}
        return rank_players(standings, self.settings, finals, awaited)

    @cached_property
    def listed(self) -> list[Result]:
        """By round and table, without the blanks that nobody waits for."""
        waiting = set(self.waiting)
        shown = [result for result in self.results if result.state != "blank" or result in waiting]
        return sorted(shown, key=lambda r: (r.place.round or 0, r.place.table or 0, r.id))
