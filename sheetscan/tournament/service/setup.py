"""The roster, the players' comings and goings, and the options."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from sheetscan.errors import UsageError
from sheetscan.inputs.files import digest_of
from sheetscan.rules.checks import lock_threshold
from sheetscan.rules.variants import find_variant
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.database import FILE_NAME
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.settings import MOST_ROUNDS, TABLE_SIZES, Settings
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.people.names import checked_name, name_key, player_code, tidy
from sheetscan.tournament.people.players import Players, respellings
from sheetscan.tournament.people.roster import Roster, load_roster
from sheetscan.tournament.service.base import Tournament, known_player

_USUAL_ROSTERS = [f"{n}.{kind}" for n in ("players", "roster") for kind in ("csv", "xlsx", "txt")]
_LONGEST_TITLE = 120
_MOST_NAMES_TOLD = 8


class Setup:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._log = tournament, tournament.log
        self._folder = tournament.folder

    def configure(self, **changes: Any) -> None:
        """Keeps these fields of `Settings`."""
        if "title" in changes:
            changes["title"] = tidy(changes["title"] or "") or None
        before = self._tournament.event().settings
        if changes := {key: new for key, new in changes.items() if new != getattr(before, key)}:
            _check(msgspec.convert(changes, Settings))
            with self._tournament.changing(even_if_closed=changes.keys() == {"title"}):
                self._tournament.decide(acts.Options(changes))

    def holds(self, path: Path) -> bool:
        """Whether writing to this path would destroy the roster, the log or a photo."""
        state = self._tournament.event().state
        names = [FILE_NAME, *state.files, *filter(None, [state.roster.file, *self._roster_files()])]
        return path.exists() and path.resolve() in {(self._folder / n).resolve() for n in names}

    def has_played_sheets(self, path: Path) -> bool:
        """Whether this file is more than a print file that can be written again."""
        played = (result for result in self._tournament.event().results if not result.blank)
        files = {self._folder / file for result in played for file in result.files}
        return path.exists() and path.resolve() in {file.resolve() for file in files}

    def follow_roster(self, file: Path | None = None, name_column: str | None = None) -> list[str]:
        """Takes in this roster, or else the folder's if it is new or changed.

        Returns what to tell the organiser. A roster that nobody asked for raises no error: that is
        kept for all screens to show, and the last good roster stays in force.
        """
        if file or name_column:
            return self._log.even_if_read_only(lambda: self._take_named(file, name_column))
        return [] if self._tournament.event().closed else self._log.even_if_read_only(self._follow)

    def _follow(self) -> list[str]:
        kept, told, error = self._tournament.event().state.roster, [], []
        if name := self._roster_to_read():
            column = kept.column if name == kept.file else None
            try:
                told = self.take_roster(load_roster(self._folder / name, column), name, column)
            except UsageError as failure:
                error = [str(failure)]
        self._log.set_notices("roster-error", error)
        return told

    def _take_named(self, file: Path | None, name_column: str | None) -> list[str]:
        event = self._tournament.event()
        kept = event.state.roster
        if file:
            home, whole = self._folder.resolve(), file.resolve()
            name = (whole.relative_to(home) if home in whole.parents else whole).as_posix()
        elif found := self._roster_to_read() or kept.file:
            name, file = found, self._folder / found
        else:
            raise UsageError("--name-column needs a roster. Name one with --roster.")
        column = name_column or (kept.column if name == kept.file else None)
        roster = load_roster(file, column)
        if event.closed and roster.names == kept.names:
            return []
        return self.take_roster(roster, name, column)

    def take_roster(
        self, roster: Roster, file: str | None = None, name_column: str | None = None
    ) -> list[str]:
        """It stays in force until a roster file in the folder is added or changed."""
        with self._tournament.changing() as before:
            _refuse_two_spellings(roster.names, before.roster)
            act = acts.Roster(roster.names, file, name_column)
            if act != before.state.roster and file:
                self._log.append(Draft(act), "roster")
            elif act != before.state.roster:
                self._tournament.decide(act)
            report = [*roster.summary(), *_comings_and_goings(before, self._tournament.event())]
            self._log.set_notices(
                "roster-files", [f"{d} {n}" for n, d in self._roster_files().items()]
            )
            self._log.set_notices("roster", report)
            self._log.set_notices("roster-error", [])
        return report

    def _roster_to_read(self) -> str | None:
        """A file whose bytes have not changed is not read again."""
        kept, digests = self._tournament.event().state.roster.file, self._roster_files()
        seen = self._log.notices().get("roster-files", [])
        changed = [name for name, digest in digests.items() if f"{digest} {name}" not in seen]
        lost = kept and kept not in digests
        if lost and kept and Path(kept).is_absolute() and not seen:
            return None  # the first format noted no digests, so nothing says that a file is newer
        return next(iter(changed or (digests if lost and kept in _USUAL_ROSTERS else [])), None)

    def _roster_files(self) -> dict[str, str]:
        """The digest of each file that could be the roster, the one in force first."""
        digests = {}
        with suppress(OSError):
            there = {path.name.lower(): path.name for path in self._folder.glob("[pPrR]*")}
            usual = (there.get(name) for name in _USUAL_ROSTERS)
            for name in filter(None, [self._tournament.event().state.roster.file, *usual]):
                if (self._folder / name).is_file():
                    digests[name] = "unreadable"
                    with suppress(OSError):  # reading it will say why
                        digests[name] = digest_of(self._folder / name)
        return digests

    def add_player(self, name: str, since: int | None = None) -> None:
        """A late arrival, who plays from the next round on unless told otherwise."""
        name = checked_name(name)
        with self._tournament.changing() as event:
            taken = event.roster.names if event.roster.has_roster else event.players
            old = (key for key, new in event.roster.renamed.items() if key != name_key(new))
            if player_code(name) in map(player_code, (*taken, *old)):
                raise UsageError(
                    say("There is a player called {name} already. Add an initial.", name=name)
                )
            self._tournament.decide(acts.Add(name, since or event.next_round))

    def remove_player(self, name: str) -> None:
        """As if they had never come: their seats are free, and their sheets are voided."""
        with self._tournament.changing() as event:
            name = known_player(event, name)
            self._tournament.decide(acts.Remove(name))
            for result in event.results:
                if result.place.player == name and not (result.void or result.blank):
                    self._tournament.decide(acts.Void(), result.id)

    def set_attendance(self, action: str, player: str, number: int) -> None:
        """`action` is "join", "withdraw", "absent" or "return"."""
        with self._tournament.changing() as event:
            player = known_player(event, player)
            if action == "join" and event.schedule.has_withdrawn(player):
                action = "return"  # which, unlike joining, excuses no earlier sheet
            kind = {"join": acts.Join, "withdraw": acts.Withdraw, "absent": acts.Absent}
            self._tournament.decide(kind.get(action, acts.Return)(player, number))

    def rename(self, old: str, new: str) -> None:
        """`old` may be a name that has left the roster, or that only a file has."""
        old, new = checked_name(old), checked_name(new)
        with self._tournament.changing() as event:
            roster = event.roster
            if roster.is_listed(old) and roster.is_listed(new):
                if roster.spelled(old) != roster.spelled(new):
                    raise UsageError(
                        say("{old} and {new} are two players of the roster.", old=old, new=new)
                    )
            elif not roster.is_listed(new):
                old = known_player(event, old)
            self._tournament.decide(acts.Rename(roster.spelled(old), new))


def _comings_and_goings(before: Event, after: Event) -> Iterator[str]:
    gone = [name for name in before.roster.names if not after.roster.is_listed(name)]
    come = [name for name in after.roster.names if not before.roster.is_listed(name)]
    if gone:
        yield f"No longer on the roster: {_some(gone)}."
    if come and before.roster.has_roster:
        yield f"New on the roster: {_some(come)}."
    for old, new in respellings(gone, come):
        yield f"{old} and {new} count as two players. If they are one, rename {old} to {new}."


def _refuse_two_spellings(names: tuple[str, ...], players: Players) -> None:
    seen = dict[str, str]()
    for name in names:
        if (other := seen.setdefault(name_key(players.spelled(name)), name)) != name:
            raise UsageError(
                f"The roster has {other} and {name}, but one was renamed to the other. "
                "Undo that decision, or give the newcomer an initial."
            )


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES_TOLD
    return ", ".join(names[:_MOST_NAMES_TOLD]) + f" and {more} more" * (more > 0)


def _check(settings: Settings) -> None:
    lock_threshold(find_variant("classic"), settings.lock_after)
    if len(settings.title or "") > _LONGEST_TITLE:
        raise UsageError(f"The title may have {_LONGEST_TITLE} characters at most.")
    if settings.rounds is not None and not 1 <= settings.rounds <= MOST_ROUNDS:
        raise UsageError(f"An event has 1 to {MOST_ROUNDS} rounds.")
    if settings.table_size not in TABLE_SIZES:
        raise UsageError(f"A table seats {TABLE_SIZES[0]} to {TABLE_SIZES[-1]} players.")
