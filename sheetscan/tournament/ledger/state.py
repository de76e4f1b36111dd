"""What replaying the log gives. It depends on the entries alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import msgspec

from sheetscan.errors import UnreadableError
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.database import FILE_NAME
from sheetscan.tournament.ledger.entries import ABOUT_A_PAPER, SHEETSCAN, Entry
from sheetscan.tournament.ledger.papers import NEVER, Paper, Reading
from sheetscan.tournament.ledger.settings import Settings

A = TypeVar("A", bound=acts.Act)


@dataclass
class Stay:
    """A photo's time at one path, by the entries that began and ended it."""

    path: str
    since: int
    until: int | None = None


class State:
    def __init__(self, log: Sequence[Entry[Any]]) -> None:
        self.log: list[Entry[Any]] = []
        self.undone_by = {n: e for e in log if type(e.act) is acts.Undo for n in e.act.entries}
        splits = (e for e in log if type(e.act) is acts.Split and e.id not in self.undone_by)
        self._split_at = {entry.act.other: entry.id for entry in splits}
        self.settings, self.roster, self.closed = Settings(), acts.Roster(), False
        self.dated_rounds: dict[str, int] = {}
        self.files: dict[str, str] = {}
        """The digest of each path."""
        self.stays: dict[str, list[Stay]] = defaultdict(list)
        self.replaced: dict[int, str] = {}
        """By the entry of a file's arrival: the digest of the one whose place it took."""
        self.reads: dict[str, acts.Read] = {}
        self.hand_ins: dict[str, list[Entry[acts.Sent]]] = defaultdict(list)
        self.readings: dict[int, Reading] = {}
        """By their entries' ids."""
        self.sheets_in: dict[str | None, dict[int, Reading]] = defaultdict(dict)
        """For each photo, the latest reading of each of its sheets."""
        self.papers: dict[int, Paper] = {}
        self.last_sheet = 0
        self.uncompared: set[int] = set()
        """The sheets that may yet turn out to be known papers."""
        self.decisions: list[Entry[Any]] = []
        """Those about the event as a whole that are in force."""
        self._merged: dict[int, int] = {}
        self._replay(_renumbered(log))

    def extend(self, entries: Sequence[Entry[Any]]) -> bool:
        """False if these change what earlier ones mean, so that only a new replay will do."""
        if any(isinstance(entry.act, acts.Undo | acts.Split | acts.Evenings) for entry in entries):
            return False
        self._replay(entries)
        return True

    @property
    def lags(self) -> bool:
        """Whether a reading has still to be compared, or combined with its paper's others."""
        papers = self.papers.values()
        return bool(self.uncompared) or any(p.combined != p.reading_ids for p in papers)

    def said(self, kind: type[A]) -> Iterator[A]:
        return (entry.act for entry in self.decisions if isinstance(entry.act, kind))

    def paper(self, number: int | None) -> Paper | None:
        """With this number, or the one that it has been merged into."""
        while number in self._merged:
            number = self._merged[number]
        return self.papers.get(number or 0)

    def paths(self, digest: str | None) -> list[str]:
        """Where a photo lies now."""
        return [stay.path for stay in self.stays.get(digest or "", ()) if stay.until is None]

    def stays_of(self, paper: Paper) -> list[Stay]:
        return [stay for digest in paper.digests for stay in self.stays.get(digest, ())]

    def _replay(self, entries: Sequence[Entry[Any]]) -> None:
        for entry in entries:
            self.log.append(entry)
            if entry.id in self.undone_by:
                self._apply_undone(entry)
            elif isinstance(entry.act, ABOUT_A_PAPER):
                self._apply_to_paper(entry.sheet or 0, entry)
            else:
                self._apply(entry)

    def _apply(self, entry: Entry[Any]) -> None:
        match act := entry.act:
            case acts.Arrived():
                if act.path in self.files:
                    self.replaced[entry.id] = self.files[act.path]
                self._leave(act.path, entry.id)
                self.files[act.path] = act.digest
                self.stays[act.digest].append(Stay(act.path, entry.id))
            case acts.Read():
                self.reads[act.digest] = act
            case acts.Gone():
                self._leave(act.path, entry.id)
            case acts.Sent():
                self.hand_ins[act.digest].append(entry)
            case acts.Compared():
                self.uncompared.clear()
            case acts.Evenings():
                self.dated_rounds = act.numbers
            case acts.Options():
                try:
                    changed = msgspec.structs.asdict(self.settings) | act.changes
                    self.settings = msgspec.convert(changed, Settings)
                except ValueError:
                    cause = f"{FILE_NAME} is damaged (in entry {entry.id}). Restore a copy."
                    raise UnreadableError(cause) from None
            case _ if not act.routine:
                self.roster = act if isinstance(act, acts.Roster) else self.roster
                self.closed |= isinstance(act, acts.Close)
                self.decisions.append(entry)

    def _leave(self, path: str, number: int) -> None:
        for stay in self.stays.get(self.files.pop(path, ""), ()):
            if stay.path == path and stay.until is None:
                stay.until = number

    def _apply_to_paper(self, number: int, entry: Entry[Any]) -> None:
        act, paper = entry.act, self.paper(number)
        if isinstance(act, acts.Seen):
            self.readings[entry.id] = self.sheets_in[act.digest][number] = entry
            if paper is None:
                self.papers[number] = Paper(number, entry, {number: entry}, (entry.id,))
                self.last_sheet = max(self.last_sheet, number)
                self.uncompared.update([number] if act.digest and entry.id > 0 else [])
                return
        if paper is None or (isinstance(act, acts.Reread) and not self._rests_on(act, paper)):
            return
        if isinstance(act, acts.Merge) and self._split_at.get(act.other, NEVER) > entry.id:
            return
        paper.apply(entry, self.settings.lock_after)
        if isinstance(act, acts.Merge) and (other := self.paper(act.other)) and other is not paper:
            paper.absorb(self.papers.pop(other.id))
            self._merged[other.id] = paper.id
            if entry.author != SHEETSCAN:  # the referee has seen where both lie
                paper.heard = entry.id

    def _rests_on(self, act: acts.Reread, paper: Paper) -> bool:
        """False once one of the photos that it combined has been split off."""
        readings = map(self.readings.get, act.readings)
        return all(reading and reading.sheet in paper.readings for reading in readings)

    def _apply_undone(self, entry: Entry[Any]) -> None:
        """What the referee has taken back must not be concluded once more."""
        if not (paper := self.paper(entry.sheet)):
            return
        if isinstance(entry.act, acts.Refile):
            paper.heard = entry.id
        elif isinstance(entry.act, acts.Reread) and paper.reading_ids == entry.act.readings:
            paper.combined = entry.act.readings


def _renumbered(log: Sequence[Entry[Any]]) -> Sequence[Entry[Any]]:
    """With each round under the number that it has now that all evenings are in order."""
    if not any(type(entry.act) is acts.Evenings and entry.act.moved for entry in log):
        return log
    entries, now = [], dict[int | None, int]()
    for entry in reversed(log):
        act = entry.act
        if isinstance(act, acts.Evenings):
            now |= {old: now.get(new, new) for old, new in act.moved}
        elif (number := getattr(act, "round", None)) in now:
            entry = replace(entry, act=msgspec.structs.replace(act, round=now[number]))
        entries.append(entry)
    return entries[::-1]
