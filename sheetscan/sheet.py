"""One sheet as it was read. Its score and findings follow from that by the rules."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sheetscan.rules.audit import audit
from sheetscan.rules.checks import judge
from sheetscan.rules.variants import Variant
from sheetscan.rules.verdict import Finding, Score, Status, Verdict, status_of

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
        bar_unread = self.outlines and self.outlines.keys().isdisjoint(self.rules.bar)
        broken = [
            finding
            for finding in self.verdict.findings
            if not (bar_unread and finding.code == "bonus-bar-short")
        ]
        mismatches = audit(self.rules, frozenset(self.marked), self.verdict, self.written or {})
        return (*self.photo_findings, *broken, *mismatches)

    @property
    def status(self) -> Status:
        return "review" if self.doubtful else status_of(self.findings)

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
