"""All that an organiser can do. The command line and the web page both come here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from sheetscan.errors import UsageError
from sheetscan.report.output import write_whole
from sheetscan.report.result import PageResult
from sheetscan.rules.checks import known_boxes, sheet_letter
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import find_variant
from sheetscan.tournament import sync
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.event import Event
from sheetscan.tournament.names import checked_name, name_key, not_listed
from sheetscan.tournament.paths import Place
from sheetscan.tournament.roster import read_roster
from sheetscan.tournament.settings import Settings
from sheetscan.tournament.store import FILE_NAME, Edit, Store

_USUAL_ROSTERS = [f"{n}.{kind}" for n in ("players", "roster") for kind in ("csv", "xlsx", "txt")]


class Service:
    def __init__(self, folder: Path) -> None:
        self.folder, self.store = folder, Store(folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    def event(self) -> Event:
        return Event(self.store)

    def settings(self) -> Settings:
        with self.store.transaction(write=False):
            return self.store.settings()

    def holds(self, path: Path) -> bool:
        """Whether writing to this path would destroy the roster, the store or a photo."""
        with self.store.transaction(write=False):
            names = [FILE_NAME, *self.store.files(), *filter(None, [self.settings().roster_file])]
        return path.exists() and path.resolve() in {(self.folder / n).resolve() for n in names}

    def configure(self, roster: Path | None = None, **changes: Any) -> None:
        """Keep these settings, and take in the roster file as it is now."""
        before = self.settings()
        usual = [before.roster_file] if before.roster_file else _USUAL_ROSTERS
        roster = roster or next((f for name in usual if (f := self.folder / name).is_file()), None)
        if roster:
            home, file = self.folder.resolve(), roster.resolve()
            kept = file.relative_to(home) if home in file.parents else file
            changes |= {"roster": read_roster(roster), "roster_file": kept.as_posix()}
        if replace(before, **changes) != before:
            with self.store.transaction():
                self.store.save_settings(replace(self.store.settings(), **changes))

    def sync(self, workers: int | None = None, progress: sync.Progress | None = None) -> int:
        return sync.sync(self.folder, self.store, workers, progress)

    def entry(self, number: int) -> Entry:
        for entry in self.event().entries:
            if entry.id == number:
                return entry
        raise UsageError(f"There is no sheet #{number}. `sheetscan review list --all` shows them.")

    def set_boxes(self, number: int, mark: Sequence[str] = (), clear: Sequence[str] = ()) -> None:
        with self.store.transaction():
            known_boxes([*mark, *clear], self.entry(number).sheet.rules)
            self.store.add_edit(number, "boxes", {"mark": list(mark), "clear": list(clear)})

    def set_variant(self, number: int, variant: str, letter: str | None) -> None:
        rules = find_variant(variant)
        with self.store.transaction():
            if self.entry(number).sheet.rules.grid != rules.grid:
                raise UsageError(
                    f"Sheet #{number} has not the grid of {rules.name}. Enter it by hand."
                )
            value = {"variant": rules.key, "letter": sheet_letter(rules, letter)}
            self.store.add_edit(number, "variant", value)

    def accept(self, number: int) -> None:
        with self.store.transaction():
            self.store.add_edit(self.entry(number).id, "accept")

    def void(self, number: int) -> None:
        with self.store.transaction():
            self.store.add_edit(self.entry(number).id, "void")

    def assign(self, number: int, place: Place) -> None:
        if place == Place():
            raise UsageError("Name a player, a round or a table.")
        with self.store.transaction():
            self.store.add_edit(self.entry(number).id, "assign", vars(self.known_place(place)))

    def enter(
        self, place: Place, marked: Sequence[str], variant: str | None, letter: str | None
    ) -> int:
        """A sheet without a photo; returns its number."""
        with self.store.transaction():
            rules = find_variant(
                variant or self.store.settings().variant_of(place.round) or "classic"
            )
            boxes = rules.in_order(known_boxes(marked, rules))
            if rules.letters and not letter:
                raise UsageError(f"A {rules.name} sheet needs its --letter.")
            sheet = Sheet(rules=rules, marked=boxes, letter=sheet_letter(rules, letter))
            number = self.store.add_sheet(sheet)
            self.store.add_edit(number, "enter", vars(self.known_place(place)))
        return number

    def set_attendance(self, action: str, player: str, number: int) -> None:
        """`action` is "join", "withdraw" or "absent"."""
        with self.store.transaction():
            players = self.event().players
            if name_key(player) not in map(name_key, players):
                raise UsageError(not_listed(player, players))
            self.store.add_edit(None, action, {"player": player, "round": number})

    def undo(self, number: int | None = None) -> Edit:
        """Take back the latest correction, of one sheet or of all."""
        with self.store.transaction():
            edits = [e for e in self.store.edits() if e.action != "submit"]
            edits = [edit for edit in edits if number in (None, edit.sheet)]
            if not edits:
                raise UsageError("There is nothing to undo.")
            self.store.undo(edits[-1].id)
        return edits[-1]

    def known_place(self, place: Place) -> Place:
        if place.player is None:
            return place
        name, roster = checked_name(place.player), self.settings().roster
        if roster and name_key(name) not in map(name_key, roster):
            raise UsageError(f"{not_listed(name, roster)} For a new player, add a line to it.")
        return replace(place, player=name)

    def submit(
        self, photo: bytes, digest: str, extension: str, place: Place, pages: list[PageResult]
    ) -> None:
        """File an uploaded photo that is already read. Sending it again changes nothing."""
        parts = [f"{k}-{n}" for k, n in (("round", place.round), ("table", place.table)) if n]
        path = "/".join([*parts, f"upload-{digest[:16]}{extension}"])
        with self.store.transaction():
            if any(known == digest for _, known in self.store.files().values()):
                return
            settings, owner = self.store.settings(), self.known_place(Place(player=place.player))
            write_whole(self.folder / path, photo)
            self.store.save_files({path: (sync.stamp_of(self.folder / path), digest)})
            options = sync.options_key(settings, settings.variant_of(place.round))
            self.store.save_photo(digest, options, pages)
            sheets = [sheet.id for sheet in self.store.sheets() if sheet.digest == digest]
            if owner.player and len(sheets) == 1:
                self.store.add_edit(sheets[0], "submit", vars(owner))
