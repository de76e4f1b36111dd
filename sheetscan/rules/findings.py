"""What there is to say about a sheet, and the status that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from sheetscan.rules.wording import advice, catalogue, sentence

Severity = Literal["error", "warning", "note"]
Status = Literal["ok", "illegal", "review"]

REVIEW_CODES = frozenset(
    {
        "unclear-marks",
        "unfamiliar-marks",
        "two-games",
        "hidden-boxes",
        "poor-photo",
        "unknown-layout",
        "unknown-sheet-letter",
        "written-mismatch",
    }
)


@dataclass(frozen=True)
class Finding:
    """Public: `to_dict()`, and the attributes that are named like its keys."""

    code: str
    severity: Severity
    boxes: tuple[str, ...]
    message: str
    reason: str = field(default="", repr=False, compare=False)
    """Its key in `languages/`. Findings stored by the first release have none."""
    facts: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)

    def text(self, language: str = "en") -> str:
        """The message for a page: translated, and without advice for the command line."""
        if self.reason not in catalogue(language)["texts"]:
            return self.message
        return sentence(self.reason, {"boxes": self.boxes, **self.facts}, language)

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "boxes": list(self.boxes),
            "message": self.message,
        }


def finding(reason: str, severity: Severity, boxes: Iterable[str] = (), **facts: Any) -> Finding:
    """`reason` is a code, or "code/detail" where a code has several texts."""
    named = {"boxes": tuple(boxes), **facts}
    message = f"{sentence(reason, named)} {advice(reason, named)}".strip()
    return Finding(reason.partition("/")[0], severity, named["boxes"], message, reason, facts)


def status_of(findings: Iterable[Finding]) -> Status:
    """Review comes first, so that a misread never accuses anyone."""
    findings = list(findings)
    if any(each.code in REVIEW_CODES for each in findings):
        return "review"
    return "illegal" if any(each.severity == "error" for each in findings) else "ok"


@dataclass(frozen=True)
class Breach:
    """A broken rule, and what it does to the boxes that count."""

    finding: Finding
    dropped: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
