"""A result: a paper, a player, a round and its marks, with what is still open about it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sheetscan.inputs.folders import natural_order
from sheetscan.rules.findings import Finding
from sheetscan.rules.qr_label import Seat, parse_label
from sheetscan.rules.sheet import Sheet
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.entries import Entry
from sheetscan.tournament.ledger.memo import Memo
from sheetscan.tournament.ledger.papers import NEVER, Paper, Reading
from sheetscan.tournament.ledger.rulings import Ruled, error_key, ruled, sheet_of
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import Text, joined, say


@dataclass(frozen=True)
class Proposal:
    """A change that waits for the referee. The result stays as it is meanwhile."""

    offer: acts.Offer
    question: str
    take: str | None
    """What taking it means, in a few words. None where it is too unclear to be taken."""
    decline: str
    place: Place | None = None
    other: int | None = None
    """The paper that this one may be."""
    requested: bool = False
    """By whoever sent the photo."""


@dataclass(eq=False)
class Result:
    paper: Paper
    shown: Reading
    """The reading whose photo stands for the paper."""
    files: list[str]
    """Every copy of that photo; none if it is gone, or the sheet was entered by hand."""
    ruled: Ruled
    sheet: Sheet
    """After the decisions, and with the findings of its table."""
    place: Place = field(default_factory=Place)
    date: str | None = None
    unowned: str | None = None
    """Why it is nobody's yet."""
    unplaced: str | None = None
    """Why it earns no points for its place at a table yet."""
    lay_at: str | None = None
    """The path of its photo, if that has left the folder."""
    gone: bool = False
    """Its photo has left the folder, and nobody has confirmed the result since."""
    proposals: list[Proposal] = field(default_factory=list)
    rivals: list[int] = field(default_factory=list)
    """Other sheets of the same player and round."""
    counts: bool = False
    adjustment: int = 0
    """The referee's points for its player in its round, which `total` leaves out."""

    @property
    def id(self) -> int:
        return self.paper.id

    @property
    def digest(self) -> str | None:
        return self.shown.act.digest

    @property
    def page(self) -> int:
        return self.shown.act.page

    @cached_property
    def seat(self) -> Seat | None:
        """As its QR code has it."""
        label = parse_label(self.sheet.label)
        return label.seat if label else None

    @property
    def read_as(self) -> tuple[str, ...]:
        return self.ruled.read.marked

    @property
    def void(self) -> bool:
        return self.paper.void

    @property
    def has_marks(self) -> bool:
        """False where an entered total stands in their place."""
        return self.ruled.entered_total is None

    @property
    def total(self) -> int:
        return self.ruled.total

    @property
    def points(self) -> str:
        """Its total in words, which never go without the adjustment."""
        by, to = self.adjustment, self.total + self.adjustment
        adjusted = by and say("adjusted by {by:+} to {to}", by=by, to=to)
        return joined([say("{n} points", n=self.total), adjusted])

    @property
    def score(self) -> dict[str, int]:
        parts = self.sheet.score.to_dict()
        return parts if self.has_marks else dict.fromkeys(parts, 0) | {"total": self.total}

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.sheet.findings if self.has_marks else ()

    @property
    def doubtful(self) -> tuple[str, ...]:
        return self.sheet.doubtful if self.has_marks else ()

    @property
    def open_errors(self) -> list[Finding]:
        """The broken rules that the referee has not ruled on."""
        errors = (finding for finding in self.findings if finding.severity == "error")
        return [error for error in errors if error_key(error) not in self.ruled.upheld]

    @property
    def corrections(self) -> int:
        """The decisions about it, apart from those that entered it."""
        actions = [decision.action for decision in self.paper.decisions]
        entering = ["enter", "total"] if not self.digest and not self.read_as else ["enter"]
        return len(actions) - sum(action in actions for action in entering)

    @property
    def blank(self) -> bool:
        return self.has_marks and not self.sheet.marked and not self.sheet.accepted

    @property
    def filed_by_hand(self) -> bool:
        """Somebody has named its owner, so it is not just a page of the print file."""
        printed = self.sheet.label and self.files and self.files[0].lower().endswith(".pdf")
        return not self.unowned and not printed

    @property
    def source(self) -> str:
        if self.lay_at:
            return say("{file}, which is gone", file=self.lay_at)
        page = self.page > 1 and say("page {n}", n=self.page)
        return joined([self.files[0], page]) if self.files else say("entered by hand")

    @property
    def proposal(self) -> Proposal | None:
        """Of a sheet that does not count, only a sender's request is worth a question."""
        idle = self.void or self.blank
        # Whose it is comes first: the answer may tell two papers apart.
        now = (each for each in self.proposals if not (self.unowned and each.other))
        return next((each for each in now if each.requested or not idle), None)

    @property
    def state(self) -> str:
        """void, blank, unassigned, duplicate, or the sheet's own status."""
        if self.void or self.blank:
            return "void" if self.void else "blank"
        if self.unowned or self.unplaced or self.rivals:
            return "unassigned" if self.unowned or self.unplaced else "duplicate"
        if self.proposals or self.gone:
            return "review"
        return self.sheet.status if self.has_marks else "ok"

    @property
    def question(self) -> str | None:
        """What the organiser has to settle, apart from the sheet's own findings."""
        if self.proposal:
            return self.proposal.question
        match self.state:
            case "blank":
                return say("It has no marks, and counts only once it is accepted.")
            case "unassigned":
                return self.unowned or self.unplaced
            case "duplicate":
                others = joined(f"#{rival}" for rival in self.rivals)
                return say("The same player and round as {n}. Keep the right one.", n=others)
            case "review" if self.gone:
                return say("Its photo is gone. Put it back, confirm the result, or void it.")
        return None

    def to_dict(self) -> dict[str, Any]:
        readings = self.sheet.to_dict()["readings"] if self.sheet.readings else []
        return {
            "id": self.id,
            "file": self.files[0] if self.files else self.lay_at,
            "page": self.page,
            **vars(self.place),
            "date": self.date,
            "state": self.state,
            "counts": self.counts,
            "question": self.question,
            "proposal": self.proposal and self.proposal.offer,
            "gone": self.gone,
            "combined": sorted(self.paper.readings.keys() - {self.id}),
            "variant": self.sheet.variant,
            "marked": list(self.sheet.marked),
            "read_as": list(self.read_as),
            "doubtful": list(self.doubtful),
            "readings": readings if self.has_marks else [],
            "score": self.score,
            "adjustment": self.adjustment,
            "entered_total": self.ruled.entered_total,
            "findings": [finding.to_dict() for finding in self.findings],
        }


def build_results(state: State, memo: Memo) -> Iterator[Result]:
    """Without their places. A paper without a photo is left out, unless it has been filed."""
    for paper in state.papers.values():
        shown = _shown(paper, state)
        files = state.paths(shown.act.digest)
        entered = any(isinstance(ruling.act, acts.Enter) for ruling in paper.rulings)
        stays = [] if files or not paper.filed else state.stays_of(paper)
        if paper.id in state.uncompared or not (files or entered or stays):
            continue
        counted, proposals = _counted(paper, state.settings.lock_after, memo)
        proposals += _likenesses(paper, state)
        files = sorted(files, key=natural_order) if files[1:] else files
        result = Result(paper, shown, files, counted, counted.sheet, proposals=proposals)
        if last := max(stays, key=lambda stay: stay.until or NEVER, default=None):
            result.lay_at = last.path
            result.gone = paper.confirmed < (last.until or NEVER) and not paper.void
        if not (last and result.blank):
            yield result


def _likenesses(paper: Paper, state: State) -> Iterator[Proposal]:
    for other in filter(None, map(state.paper, paper.alike)):
        if other is not paper:
            question = say("Is it the same paper as sheet #{n}?", n=other.id)
            answers = say("They are one paper"), say("They are two papers")
            yield Proposal("same-paper", question, *answers, other=other.id)


def _shown(paper: Paper, state: State) -> Reading:
    basis = paper.basis
    best = state.readings[basis.act.shown if isinstance(basis.act, acts.Reread) else basis.id]
    own = best, *reversed(paper.readings.values())
    return next((reading for reading in own if state.paths(reading.act.digest)), best)


def _marks(basis: Entry[Any], lock_after: int | None) -> Sheet:
    """Without the written words, which are most of a record and are in memory already."""
    return replace(sheet_of(basis, lock_after), words=None)


def _counted(paper: Paper, lock_after: int | None, memo: Memo) -> tuple[Ruled, list[Proposal]]:
    """A new house rule or a new reading changes a settled total only once it is taken."""

    def under(basis: Entry[Any], rule: int | None) -> Ruled:
        key = basis.mark, rule, *(ruling.mark for ruling in paper.rulings)
        return memo.get(key, lambda: ruled(_marks(basis, rule), paper.rulings))

    def offer(kind: acts.Offer, why: Text, points: int) -> None:
        settled = say("It was settled at {n} points.", n=counted.total)
        answers = say("Count {n} points", n=points), say("Keep {n} points", n=counted.total)
        proposals.append(Proposal(kind, joined([settled, why], " "), *answers))

    counted, proposals = under(paper.basis, lock_after), list[Proposal]()
    if paper.rulings and paper.lock_after != lock_after:
        settled, new = under(paper.basis, paper.lock_after), counted.total
        counted = counted if settled.total == new else settled
        if settled.total != new and paper.declined_rule != (lock_after,):
            offer("house-rule", say("The new house rule gives {n}.", n=new), new)
    if paper.proposed:
        new = under(paper.proposed, counted.sheet.lock_after).total
        offer("reading", say("A new reading, with other marks, gives {n}.", n=new), new)
    return counted, proposals


def choose_counted(results: Iterable[Result]) -> None:
    """A result that counts keeps its seat when another paper claims it, until one is voided."""
    seats = defaultdict(list)
    for result in results:
        if not (result.void or result.blank or result.unowned):
            seats[result.place.player, result.place.round].append(result)
    for rivals in seats.values():
        min(rivals, key=lambda result: result.paper.placed).counts = True
        for result in rivals:
            result.rivals = [other.id for other in rivals if other is not result]


def by_table(results: Iterable[Result]) -> dict[tuple[int, int | None], list[Result]]:
    """Those that count, by round and table."""
    tables = defaultdict(list)
    for result in results:
        if result.counts:
            tables[result.place.round or 0, result.place.table].append(result)
    return tables
