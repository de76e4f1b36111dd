"""What the rules say about one sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Severity = Literal["error", "warning", "note"]
Status = Literal["ok", "illegal", "review"]

REVIEW_CODES = frozenset(
    {
        "unclear-marks",
        "hidden-boxes",
        "poor-photo",
        "unknown-layout",
        "unknown-sheet-letter",
        "written-mismatch",
    }
)


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    boxes: tuple[str, ...]
    message: str

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "boxes": list(self.boxes)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Finding":
        return cls(data["code"], data["severity"], tuple(data["boxes"]), data["message"])


@dataclass(frozen=True)
class Score:
    """Points; `penalties` is the positive amount taken off."""

    red: int
    yellow: int
    green: int
    blue: int
    bonus: int
    penalties: int

    @property
    def total(self) -> int:
        return self.red + self.yellow + self.green + self.blue + self.bonus - self.penalties

    def to_dict(self) -> dict[str, int]:
        return {**vars(self), "total": self.total}


def status_of(findings: Iterable[Finding]) -> Status:
    """Review comes first, so that a misread never accuses anyone."""
    findings = list(findings)
    if any(finding.code in REVIEW_CODES for finding in findings):
        return "review"
    return "illegal" if any(finding.severity == "error" for finding in findings) else "ok"


@dataclass(frozen=True)
class Verdict:
    score: Score
    score_as_marked: Score
    findings: tuple[Finding, ...]
    counted: frozenset[str]
    """The boxes that score: the legal marks, and locks that were earned but not crossed."""

    @property
    def total_as_marked(self) -> int:
        return self.score_as_marked.total

    @property
    def status(self) -> Status:
        return status_of(self.findings)

    def to_dict(self) -> dict[str, Any]:
        return {
            "score": self.score.to_dict(),
            "total_as_marked": self.total_as_marked,
            "findings": [finding.to_dict() for finding in self.findings],
            "status": self.status,
        }
