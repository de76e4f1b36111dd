"""Logs what has come into the folder and what has left it."""

from collections.abc import Iterator
from pathlib import Path

from sheetscan.errors import UnreadableError
from sheetscan.inputs.files import digest_of, stamp_of
from sheetscan.inputs.folders import list_folder
from sheetscan.inputs.formats import PICTURE_EXTENSIONS
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.ledger.state import State

CROPS_FOLDER = "review-crops"
PRINT_FOLDER = "sheets-to-print"
UNOPENED = "unopened:"
"""Begins the digest of a file that cannot be opened."""


def note_files(folder: Path, log: Log, state: State) -> None:
    """A closed event stays as it is."""
    stamps, listing = log.stamps(), list_folder(folder)
    if listing.pictures == [folder]:
        raise UnreadableError(f"The folder {folder} cannot be listed.")
    files = {}
    for file in listing.pictures:
        path = file.relative_to(folder).as_posix()
        if not path.startswith((f"{CROPS_FOLDER}/", f"{PRINT_FOLDER}/")):
            files[path] = _stamp_and_digest(file, path, stamps.get(path), state.files.get(path))
    arrived = {
        path: digest for path, (_, digest) in files.items() if state.files.get(path) != digest
    }
    gone = [path for path in state.files if path not in files]
    stamps = {path: stamp for path, (stamp, _) in files.items() if stamps.get(path) != stamp}
    notes = [
        f"{each.path.relative_to(folder).as_posix()} {each.reason}."
        for each in listing.passed_over
        if each.may_be_sheet
    ]
    in_cloud = sorted(_in_cloud(folder))
    notes += [f"{path} is in iCloud. Download it to this computer." for path in in_cloud]
    if state.closed:
        late = (path for path, digest in arrived.items() if digest not in state.stays)
        notes += [
            f"{path} came after the event was closed. Reopen it to count it." for path in late
        ]
    elif arrived or gone or stamps:
        with log.transaction():
            _append(log, arrived, gone, stamps)
    log.set_notices("folder", notes)
    known = {stay.path for stays in state.stays.values() for stay in stays} if in_cloud else set()
    log.set_notices("in-cloud", [path for path in in_cloud if path not in known])


def _append(log: Log, arrived: dict[str, str], gone: list[str], stamps: dict[str, str]) -> None:
    """Another process may have logged some of it meanwhile."""
    if arrived or gone:
        now = log.state()
        if now.closed:
            return
        news: list[acts.Act] = [acts.Gone(path) for path in gone if path in now.files]
        news += [
            acts.Arrived(p, digest) for p, digest in arrived.items() if now.files.get(p) != digest
        ]
        for act in news:
            log.append(Draft(act))
    log.save_stamps(stamps)


def _stamp_and_digest(
    file: Path, path: str, known_stamp: str | None, known_digest: str | None
) -> tuple[str, str]:
    try:
        stamp = stamp_of(file)
        return stamp, known_digest if known_digest and known_stamp == stamp else digest_of(file)
    except OSError:  # reading it will say why
        return "", f"{UNOPENED}{path!a}"


def _in_cloud(folder: Path) -> Iterator[str]:
    """The photos for which iCloud has left a placeholder, such as `.Anna.jpg.icloud`."""
    for placeholder in folder.rglob(".?*.icloud"):
        file = placeholder.with_name(placeholder.stem[1:])
        if file.suffix.lower() in PICTURE_EXTENSIONS | {".zip"} and not file.exists():
            yield file.relative_to(folder).as_posix()
