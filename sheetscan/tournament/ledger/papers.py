"""A paper: its readings, from any number of photos, and all that the log says about it."""

from dataclasses import dataclass, field
from typing import Any

from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.entries import SHEETSCAN, Entry

NEVER = -(2**62)
"""Comes before every entry's id."""

Reading = Entry[acts.Seen]


@dataclass(eq=False)
class Paper:
    id: int
    basis: Entry[Any]
    """The entry whose record has the marks that count."""
    readings: dict[int, Reading]
    """The latest of each sheet that has been merged into it, by that sheet's number."""
    combined: tuple[int, ...]
    """The readings from which marks were last worked out, whatever became of those."""
    proposed: Entry[acts.Propose] | None = None
    decisions: list[Entry[Any]] = field(default_factory=list)
    """Those that a person has made."""
    rulings: list[Entry[Any]] = field(default_factory=list)
    """Those of the decisions that settle its marks."""
    ordered: Place = field(default_factory=Place)
    """The parts of its place that the referee has given."""
    filing: acts.File | None = None
    placed: int = NEVER
    """The entry that gave it its player and round."""
    heard: int = NEVER
    """What paths and senders have said about its place up to this entry has been dealt with."""
    confirmed: int = NEVER
    void: bool = False
    lock_after: int | None = None
    """The house rule under which its marks were settled."""
    declined_rule: tuple[int | None] | None = None
    alike: list[int] = field(default_factory=list)
    """The papers that it may be."""

    @property
    def place(self) -> Place:
        return self.ordered.over(self.filing.place) if self.filing else self.ordered

    @property
    def filed(self) -> bool:
        return bool(self.filing) and self.place.complete

    @property
    def digests(self) -> list[str]:
        digests = (reading.act.digest for reading in self.readings.values())
        return list(dict.fromkeys(filter(None, digests)))

    @property
    def reading_ids(self) -> tuple[int, ...]:
        return tuple(sorted(reading.id for reading in self.readings.values()))

    def apply(self, entry: Entry[Any], lock_after: int | None) -> None:
        """`lock_after` is the house rule at the entry's time."""
        act = entry.act
        if isinstance(act, acts.OnPaper) and entry.author != SHEETSCAN:
            self.decisions.append(entry)
        if isinstance(act, acts.OnMarks):
            self.lock_after = self.lock_after if self.rulings else lock_after
            self.rulings.append(entry)
        match act:
            case acts.Seen():
                self.readings[entry.sheet or 0] = entry
            case acts.File():
                self.filing, self.heard, self.placed = act, entry.id, entry.id
            case acts.Propose():
                self.proposed, self.combined = entry, act.readings
            case acts.Reread():
                self.basis, self.proposed, self.combined = entry, None, act.readings
            case acts.Assign() | acts.Enter():
                before, self.ordered = self.place, act.place.over(self.ordered)
                moved = (before.player, before.round) != (self.place.player, self.place.round)
                self.heard, self.placed = entry.id, entry.id if moved else self.placed
            case acts.Alike():
                self.alike.append(act.other)
            case acts.Void() | acts.Restore():
                self.void = isinstance(act, acts.Void)
            case acts.Confirm() | acts.Accept() | acts.Total():
                self.confirmed = entry.id
            case acts.Take() | acts.Decline():
                self._answer(act, entry, lock_after)

    def _answer(
        self, act: acts.Take | acts.Decline, entry: Entry[Any], lock_after: int | None
    ) -> None:
        match isinstance(act, acts.Take), act.offer:
            case True, "reading" if self.proposed:
                self.basis, self.proposed = self.proposed, None
                # Whoever vouched for the old marks has not answered the doubts of the new ones.
                kept = [each for each in self.rulings if not isinstance(each.act, acts.Accept)]
                self.rulings = [*kept, entry]
            case True, "house-rule":
                self.lock_after = lock_after
            case False, "reading":
                self.proposed = None
            case False, "house-rule":
                self.declined_rule = (lock_after,)
            case False, "place":
                self.heard = entry.id
            case False, "same-paper":
                self.alike = []

    def absorb(self, other: "Paper") -> None:
        """This one keeps its place if it has one. The rulings on both hold."""
        self.readings |= other.readings
        if not self.rulings:
            self.lock_after = other.lock_after
        self.rulings = sorted([*self.rulings, *other.rulings], key=lambda entry: entry.id)
        self.decisions = sorted([*self.decisions, *other.decisions], key=lambda entry: entry.id)
        if not self.filed:
            self.ordered, self.heard = self.ordered.over(other.ordered), other.heard
            self.filing, self.placed = other.filing, other.placed
