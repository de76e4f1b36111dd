"""Brings the store up to date with the folder, reading only new and changed photos."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from sheetscan.errors import CrashError, UnreadableError
from sheetscan.inputs.files import digest_of, stamp_of
from sheetscan.inputs.folders import list_folder, natural_order
from sheetscan.report.result import PageResult
from sheetscan.tournament.paths import is_upload, place_of
from sheetscan.tournament.settings import Settings
from sheetscan.tournament.store import Store

if TYPE_CHECKING:
    from sheetscan.batch.job import Job

CROPS_FOLDER = "review-crops"
PRINT_FOLDER = "sheets-to-print"
DOCUMENT_EXTENSIONS = (".pdf", ".tif", ".tiff")
"""Files that can have many pages, and that no photo should wait for."""

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]

_TRY_AGAIN = "retry"
_UNOPENED = "unopened:"


def is_document(path: str) -> bool:
    return path.lower().endswith(DOCUMENT_EXTENSIONS)


def options_key(settings: Settings, variant: str | None) -> str:
    """Changes when a photo has to be read again."""
    template = hashlib.sha256(settings.template.encode()).hexdigest() if settings.template else ""
    return f"{variant or ''} {template}"


def job_for(settings: Settings, variant: str | None) -> "Job":
    from sheetscan.batch.job import Job
    from sheetscan.vision.options import Options, make_options
    from sheetscan.vision.template.model import parse_template

    template = parse_template(json.loads(settings.template)) if settings.template else None
    if template and variant in (None, template.rules.key):
        return Job(Options(template.rules, template.letter, template=template))
    return Job(make_options(variant))


def note_files(folder: Path, store: Store) -> None:
    """Notes what has come, changed or gone. A closed event stays as it is."""
    known, listing = store.files(), list_folder(folder)
    if listing.pictures == [folder]:
        raise UnreadableError(f"The folder {folder} cannot be listed.")
    files = {}
    for file in listing.pictures:
        path = file.relative_to(folder).as_posix()
        if not path.startswith((f"{CROPS_FOLDER}/", f"{PRINT_FOLDER}/")):
            files[path] = _stamp_and_digest(file, path, known.get(path))
    changed = {path: file for path, file in files.items() if known.get(path) != file}
    gone = [path for path in known if path not in files]
    notes = [
        f"{each.path.relative_to(folder).as_posix()} {each.reason}."
        for each in listing.passed_over
        if each.may_be_sheet
    ]
    if store.is_closed():
        counted = {digest for _, digest in known.values()}
        late = (path for path, (_, digest) in changed.items() if digest not in counted)
        notes += [
            f"{path} came after the event was closed. Reopen it to count it." for path in late
        ]
    elif changed or gone:
        store.save_files(changed, gone)
    store.set_notices("folder", notes)


def _stamp_and_digest(file: Path, path: str, known: tuple[str, str] | None) -> tuple[str, str]:
    try:
        stamp = stamp_of(file)
        return known if known and known[0] == stamp else (stamp, digest_of(file))
    except OSError:  # reading it will say why
        return "", f"{_UNOPENED}{path!a}"


def read_new(
    folder: Path,
    store: Store,
    workers: int | None = None,
    progress: Progress | None = None,
    documents: bool | None = None,
    retry: bool = True,
) -> int:
    """Reads the noted files, photos first, and returns how many those were.

    `documents` limits it to them, or to all else. `retry` includes those that failed for a
    reason that may have passed.
    """
    with store.transaction(write=False):
        files = {} if store.is_closed() else store.files()
        settings, read_with = store.settings(), store.photo_options()
        sent_for = {each.digest: each.place.round for each in store.hand_ins() if each.place.round}
    first_paths: dict[str, str] = {}
    for path in sorted(files, key=lambda path: (is_document(path), path)):
        first_paths.setdefault(files[path][1], path)
    waiting: dict[tuple[bool, str | None], list[str]] = defaultdict(list)
    for digest, path in first_paths.items():
        variant = _variant_for(path, sent_for.get(digest), settings)
        done = (options_key(settings, variant), *[_TRY_AGAIN] * (not retry))
        if read_with.get(digest) not in done and documents in (None, is_document(path)):
            waiting[is_document(path), variant].append(path)
    count = sum(map(len, waiting.values()))
    with progress(count) if progress else nullcontext(lambda: None) as advance:
        for (_, variant), paths in waiting.items():
            for path, pages in _read(folder, paths, job_for(settings, variant), workers):
                stamp, digest = files[path]
                unopened = digest.startswith(_UNOPENED)
                failed = unopened or any(isinstance(page.error, CrashError) for page in pages)
                options = _TRY_AGAIN if failed else options_key(settings, variant)
                with store.transaction():
                    if (unopened or _still(folder / path, stamp)) and not store.is_closed():
                        store.save_photo(digest, options, pages)
                advance()
    return count


def _variant_for(path: str, sent_for: int | None, settings: Settings) -> str | None:
    """An upload's sender may have corrected the round since it got its path."""
    if not settings.variants.keys() - {"all"}:
        return settings.variant_of(None)
    return settings.variant_of(
        sent_for if sent_for and is_upload(path) else place_of(path, {}).round
    )


def _still(path: Path, stamp: str) -> bool:
    """False for a file that was being copied in while it was read."""
    try:
        return stamp_of(path) == stamp
    except OSError:
        return False


def _read(
    folder: Path, paths: list[str], job: "Job", workers: int | None
) -> Iterator[tuple[str, list[PageResult]]]:
    """Messages name the relative path, which stays true when the folder is moved."""
    from sheetscan.batch.pool import score_files, usable_cores

    relative = {str(folder / path): path for path in sorted(paths, key=natural_order)}
    with closing(score_files(list(relative), job, workers or usable_cores())) as results:
        for file, group in groupby(results, lambda result: result.file):
            path = relative[file]
            yield path, [_renamed(page, path) for page in group]


def _renamed(page: PageResult, path: str) -> PageResult:
    error = page.error and type(page.error)(str(page.error).replace(page.file, path))
    note = page.passed_over and page.passed_over.replace(page.file, path)
    return replace(page, error=error, passed_over=note)
