"""Takes photos in, from the folder and from phones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sheetscan.errors import SheetscanError, UnreadableError, UsageError
from sheetscan.inputs.archives import members
from sheetscan.inputs.files import stamp_of
from sheetscan.inputs.folders import list_folder
from sheetscan.report.output import write_whole
from sheetscan.report.result import PageResult
from sheetscan.rules.qr_label import parse_label
from sheetscan.tournament import sync
from sheetscan.tournament.paths import Place, upload_path
from sheetscan.tournament.service.base import ConflictError, Tournament, known_place, known_places

if TYPE_CHECKING:
    from sheetscan.batch.job import Job

Read = Callable[["Job"], list[PageResult]]


@dataclass(frozen=True)
class SentFile:
    content: bytes
    digest: str
    extension: str


class Photos:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._store = tournament, tournament.store
        self._folder = tournament.folder

    def read_folder(self, workers: int | None = None, progress: sync.Progress | None = None) -> int:
        """Reads what is new in the folder, and returns how many files that were."""
        self.note_files()
        return sync.read_new(self._folder, self._store, workers, progress)

    def note_files(self) -> None:
        sync.note_files(self._folder, self._store)

    def read_noted(self, documents: bool, retry: bool) -> None:
        """Either the documents or the photos, on one core, so as to leave room for uploads."""
        sync.read_new(self._folder, self._store, 1, documents=documents, retry=retry)

    def hand_in(self, file: SentFile, said: Place, read: Read) -> None:
        """Files a photo. Sending it again adds no sheet, and corrects what was said about it."""
        event = self._tournament.event()
        self._refuse_if_closed()
        settings = event.settings
        variant = settings.variant_of(said.round)
        pages = read(sync.job_for(settings, variant))
        sheets = [sheet for page in pages for sheet in page.sheets]
        if not sheets:
            errors = filter(None, (page.error for page in pages))
            raise next(errors, UsageError("There is no sheet in this file."))
        seats = [label and label.seat for label in (parse_label(sheet.label) for sheet in sheets)]
        if all(seats):  # the form may still hold the round and table of an earlier photo
            said = Place(player=said.player)
            if variant != settings.variant_of(None):
                variant = settings.variant_of(None)
                pages = read(sync.job_for(settings, variant))
        said = known_place(event, said if len(sheets) == 1 else replace(said, player=None))
        # Kept before the photo is, so that no kill can leave a photo without its owner.
        if said != Place():
            self._store.add_hand_in(file.digest, said)
        with self._store.transaction():
            self._refuse_if_closed()
            if all(digest != file.digest for _, digest in self._store.files().values()):
                path = self._save(file, Place() if any(seats) else said)
                self._store.save_files({path: (stamp_of(self._folder / path), file.digest)})
                self._store.save_photo(file.digest, sync.options_key(settings, variant), pages)

    def hand_in_archive(self, file: SentFile, place: Place, name: str) -> int:
        """Returns how many pictures a ZIP file has. They are read with the rest of the folder."""
        self._refuse_if_closed()
        path = self._folder / self._save(file, known_place(self._tournament.event(), place))
        try:
            members(path)
            if not (pictures := list_folder(path).pictures):
                raise UnreadableError(f"{path} has no pictures in it.")
        except SheetscanError as error:
            path.unlink()
            raise type(error)(str(error).replace(str(path), name)) from None
        self.note_files()
        return len(pictures)

    def name_sheets(self, digest: str, places: Mapping[int, Place]) -> None:
        """The sender of a photo says whose each of its sheets is."""
        with self._tournament.changing() as event:
            if not places.keys() <= set(self._store.sheets_in(digest)):
                raise UsageError("These sheets are not in that photo.")
            for sheet, place in known_places(event, places).items():
                self._store.add_hand_in(digest, place, sheet)

    def _save(self, file: SentFile, place: Place) -> str:
        path = upload_path(file.digest, file.extension, place)
        write_whole(self._folder / path, file.content)
        return path

    def _refuse_if_closed(self) -> None:
        if self._store.is_closed():
            raise ConflictError("The event is closed as final, and takes no more sheets.")
