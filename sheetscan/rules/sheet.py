"""One sheet as it was read. Its score and findings follow from that by the rules."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sheetscan.rules.audit import audit
from sheetscan.rules.checks import judge
from sheetscan.rules.findings import REVIEW_CODES, Finding, Status, finding, status_of
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.variants import Variant
from sheetscan.rules.verdict import Score, Verdict
from sheetscan.rules.wording import sentence

Point = tuple[float, float]
Quad = tuple[Point, ...]
"""Four corners, clockwise from the sheet's own top left, in pixels of the full-size picture."""


@dataclass(frozen=True)
class Reading:
    """One way to understand the whole sheet, where its ink allows two."""

    key: str
    """What a person answers, such as "skipped"."""
    marked: tuple[str, ...]
    sign: str = "other"
    """The kind of ink that the question is about."""

    def text(self, language: str = "en") -> str:
        """Such as "the slashes are skipped numbers"."""
        return sentence(f"reading/{self.key}", {"signs": f"{self.sign} plural"}, language)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Public: `to_dict()`, and the attributes that are named like its keys."""

    rules: Variant = field(repr=False)
    marked: tuple[str, ...]
    letter: str | None = None
    template: str = "generic"
    corners: Quad = ()
    doubtful: tuple[str, ...] = ()
    written: dict[str, int | None] | None = None
    probabilities: dict[str, float] = field(default_factory=dict, repr=False)
    readings: tuple[Reading, ...] = ()
    """Empty, or the readings that a person has to choose from. `marked` is the first."""
    lock_after: int | None = None
    photo_findings: tuple[Finding, ...] = ()
    outlines: dict[str, Quad] = field(default_factory=dict, repr=False)
    """Where each located box lies, and each field for a total under its key in `score`."""
    label: str | None = None
    """The text of the QR code on a sheet that sheetscan printed."""
    player: str | None = None
    """Of the players that were given, the one whose name is written on the sheet."""
    fingerprint: str | None = field(default=None, repr=False)
    """Its ink, by which other photos of this paper are known."""
    words: str | None = field(default=None, repr=False)
    """How likely each letter is along what is written on it, if names were asked for."""
    name_corners: Quad = field(default=(), repr=False)
    """Around the likeliest of those words."""
    accepted: bool = False
    """A person has vouched for the marks, so nothing is left to review."""
    standing: frozenset[str] = frozenset()
    """The boxes of illegal marks that the table or the referee lets stand."""
    table_findings: tuple[Finding, ...] = ()

    @property
    def variant(self) -> str:
        return self.rules.key

    @property
    def numbers(self) -> dict[str, tuple[int, ...]]:
        return {row.id: row.numbers for row in self.rules.rows}

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.marked, self.rules, self.lock_after, self.letter, self.standing)

    @property
    def score(self) -> Score:
        return self.verdict.score

    @property
    def total_as_marked(self) -> int:
        return self.verdict.total_as_marked

    def total_of(self, reading: Reading) -> int:
        marked = reading.marked
        return judge(marked, self.rules, self.lock_after, self.letter, self.standing).score.total

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        bar_unread = any(each.code == "bar-not-read" for each in self.photo_findings)
        restated = {(each.code, each.boxes) for each in self.table_findings}
        broken = [
            each
            for each in self.verdict.findings
            if not (bar_unread and each.code == "bonus-bar-short")
            and (each.code, each.boxes) not in restated
        ]
        mismatches = audit(self.rules, frozenset(self.marked), self.verdict, self.written or {})
        at_table = (
            finding("left-standing", "note", each.boxes)
            if each.severity == "error" and each.boxes and self.standing >= set(each.boxes)
            else each
            for each in self.table_findings
        )
        return (*self.photo_findings, *broken, *mismatches, *at_table)

    @property
    def status(self) -> Status:
        open_findings = (f for f in self.findings if not (self.accepted and f.code in REVIEW_CODES))
        return "review" if self.doubtful else status_of(open_findings)

    def to_dict(self) -> dict[str, Any]:
        optional: dict[str, Any] = {"letter": self.letter} if self.rules.letters else {}
        if self.rules.any_order:
            optional["numbers"] = {row: list(numbers) for row, numbers in self.numbers.items()}
        if doubles := self.rules.mechanic(DoubleCells):
            optional["double_cells"] = list(doubles.cells)
        if self.readings:
            optional["readings"] = [
                {
                    "key": r.key,
                    "text": r.text(),
                    "marked": list(r.marked),
                    "total": self.total_of(r),
                }
                for r in self.readings
            ]
        return {
            "variant": self.variant,
            **optional,
            "player": self.player,
            "template": self.template,
            "corners": [[round(x), round(y)] for x, y in self.corners],
            "marked": list(self.marked),
            "doubtful": list(self.doubtful),
            "score": self.score.to_dict(),
            "total_as_marked": self.total_as_marked,
            "written": dict(self.written) if self.written else None,
            "findings": [each.to_dict() for each in self.findings],
            "status": self.status,
            "probabilities": dict(self.probabilities),
        }
