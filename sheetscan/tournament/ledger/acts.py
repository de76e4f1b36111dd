"""All that an entry of the log can say. Tags and fields are a stored format: only add to them."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from msgspec import Struct

from sheetscan.rules.sheet import Quad

Offer = Literal["same-paper", "reading", "house-rule", "place"]
"""The kinds of change that are put to the referee."""


@dataclass(frozen=True)
class Place:
    round: int | None = None
    table: int | None = None
    player: str | None = None

    @property
    def complete(self) -> bool:
        return bool(self.player) and self.round is not None

    def over(self, other: "Place") -> "Place":
        """This, with the other's parts where it has none."""
        return Place(
            self.round or other.round, self.table or other.table, self.player or other.player
        )


class Act(Struct, frozen=True, tag=str.lower):
    words: ClassVar[str] = ""
    """How the log puts it. `wording` fills in the fields."""

    @property
    def routine(self) -> bool:
        """Whether the list of decisions leaves it out."""
        return False


class Placing(Act, frozen=True):
    round: int | None = None
    table: int | None = None
    player: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.round, self.table, self.player)


# What has come in. These are facts, so they cannot be undone.


class Evidence(Act, frozen=True):
    @property
    def routine(self) -> bool:
        return True


class Arrived(Evidence, frozen=True):
    words = "{path} arrived"
    path: str
    digest: str


class Gone(Evidence, frozen=True):
    words = "{path} is gone"
    path: str


class Read(Evidence, frozen=True):
    words = "Read a file"
    digest: str
    options: str
    """Those that it was read with."""
    errors: tuple[tuple[int, str, str], ...] = ()
    """Page, code and message."""
    unread: tuple[tuple[int, Quad], ...] = ()
    passed_over: tuple[tuple[int, str], ...] = ()


class Seen(Evidence, frozen=True):
    """A sheet in a photo. It is a paper of its own until it is merged. The record has its marks."""

    words = "Read its marks"
    digest: str | None = None
    """None for a sheet that was entered by hand."""
    page: int = 1


class Sent(Evidence, frozen=True):
    """What the sender of a photo said about it, or about one of its sheets."""

    words = "Handed in as {place}"
    digest: str
    place: Place


# What sheetscan concludes from that.


class Compared(Evidence, frozen=True):
    words = "Compared the new sheets with the known ones"


class Alike(Evidence, frozen=True):
    words = "It may be the same paper as sheet #{other}"
    other: int


class File(Placing, frozen=True):
    """Makes a paper a result. It has the parts of the place that no decision has given."""

    words = "Filed as {place}"
    unless_seated: int | None = None
    """The table by the QR code or the form, which know of no swaps."""
    date: str | None = None

    @property
    def routine(self) -> bool:
        return True


class Refile(File, frozen=True):
    words = "Filed anew as {place}"

    @property
    def routine(self) -> bool:
        return False


class Reread(Act, frozen=True):
    """The paper's marks are now those of the entry's record."""

    words = "Read anew: {after} points, where it had {before}"
    readings: tuple[int, ...]
    """The entries that it was combined from."""
    shown: int
    """The one of them whose picture shows it best."""
    before: int
    after: int
    same_marks: bool

    @property
    def routine(self) -> bool:
        return self.same_marks


class Propose(Reread, frozen=True):
    """The same for a paper that has been ruled on, where it holds only once it is taken."""

    words = "A new reading would give {after} points, where it has {before}"


class Evenings(Act, frozen=True):
    words = "Numbered the evenings' rounds by date"
    numbers: dict[str, int]
    """The event's number for each evening's round, under keys like "2026-03-12/1"."""
    moved: tuple[tuple[int, int], ...] = ()
    """Each round that earlier entries name, and its number from now on."""

    @property
    def routine(self) -> bool:
        return not self.moved


# Decisions about one paper.


class OnPaper(Act, frozen=True):
    pass


class OnMarks(OnPaper, frozen=True):
    """After one of these, the marks are settled."""


class Boxes(OnMarks, frozen=True):
    mark: list[str]
    clear: list[str]
    variant: str | None = None


class Choose(Boxes, frozen=True, tag="reading"):
    text: str = ""

    @property
    def said(self) -> str:
        return f"Decided that {self.text}"


class NameVariant(OnMarks, frozen=True, tag="variant"):
    words = "Named the variant: {variant}"
    variant: str
    letter: str | None = None


class Accept(OnMarks, frozen=True):
    words = "Accepted the marks as they stand"


class Total(OnMarks, frozen=True):
    words = "Entered a total of {points}"
    points: int


class Stand(OnMarks, frozen=True):
    words = "Let stand, though against the rules: {boxes}"
    boxes: list[str]
    variant: str


class Uphold(OnMarks, frozen=True):
    words = "Upheld the rules: the illegal marks do not count"
    errors: list[str]


class Assign(Placing, OnPaper, frozen=True):
    words = "Assigned to {place}"
    code: str | None = None
    """A QR code that nobody knew, and that now stands for this player."""


class Enter(Placing, OnMarks, frozen=True):
    words = "Entered for {place}"


class Void(OnPaper, frozen=True):
    words = "Voided the sheet"


class Restore(OnPaper, frozen=True):
    words = "Restored the sheet"


class Confirm(OnPaper, frozen=True):
    words = "Confirmed the result without its photo"


class Take(OnPaper, frozen=True):
    words = "Took {offer}"
    offer: Offer


class Decline(OnPaper, frozen=True):
    words = "Declined {offer}"
    offer: Offer


class Merge(OnPaper, frozen=True):
    words = "Combined with sheet #{other}, which is the same paper"
    other: int


class Split(OnPaper, frozen=True):
    """It cancels the merging of that sheet, as an undo would."""

    words = "Split off sheet #{other}, which is another paper"
    other: int


# Decisions about the event.


class Attend(Act, frozen=True):
    player: str
    round: int


class Add(Attend, frozen=True):
    words = "Added {player}, who plays from {round} on"


class Join(Attend, frozen=True):
    words = "{player} plays from {round} on"


class Return(Attend, frozen=True):
    words = "{player} plays again from {round} on"


class Withdraw(Attend, frozen=True):
    words = "{player} does not play from {round} on"


class Absent(Attend, frozen=True):
    words = "{player} does not play {round}"


class Remove(Act, frozen=True):
    words = "Removed {player} from the event"
    player: str


class Rename(Act, frozen=True):
    words = "{old} is now spelled {new}"
    old: str
    new: str


class Adjust(Act, frozen=True):
    words = "{points:+} points for {player} in {round}: {reason}"
    player: str
    round: int
    points: int
    reason: str


class Seat(Act, frozen=True):
    words = "Seated {round}"
    round: int
    tables: list[list[str]]
    final: bool
    semi_final: bool = False
    starters: tuple[str, ...] = ()


class Swap(Act, frozen=True):
    words = "{player} and {other} swapped seats in {round}"
    round: int
    player: str
    other: str


class Move(Act, frozen=True):
    words = "{player} sits at table {table} in {round}"
    round: int
    player: str
    table: int


class Dismiss(Act, frozen=True):
    words = "Dismissed as no sheet: {file}"
    problem: str
    file: str


class Close(Act, frozen=True):
    words = "Closed the event as final"


class Options(Act, frozen=True):
    words = "Set the options: {changes}"
    changes: dict[str, Any]
    """Fields of `Settings`."""


class Roster(Act, frozen=True):
    words = "Took in a roster of {names} players"
    names: tuple[str, ...] = ()
    file: str | None = None
    """Relative to the folder. None for a roster that was given on the page."""
    column: str | None = None


class Undo(Evidence, frozen=True):
    words = "Undid no. {entries}"
    entries: tuple[int, ...]


class Damaged(Act, frozen=True):
    """Stands for a decision that can no longer be understood."""

    words = "A damaged decision"


def _kinds(base: type[Act]) -> list[type[Act]]:
    return [kind for each in base.__subclasses__() for kind in (each, *_kinds(each))]


KINDS = {k.__struct_config__.tag: k for k in _kinds(Act) if k.words or issubclass(k, Boxes)}
