"""What the rules say about one sheet."""

from dataclasses import dataclass
from typing import Any

from sheetscan.rules.findings import Finding, Status, status_of


def points(crosses: int) -> int:
    return crosses * (crosses + 1) // 2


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
