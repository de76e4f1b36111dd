"""The roster, the players' comings and goings, and the options."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sheetscan.errors import UsageError
from sheetscan.inputs.files import digest_of
from sheetscan.rules.checks import lock_threshold
from sheetscan.rules.variants import find_variant
from sheetscan.tournament.database import FILE_NAME, ReadOnlyError
from sheetscan.tournament.decisions import Decision
from sheetscan.tournament.names import checked_name, name_key, player_code, tidy
from sheetscan.tournament.players import Players, respellings
from sheetscan.tournament.roster import Roster, load_roster
from sheetscan.tournament.service.base import CLOSED, ConflictError, Tournament, known_player
from sheetscan.tournament.settings import MOST_ROUNDS, TABLE_SIZES, TIE_BREAKS, Settings

_USUAL_ROSTERS = [f"{n}.{kind}" for n in ("players", "roster") for kind in ("csv", "xlsx", "txt")]
_LONGEST_TITLE = 120
_MOST_NAMES_TOLD = 8


class Setup:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._store = tournament, tournament.store
        self._folder = tournament.folder

    def configure(self, **changes: Any) -> None:
        """Keeps these fields of `Settings`."""
        if "title" in changes:
            changes["title"] = tidy(changes["title"] or "") or None
        before = vars(self._store.settings())
        changes = {key: value for key, value in changes.items() if value != before[key]}
        _check(Settings(**changes))
        if changes:
            with self._store.transaction():
                if changes.keys() != {"title"}:
                    self._refuse_if_closed()
                self._store.change_settings(**changes)

    def holds(self, path: Path) -> bool:
        """Whether writing to this path would destroy the roster, the store or a photo."""
        roster = filter(None, [self._store.settings().roster_file, *self._roster_files()])
        names = [FILE_NAME, *self._store.files(), *roster]
        return path.exists() and path.resolve() in {(self._folder / n).resolve() for n in names}

    def has_played_sheets(self, path: Path) -> bool:
        """Whether this file is more than a print file that can be written again."""
        played = (entry for entry in self._tournament.event().entries if not entry.blank)
        files = {self._folder / file for entry in played for file in entry.files}
        return path.exists() and path.resolve() in {file.resolve() for file in files}

    def follow_roster(self, file: Path | None = None, name_column: str | None = None) -> list[str]:
        """Takes in this roster, or else the folder's if it is new or changed.

        Returns what to tell the organiser. A roster that nobody asked for raises no error: that is
        kept for all screens to show, and the last good roster stays in force.
        """
        if file or name_column:
            return self._take_named(file, name_column)
        if self._store.is_closed():
            return []
        settings, digests, told, error = self._store.settings(), self._roster_files(), [], []
        if name := _roster_to_read(settings, digests):
            column = settings.name_column if name == settings.roster_file else None
            try:
                told = self.take_roster(load_roster(self._folder / name, column), name, column)
            except UsageError as failure:
                error = [str(failure)]
            except ReadOnlyError:
                told = [f"The folder is read-only, so changes to {name} are not taken in."]
        self._store.set_notices("roster-error", error)
        return told

    def _take_named(self, file: Path | None, name_column: str | None) -> list[str]:
        settings = self._store.settings()
        if file:
            home, whole = self._folder.resolve(), file.resolve()
            name = (whole.relative_to(home) if home in whole.parents else whole).as_posix()
        elif found := _roster_to_read(settings, self._roster_files()) or settings.roster_file:
            name, file = found, self._folder / found
        else:
            raise UsageError("--name-column needs a roster. Name one with --roster.")
        column = name_column or (settings.name_column if name == settings.roster_file else None)
        roster = load_roster(file, column)
        if self._store.is_closed() and list(roster.names) == settings.roster:
            return []
        return self.take_roster(roster, name, column)

    def take_roster(
        self, roster: Roster, file: str | None = None, name_column: str | None = None
    ) -> list[str]:
        """It stays in force until a roster file in the folder is added or changed."""
        with self._store.transaction():
            self._refuse_if_closed()
            names = list(roster.names)
            report = [*roster.summary(), *self._follow_names(self._store.settings().roster, names)]
            self._store.change_settings(roster=names, roster_file=file, name_column=name_column)
            self._store.change_settings(roster_digests=self._roster_files())
            self._store.set_notices("roster", report)
            self._store.set_notices("roster-error", [])
        return report

    def _follow_names(self, before: list[str], after: list[str]) -> Iterator[str]:
        """Logs each respelling, so that sheets and seats stay with their player."""
        decisions = [decision for decision in self._store.log() if not decision.undone_by]
        players, pairs = Players(before, decisions), respellings(before, after)
        for old, new in pairs:
            if name_key(players.spelled(old)) != name_key(new):
                names = {"old": players.spelled(old), "new": new}
                decisions.append(self._store.add_decision("roster", None, "rename", names))
                yield (
                    f"{new} is taken to be {old}, respelled, and keeps the sheets and seats. "
                    f"If they are two players, undo decision {decisions[-1].id}."
                )
        _refuse_two_spellings(after, decisions)
        now = Players(after, decisions)
        gone = [name for name in before if not now.is_listed(name)]
        come = [n for n in after if not players.is_listed(n) and n not in dict(pairs).values()]
        if gone:
            yield f"No longer on the roster, so their sheets do not count: {_some(gone)}."
        if come and before:
            hint = " If that is only a new spelling, rename the old name to it." * bool(gone)
            yield f"New on the roster: {_some(come)}.{hint}"

    def _roster_files(self) -> dict[str, str]:
        """The digest of each file that could be the roster, the one in force first."""
        digests = {}
        with suppress(OSError):
            there = {path.name.lower(): path.name for path in self._folder.glob("[pPrR]*")}
            usual = (there.get(name) for name in _USUAL_ROSTERS)
            for name in filter(None, [self._store.settings().roster_file, *usual]):
                if (self._folder / name).is_file():
                    digests[name] = "unreadable"
                    with suppress(OSError):  # reading it will say why
                        digests[name] = digest_of(self._folder / name)
        return digests

    def _refuse_if_closed(self) -> None:
        if self._store.is_closed():
            raise ConflictError(CLOSED)

    def add_player(self, name: str, since: int | None = None) -> None:
        """A late arrival, who plays from the next round on unless told otherwise."""
        name = checked_name(name)
        with self._tournament.changing() as event:
            taken = {player_code(n) for n in (*event.players, *event.roster.renamed)}
            if player_code(name) in taken:
                raise UsageError(f"There is a player called {name} already. Add an initial.")
            self._tournament.log("add", player=name, round=since or event.next_round)

    def set_attendance(self, action: str, player: str, number: int) -> None:
        """`action` is "join", "withdraw", "absent" or "return"."""
        with self._tournament.changing() as event:
            player = known_player(event, player)
            if action == "join" and event.schedule.has_withdrawn(player):
                action = "return"  # which, unlike joining, excuses no earlier sheet
            self._tournament.log(action, player=player, round=number)

    def rename(self, old: str, new: str) -> None:
        """`old` may be a name that has left the roster, or that only a file has."""
        old, new = checked_name(old), checked_name(new)
        with self._tournament.changing() as event:
            roster = event.roster
            if roster.is_listed(old) and roster.is_listed(new):
                if roster.spelled(old) != roster.spelled(new):
                    raise UsageError(f"{old} and {new} are two players of the roster.")
            elif not roster.is_listed(new):
                old = known_player(event, old)
            self._tournament.log("rename", old=roster.spelled(old), new=new)


def _roster_to_read(settings: Settings, digests: dict[str, str]) -> str | None:
    kept = settings.roster_file
    changed = [name for name in digests if digests[name] != settings.roster_digests.get(name)]
    lost = kept and kept not in digests
    if lost and kept and Path(kept).is_absolute() and not settings.roster_digests:
        return None  # the first format noted no digests, so nothing says that a file is newer
    return next(iter(changed or (digests if lost and kept in _USUAL_ROSTERS else [])), None)


def _refuse_two_spellings(names: list[str], decisions: list[Decision]) -> None:
    players, seen = Players(names, decisions), dict[str, str]()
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
    if settings.tie_break not in TIE_BREAKS:
        raise UsageError(f"The tie-break is one of {', '.join(TIE_BREAKS)}.")
