"""The table checks. They compare the sheets of one game, and never change a score."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sheetscan.rules.variants import PENALTIES, Variant
from sheetscan.rules.verdict import Finding, Severity, Verdict

_PLAYERS = range(2, 9)

Concern = tuple[Sequence[int], Finding]
"""A finding, and the positions of the sheets that it is about."""


@dataclass(frozen=True)
class Played:
    """One sheet of a game."""

    player: str
    rules: Variant
    marked: frozenset[str]
    verdict: Verdict
    unsure: bool = False

    @property
    def penalties(self) -> int:
        return len(self.marked.intersection(PENALTIES))

    @property
    def crosses(self) -> int:
        return sum(not box.endswith("-lock") for box in self.marked) - self.penalties


def check_table(sheets: Sequence[Played], complete: bool = True) -> Iterator[Concern]:
    """`complete` says that no player's sheet is missing, which some checks need."""
    closed = {r.id for s in sheets for r in s.rules.rows if r.lock in s.verdict.counted}
    yield from _duplicates(sheets)
    yield from _endings(sheets, closed, complete)
    if len(names := dict.fromkeys(sheet.rules.name for sheet in sheets)) > 1:
        message = f"The sheets are of different variants: {', '.join(names)}."
        yield _everyone(sheets, "mixed-variants", "warning", message)
    if len(sheets) not in _PLAYERS and (complete or len(sheets) > _PLAYERS[-1]):
        message = f"A game has 2 to 8 sheets, and this one has {len(sheets)}."
        yield _everyone(sheets, "player-count", "warning", message)
    if complete and len(sheets) > 1:
        yield from _lone_locks(sheets, closed)
        yield from _counts(sheets)


def _everyone(sheets: Sequence[Played], code: str, severity: Severity, message: str) -> Concern:
    return range(len(sheets)), Finding(code, severity, (), message)


def _names(sheets: Sequence[Played], which: Iterable[int]) -> str:
    return " and ".join(sheets[n].player for n in which)


def _alike(keys: Iterable[Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for position, key in enumerate(keys):
        groups[key].append(position)
    return [group for group in groups.values() if len(group) > 1]


def _duplicates(sheets: Sequence[Played]) -> Iterator[Concern]:
    for group in _alike(sheet.marked for sheet in sheets):
        message = f"{_names(sheets, group)} have identical marks. Was one sheet taken twice?"
        yield group, Finding("duplicate-sheet", "warning", (), message)
    for group in _alike(sheet.player.casefold() for sheet in sheets):
        message = f"{sheets[group[0]].player} has {len(group)} sheets in this game."
        yield group, Finding("duplicate-player", "error", (), message)


def _endings(sheets: Sequence[Played], closed: set[str], complete: bool) -> Iterator[Concern]:
    out = [n for n, sheet in enumerate(sheets) if sheet.penalties == len(PENALTIES)]
    if complete and len(closed) < 2 and not out:
        message = (
            "Fewer than two rows are closed, and nobody has four penalties. A sheet may be "
            "missing or misread, or the game was stopped early."
        )
        yield _everyone(sheets, "no-end-condition", "warning", message)
    if len(closed) == 3:
        message = "Three rows are closed. That is legal if the last two closed on one roll."
        yield _everyone(sheets, "too-many-closed-rows", "note", message)
    if len(closed) == 4:
        message = "All four rows are closed, which takes a variant's free crosses or a mistake."
        yield _everyone(sheets, "too-many-closed-rows", "warning", message)
    if out and len(closed) >= 2:
        message = (
            f"Two rows are closed, and there are four penalties for {_names(sheets, out)}. "
            "The game ends at once at the first of these."
        )
        yield _everyone(sheets, "two-end-conditions", "warning", message)
    if len(out) > 1:
        message = f"{_names(sheets, out)} have four penalties each; the first ends the game."
        severity: Severity = "warning" if any(sheets[n].unsure for n in out) else "error"
        yield out, Finding("several-fourth-penalties", severity, (), message)


def _lone_locks(sheets: Sequence[Played], closed: set[str]) -> Iterator[Concern]:
    # A lock that was missed on a doubtful sheet must not get another player accused.
    all_sure = not any(sheet.unsure for sheet in sheets)
    for n, sheet in enumerate(sheets):
        for finding in sheet.verdict.findings:
            if finding.code == "lock-without-number":
                row = finding.boxes[0].removesuffix("-lock")
                start = f"{sheet.player} crossed the {row} lock without its number"
                if row in closed:
                    message = f"{start}, as a reminder that another player closed the row."
                    yield [n], Finding(finding.code, "note", finding.boxes, message)
                elif all_sure:
                    message = f"{start}, and nobody closed that row. The lock is not counted."
                    yield [n], Finding(finding.code, "error", finding.boxes, message)


def _counts(sheets: Sequence[Played]) -> Iterator[Concern]:
    if any(s.rules.links or s.rules.bar or s.rules.rewards for s in sheets):
        return  # these variants give crosses for free
    fewest = min(sheets, key=lambda sheet: sheet.crosses + sheet.penalties)
    most = (len(sheets) + 1) * (fewest.crosses + fewest.penalties + 1)
    for n, sheet in enumerate(sheets):
        if sheet.crosses + 2 * sheet.penalties > most:
            message = (
                f"{sheet.player} has more marks than the turns on the sheet of {fewest.player} "
                "allow. Are the sheets of one game?"
            )
            yield [n], Finding("impossible-counts", "warning", (), message)
