"""The table checks. They compare the sheets of one game, and never change a score."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.findings import Finding, Severity, finding
from sheetscan.rules.sheet import Sheet

_PLAYERS = range(2, 9)

Concern = tuple[Sequence[int], Finding]
"""A finding, and the positions of the sheets that it is about."""


@dataclass(frozen=True)
class _Played:
    player: str
    sheet: Sheet

    @property
    def penalties(self) -> int:
        return sum(box in PENALTIES for box in self.sheet.marked)

    @property
    def crosses(self) -> int:
        rules = self.sheet.rules
        scoring = {box for row in rules.rows for box in rules.counts_in[row.id] if box != row.lock}
        return len(scoring.intersection(self.sheet.marked))

    @property
    def unsure(self) -> bool:
        return self.sheet.status == "review"


def at_one_table(
    sheets: Sequence[Sheet], players: Sequence[str], complete: bool = True
) -> list[Sheet]:
    """The sheets of one game, each with the table findings that concern it.

    `complete` says that no player's sheet is missing, which some checks need.
    """
    alone = [replace(s, table_findings=()) if s.table_findings else s for s in sheets]
    played = [_Played(player, sheet) for sheet, player in zip(alone, players, strict=True)]
    concerns = list(_check_table(played, complete)) if played else []
    found = [tuple(f for which, f in concerns if n in which) for n in range(len(sheets))]
    return [replace(s, table_findings=f) if f else s for s, f in zip(alone, found, strict=True)]


def _check_table(table: Sequence[_Played], complete: bool) -> Iterator[Concern]:
    sheets, everyone = [played.sheet for played in table], range(len(table))
    closed = {r.id for s in sheets for r in s.rules.rows if r.lock in s.verdict.counted}
    yield from _duplicates(table)
    yield from _endings(table, closed, complete)
    if len({sheet.rules.plays_with for sheet in sheets}) > 1:
        names = ", ".join(dict.fromkeys(sheet.rules.name for sheet in sheets))
        yield everyone, finding("mixed-variants", "warning", names=names)
    if len(table) not in _PLAYERS and (complete or len(table) > _PLAYERS[-1]):
        yield everyone, finding("player-count", "warning", count=len(table))
    if complete and len(table) > 1:
        yield from _lone_locks(table, closed)
        yield from _counts(table)


def _alike(keys: Iterable[Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for position, key in enumerate(keys):
        groups[key].append(position)
    return [group for group in groups.values() if len(group) > 1]


def _duplicates(table: Sequence[_Played]) -> Iterator[Concern]:
    for group in _alike(frozenset(played.sheet.marked) for played in table):
        yield group, finding("duplicate-sheet", "warning", players=[table[n].player for n in group])
    for group in _alike(played.player.casefold() for played in table):
        player = table[group[0]].player
        yield group, finding("duplicate-player", "error", player=player, count=len(group))


def _endings(table: Sequence[_Played], closed: set[str], complete: bool) -> Iterator[Concern]:
    out = [n for n, played in enumerate(table) if played.penalties == len(PENALTIES)]
    players, everyone = [table[n].player for n in out], range(len(table))
    if complete and len(closed) < 2 and not out:
        yield everyone, finding("no-end-condition", "warning")
    if len(closed) == 3:
        yield everyone, finding("too-many-closed-rows/three", "note")
    if len(closed) == 4:
        yield everyone, finding("too-many-closed-rows/four", "warning")
    if out and len(closed) >= 2:
        yield everyone, finding("two-end-conditions", "warning", players=players)
    if len(out) > 1:
        severity: Severity = "warning" if any(table[n].unsure for n in out) else "error"
        yield out, finding("several-fourth-penalties", severity, players=players)


def _lone_locks(table: Sequence[_Played], closed: set[str]) -> Iterator[Concern]:
    # A lock that was missed on a doubtful sheet must not get another player accused.
    all_sure = not any(played.unsure for played in table)
    for n, played in enumerate(table):
        for lone in played.sheet.verdict.findings:
            if lone.code == "lock-without-number":
                facts = {"player": played.player, "row": lone.facts["row"]}
                if facts["row"] in closed:
                    yield [n], finding("lock-without-number/reminder", "note", lone.boxes, **facts)
                elif all_sure:
                    yield [n], finding("lock-without-number/open", "error", lone.boxes, **facts)


def _counts(table: Sequence[_Played]) -> Iterator[Concern]:
    if any(each.free_crosses for played in table for each in played.sheet.rules.mechanics):
        return
    fewest = min(table, key=lambda played: played.crosses + played.penalties)
    most = (len(table) + 1) * (fewest.crosses + fewest.penalties + 1)
    for n, played in enumerate(table):
        if played.crosses + 2 * played.penalties > most:
            players = {"player": played.player, "other": fewest.player}
            yield [n], finding("impossible-counts", "warning", (), **players)
