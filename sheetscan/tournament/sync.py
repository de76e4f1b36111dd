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
from sheetscan.inputs.folders import digest_of, pictures_in
from sheetscan.report.result import PageResult
from sheetscan.tournament.paths import place_of
from sheetscan.tournament.settings import Settings
from sheetscan.tournament.store import Store

if TYPE_CHECKING:
    from sheetscan.batch.job import Job

CROPS_FOLDER = "review-crops"

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]

_TRY_AGAIN = "retry"
_UNOPENED = "unopened:"


def stamp_of(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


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


def sync(folder: Path, store: Store, workers: int | None, progress: Progress | None) -> int:
    """Returns how many photos were read."""
    files = _hash_changes(folder, store)
    with store.transaction(write=False):
        settings, photos = store.settings(), store.photos()
    first_paths: dict[str, str] = {}
    for path, (_, digest) in files.items():
        first_paths.setdefault(digest, path)
    waiting: dict[str | None, dict[str, str]] = defaultdict(dict)
    for digest, path in first_paths.items():
        variant = settings.variant_of(place_of(path, {}).round if settings.variants else None)
        if digest not in photos or photos[digest][0] != options_key(settings, variant):
            waiting[variant][str(folder / path)] = path
    count = sum(map(len, waiting.values()))
    with progress(count) if progress else nullcontext(lambda: None) as advance:
        for variant, paths in waiting.items():
            for path, pages in _read(paths, job_for(settings, variant), workers):
                stamp, digest = files[path]
                failed = any(isinstance(page.error, CrashError) for page in pages)
                if digest.startswith(_UNOPENED) or _still(folder / path, stamp):
                    retry = failed or digest.startswith(_UNOPENED)
                    with store.transaction():
                        store.save_photo(
                            digest, _TRY_AGAIN if retry else options_key(settings, variant), pages
                        )
                advance()
    return count


def _still(path: Path, stamp: str) -> bool:
    """False for a file that was being copied in while it was read."""
    try:
        return stamp_of(path) == stamp
    except OSError:
        return False


def _read(
    paths: dict[str, str], job: "Job", workers: int | None
) -> Iterator[tuple[str, list[PageResult]]]:
    """Messages name the relative path, which stays true when the folder is moved."""
    from sheetscan.batch.pool import score_files, usable_cores

    with closing(score_files(list(paths), job, workers or usable_cores())) as results:
        for file, group in groupby(results, lambda result: result.file):
            pages = []
            for page in group:
                error = page.error and type(page.error)(str(page.error).replace(file, paths[file]))
                pages.append(replace(page, error=error))
            yield paths[file], pages


def _hash_changes(folder: Path, store: Store) -> dict[str, tuple[str, str]]:
    with store.transaction(write=False):
        known = store.files()
    files = {}
    for file in pictures_in(folder):
        if file == folder:
            raise UnreadableError(f"The folder {folder} cannot be listed.")
        path = file.relative_to(folder).as_posix()
        if path.startswith(f"{CROPS_FOLDER}/") or ".overlay" in file.name or ".debug-" in file.name:
            continue
        try:
            stamp = stamp_of(file)
            if not file.is_file():
                raise IsADirectoryError
            files[path] = (
                known[path] if known.get(path, ("",))[0] == stamp else (stamp, digest_of(file))
            )
        except OSError:  # reading it will say why
            files[path] = "", f"{_UNOPENED}{path!a}"
    changed = {path: file for path, file in files.items() if known.get(path) != file}
    gone = [path for path in known if path not in files]
    if changed or gone:
        with store.transaction():
            store.save_files(changed, gone)
    return files
