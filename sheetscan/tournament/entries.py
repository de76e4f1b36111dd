"""A sheet as the tournament sees it: whose it is, what it is worth, and what is open about it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sheetscan.inputs.folders import natural_order
from sheetscan.rules.findings import Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.tournament.decisions import Decision
from sheetscan.tournament.memo import Memo
from sheetscan.tournament.paths import Place
from sheetscan.tournament.rulings import Ruled, error_key, ruled
from sheetscan.tournament.store import Contents


@dataclass
class Entry:
    id: int
    digest: str | None
    files: list[str]
    """Every copy of its photo; none for a sheet that was entered by hand."""
    page: int
    decisions: list[Decision]
    ruled: Ruled
    sheet: Sheet
    """After the decisions, and with the findings of its table."""
    place: Place = field(default_factory=Place)
    date: str | None = None
    unowned: str | None = None
    """Why it is nobody's yet."""
    unplaced: str | None = None
    """Why it earns no points for its place at a table yet."""
    rivals: list[int] = field(default_factory=list)
    """Other sheets of the same player and round."""
    counts: bool = False

    @property
    def read_as(self) -> tuple[str, ...]:
        return self.ruled.read.marked

    @property
    def void(self) -> bool:
        return self.ruled.void

    @property
    def has_marks(self) -> bool:
        """False where an entered total stands in their place."""
        return self.ruled.entered_total is None

    @property
    def total(self) -> int:
        entered = self.ruled.entered_total
        return self.sheet.score.total if entered is None else entered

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
        actions = [decision.action for decision in self.decisions]
        entering = ["enter", "total"] if not self.files and not self.read_as else ["enter"]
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
        page = f", page {self.page}" if self.page > 1 else ""
        return self.files[0] + page if self.files else "entered by hand"

    @property
    def title(self) -> str:
        place = self.place
        parts = [place.round is not None and f"round {place.round}"]
        parts.append(place.table is not None and f"table {place.table}")
        return ", ".join(str(part) for part in [place.player or "Unknown player", *parts] if part)

    @property
    def state(self) -> str:
        """void, blank, unassigned, duplicate, or the sheet's own status."""
        flags = {
            "void": self.void,
            "blank": self.blank,
            "unassigned": self.unowned or self.unplaced,
            "duplicate": self.rivals,
            "ok": not self.has_marks,
        }
        return next((name for name, flag in flags.items() if flag), None) or self.sheet.status

    @property
    def question(self) -> str | None:
        """What the organiser has to settle, apart from the sheet's own findings."""
        others = ", ".join(f"#{rival}" for rival in self.rivals)
        return {
            "blank": "It has no marks, and counts only once it is accepted.",
            "unassigned": self.unowned or self.unplaced,
            "duplicate": f"The same player and round as {others}. Keep the right one.",
        }.get(self.state)

    def to_dict(self) -> dict[str, Any]:
        readings = self.sheet.to_dict()["readings"] if self.sheet.readings else []
        return {
            "id": self.id,
            "file": self.files[0] if self.files else None,
            "page": self.page,
            **vars(self.place),
            "date": self.date,
            "state": self.state,
            "counts": self.counts,
            "question": self.question,
            "variant": self.sheet.variant,
            "marked": list(self.sheet.marked),
            "read_as": list(self.read_as),
            "doubtful": list(self.doubtful),
            "readings": readings if self.has_marks else [],
            "score": self.score,
            "entered_total": self.ruled.entered_total,
            "findings": [finding.to_dict() for finding in self.findings],
        }


def build_entries(contents: Contents, decisions: Iterable[Decision], memo: Memo) -> list[Entry]:
    """Without their owners. A sheet whose photo has left the folder is left out."""
    paths, by_sheet = defaultdict(list), defaultdict(list)
    for path, digest in contents.files.items():
        paths[digest].append(path)
    for decision in decisions:
        by_sheet[decision.sheet].append(decision)
    entries, lock_after = [], contents.settings.lock_after
    for stored in contents.sheets:
        own, files = by_sheet[stored.id], paths[stored.digest or ""]
        if files or any(decision.action == "enter" for decision in own):
            key = stored, lock_after, repr(own)
            result = memo.get(key, ruled, stored, own, lock_after)
            files = sorted(files, key=natural_order) if files[1:] else files
            entries.append(
                Entry(stored.id, stored.digest, files, stored.page, own, result, result.sheet)
            )
    return entries


def choose_counted(entries: Iterable[Entry]) -> None:
    """Of several sheets for one player and round, the first counts until one is voided."""
    seats = defaultdict(list)
    for entry in entries:
        if not (entry.void or entry.blank or entry.unowned):
            seats[entry.place.player, entry.place.round].append(entry)
    for rivals in seats.values():
        rivals[0].counts = True
        for entry in rivals:
            entry.rivals = [other.id for other in rivals if other is not entry]


def by_table(entries: Iterable[Entry]) -> dict[tuple[int, int | None], list[Entry]]:
    """Those that count, by round and table."""
    tables = defaultdict(list)
    for entry in entries:
        if entry.counts:
            tables[entry.place.round or 0, entry.place.table].append(entry)
    return tables
