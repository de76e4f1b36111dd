"""Takes photos in, from the folder and from phones."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sheetscan.errors import SheetscanError, TooLargeError, UnreadableError, UsageError
from sheetscan.inputs.archives import members
from sheetscan.inputs.files import stamp_of
from sheetscan.inputs.folders import list_folder
from sheetscan.report.output import write_whole
from sheetscan.report.result import PageResult
from sheetscan.rules.qr_label import parse_label
from sheetscan.tournament.intake import reading
from sheetscan.tournament.intake.folder import note_files
from sheetscan.tournament.intake.paths import place_of, upload_path
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.service.base import ConflictError, Tournament, known_place, known_places

if TYPE_CHECKING:
    from sheetscan.batch.job import Job

Read = Callable[["Job"], list[PageResult]]
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]

_SENDER = "sender"
_REST = 10
"""While the folder is watched, reading gets this many times the time that filing takes."""


@dataclass(frozen=True)
class SentFile:
    content: bytes
    digest: str
    extension: str


class Photos:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._log = tournament, tournament.log
        self._folder = tournament.folder

    def read_folder(self, workers: int | None = None, progress: Progress | None = None) -> int:
        """Reads what is new in the folder, and returns how many files that were."""

        def catch_up() -> int:
            note_files(self._folder, self._log, self._tournament.event().state)
            state = self._tournament.event().state
            files = reading.unread_files(state, retry=True)
            with progress(len(files)) if progress else nullcontext(lambda: None) as advance:
                for _ in reading.read_files(self._folder, self._log, state, files, workers):
                    advance()
            self._tournament.conclude()
            return len(files)

        return self._log.even_if_read_only(catch_up)

    def note_files(self) -> None:
        note_files(self._folder, self._log, self._tournament.event().state)
        self._tournament.conclude()

    def read_noted(self, documents: bool, retry: bool) -> None:
        """Either the documents or the photos, on one core, so as to leave room for uploads."""
        state, due = self._tournament.event().state, 0.0
        files = reading.unread_files(state, retry).items()
        wanted = {
            path: variant for path, variant in files if reading.is_document(path) == documents
        }
        for _ in reading.read_files(self._folder, self._log, state, wanted, 1):
            if (start := time.monotonic()) > due:
                self._tournament.conclude()
                due = start + _REST * (time.monotonic() - start)
        self._tournament.conclude()

    def hand_in(self, file: SentFile, said: Place, read: Read) -> None:
        """Files a photo. Sending it again adds no sheet, and corrects what was said about it."""
        self._refuse_if_closed()
        event = self._tournament.event()
        settings = event.settings
        variant = settings.variant_of(said.round)
        pages = self._read(file, variant, read)
        sheets = [sheet for page in pages for sheet in page.sheets]
        seats = [label and label.seat for label in (parse_label(sheet.label) for sheet in sheets)]
        if all(seats):  # the form may still hold the round and table of an earlier photo
            said = Place(player=said.player)
            if variant != settings.variant_of(None):
                pages = self._read(file, variant := settings.variant_of(None), read)
        said = known_place(event, said if len(sheets) == 1 else replace(said, player=None))
        # Kept before the photo is, so that no kill can leave a photo without its owner.
        if said != Place():
            self._log.append(Draft(acts.Sent(file.digest, said)), _SENDER)
        with self._log.transaction():
            self._refuse_if_closed()
            state = self._log.state()
            if not state.paths(file.digest):
                path = self._save(file, Place() if any(seats) else said)
                self._log.append(Draft(acts.Arrived(path, file.digest)), _SENDER)
                self._log.save_stamps({path: stamp_of(self._folder / path)})
                reading.save_pages(
                    self._log, file.digest, reading.options_key(settings, variant), pages
                )
            self._tournament.conclude()

    def _read(self, file: SentFile, variant: str | None, read: Read) -> list[PageResult]:
        """A file that is too large is refused at once when it comes again."""
        event = self._tournament.event()
        if refusal := reading.too_large(event.state, file.digest):
            raise TooLargeError(refusal)
        pages = read(reading.job_for(event.settings, variant))
        if any(page.sheets for page in pages):
            return pages
        errors = filter(None, (page.error for page in pages))
        error = next(errors, UsageError(say("There is no sheet in this file.")))
        if isinstance(error, TooLargeError):
            reading.save_pages(
                self._log, file.digest, reading.options_key(event.settings, variant), pages
            )
        raise error

    def hand_in_archive(self, file: SentFile, said: Place, name: str) -> int:
        """Returns how many pictures a ZIP file has. They are read with the rest of the folder."""
        self._refuse_if_closed()
        named = place_of(f"{name.replace('/', ' ')}/photo.jpg", {})
        place = known_place(self._tournament.event(), replace(said.over(named), player=None))
        _refuse_another_place(said, named, name)
        path = self._folder / upload_path(file.digest, file.extension, place)
        if path.exists():
            return len(list_folder(path).pictures)
        trial = self._folder / f"._{path.name}"  # which the watch passes over
        write_whole(trial, file.content)
        try:
            members(trial)
            if not (pictures := list_folder(trial).pictures):
                raise UnreadableError(f"{trial} has no pictures in it.")
            for inner in (picture.relative_to(trial).as_posix() for picture in pictures):
                _refuse_another_place(said, place_of(inner, {}), f"{name}/{inner}")
        except UsageError:
            raise
        except SheetscanError as error:
            raise type(error)(str(error).replace(str(trial), name)) from None
        finally:
            trial.unlink()
        write_whole(path, file.content)
        self.note_files()
        return len(pictures)

    def name_sheets(self, digest: str, places: Mapping[int, Place]) -> None:
        """The sender of a photo says whose each of its sheets is."""
        with self._tournament.changing() as event:
            if not places.keys() <= {result.id for result in event.in_photo(digest)}:
                raise UsageError(say("These sheets are not in that photo."))
            for sheet, place in known_places(event, places).items():
                self._log.append(Draft(acts.Sent(digest, place), sheet), _SENDER)

    def _save(self, file: SentFile, place: Place) -> str:
        path = upload_path(file.digest, file.extension, place)
        write_whole(self._folder / path, file.content)
        return path

    def _refuse_if_closed(self) -> None:
        if self._tournament.event().closed:
            raise ConflictError(say("The event is closed as final, and takes no more sheets."))


def _refuse_another_place(said: Place, named: Place, name: str) -> None:
    pairs = (said.round, named.round), (said.table, named.table)
    if any(typed and own and typed != own for typed, own in pairs):
        raise UsageError(
            say(
                "{file} names another round or table than you typed. "
                "Which is right? Correct the fields, or empty them to go by the file.",
                file=name,
            )
        )
