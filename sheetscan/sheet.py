"""One sheet as it was read. Its score and findings follow from that by the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sheetscan.rules.audit import audit
from sheetscan.rules.checks import judge, known_boxes
from sheetscan.rules.table import Played, check_table
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.rules.verdict import REVIEW_CODES, Finding, Score, Status, Verdict, status_of

Point = tuple[float, float]
Quad = tuple[Point, ...]
"""Four corners, clockwise from the sheet's own top left, in pixels of the full-size picture."""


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
    lock_after: int | None = None
    photo_findings: tuple[Finding, ...] = ()
    outlines: dict[str, Quad] = field(default_factory=dict, repr=False)
    """Where each located box lies, and each field for a total under its key in `score`."""
    label: str | None = None
    """The text of the QR code on a sheet that sheetscan printed."""
    accepted: bool = False
    """A person has vouched for the marks, so nothing is left to review."""
    table_findings: tuple[Finding, ...] = ()

    @property
    def variant(self) -> str:
        return self.rules.key

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.marked, self.rules, self.lock_after, self.letter)

    @property
    def score(self) -> Score:
        return self.verdict.score

    @property
    def total_as_marked(self) -> int:
        return self.verdict.total_as_marked

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        bar_unread = any(finding.code == "bar-not-read" for finding in self.photo_findings)
        restated = {(finding.code, finding.boxes) for finding in self.table_findings}
        broken = [
            finding
            for finding in self.verdict.findings
            if not (bar_unread and finding.code == "bonus-bar-short")
            and (finding.code, finding.boxes) not in restated
        ]
        mismatches = audit(self.rules, frozenset(self.marked), self.verdict, self.written or {})
        return (*self.photo_findings, *broken, *mismatches, *self.table_findings)

    @property
    def status(self) -> Status:
        open_findings = (f for f in self.findings if not (self.accepted and f.code in REVIEW_CODES))
        return "review" if self.doubtful else status_of(open_findings)

    def to_dict(self) -> dict[str, Any]:
        return {
            "variant": self.variant,
            **({"letter": self.letter} if self.rules.letters else {}),
            "template": self.template,
            "corners": [[round(x), round(y)] for x, y in self.corners],
            "marked": list(self.marked),
            "doubtful": list(self.doubtful),
            "score": self.score.to_dict(),
            "total_as_marked": self.total_as_marked,
            "written": dict(self.written) if self.written else None,
            "findings": [finding.to_dict() for finding in self.findings],
            "status": self.status,
            "probabilities": dict(self.probabilities),
        }


def corrected(sheet: Sheet, mark: Iterable[str] = (), clear: Iterable[str] = ()) -> Sheet:
    """The sheet after a person has said what these boxes show."""
    marked, cleared = known_boxes(mark, sheet.rules), known_boxes(clear, sheet.rules)
    answered = marked | cleared
    return replace(
        sheet,
        marked=sheet.rules.in_order((set(sheet.marked) | marked) - cleared),
        doubtful=tuple(box for box in sheet.doubtful if box not in answered),
        photo_findings=tuple(
            finding
            for finding in sheet.photo_findings
            if not finding.boxes or (set(finding.boxes) & set(sheet.doubtful)) - answered
        ),
    )


def with_rules(sheet: Sheet, rules: Variant, letter: str | None) -> Sheet:
    """The same marks in the same places, after a person has named the variant."""
    moved = sheet.rules.same_places(rules)
    marked, doubtful = (
        rules.in_order({moved[box] for box in boxes if box in moved})
        for boxes in (sheet.marked, sheet.doubtful)
    )
    findings = tuple(f for f in sheet.photo_findings if f.code != "unknown-layout")
    return replace(
        sheet, rules=rules, letter=letter, marked=marked, doubtful=doubtful, photo_findings=findings
    )


def accepted(sheet: Sheet) -> Sheet:
    notes = tuple(f for f in sheet.photo_findings if f.code not in REVIEW_CODES)
    return replace(sheet, accepted=True, doubtful=(), photo_findings=notes)


def at_one_table(
    sheets: Sequence[Sheet], players: Sequence[str], complete: bool = True
) -> list[Sheet]:
    """The sheets of one game, each with the table findings that concern it."""
    played = [
        Played(player, s.rules, frozenset(s.marked), s.verdict, s.status == "review")
        for s, player in zip(sheets, players, strict=True)
    ]
    concerns = list(check_table(played, complete)) if played else []
    found = [tuple(f for which, f in concerns if n in which) for n in range(len(sheets))]
    return [replace(s, table_findings=f) if f else s for s, f in zip(sheets, found, strict=True)]


def to_record(sheet: Sheet) -> dict[str, Any]:
    """The reading as tournament files store it: format 1 must stay readable for good."""
    return {
        "variant": sheet.variant,
        "numbers": sheet.rules.numbers,
        "letter": sheet.letter,
        "template": sheet.template,
        "corners": sheet.corners,
        "marked": sheet.marked,
        "doubtful": sheet.doubtful,
        "written": sheet.written,
        "findings": [finding.to_dict() for finding in sheet.photo_findings],
        "label": sheet.label,
    }


def from_record(record: dict[str, Any], lock_after: int | None = None) -> Sheet:
    return Sheet(
        rules=find_variant(record["variant"]).renumbered(tuple(map(tuple, record["numbers"]))),
        letter=record["letter"],
        template=record["template"],
        corners=tuple((x, y) for x, y in record["corners"]),
        marked=tuple(record["marked"]),
        doubtful=tuple(record["doubtful"]),
        written=record["written"],
        photo_findings=tuple(map(Finding.from_dict, record["findings"])),
        label=record["label"],
        lock_after=lock_after,
    )
