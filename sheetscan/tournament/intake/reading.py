"""Reads the photos that are new, or that an option has outdated, and logs what they show."""

import hashlib
import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from sheetscan.errors import CrashError, TooLargeError
from sheetscan.inputs.files import stamp_of
from sheetscan.inputs.folders import natural_order
from sheetscan.report.result import PageResult
from sheetscan.rules.sheet import Quad
from sheetscan.tournament.intake.folder import UNOPENED
from sheetscan.tournament.intake.paths import is_upload, place_of
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.entries import Draft
from sheetscan.tournament.ledger.log import Log, seen
from sheetscan.tournament.ledger.rulings import sheet_of
from sheetscan.tournament.ledger.settings import Settings
from sheetscan.tournament.ledger.state import State

if TYPE_CHECKING:
    from sheetscan.batch.job import Job

DOCUMENT_EXTENSIONS = (".pdf", ".tif", ".tiff")
"""Files that can have many pages, and that no photo should wait for."""

_TRY_AGAIN = "retry"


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
        return Job(Options(template.rules, template.letter, template=template, players=()))
    return Job(replace(make_options(variant), players=()))


def too_large(state: State, digest: str) -> str | None:
    """Why a file was refused as a whole. No option would change that."""
    read = state.reads.get(digest)
    settled = read and read.options != _TRY_AGAIN and not state.sheets_in.get(digest)
    errors = read.errors if read and settled else ()
    return next((message for _, code, message in errors if code == TooLargeError.code), None)


def unread_files(state: State, retry: bool) -> dict[str, str | None]:
    """One path of each, with the variant to read it as. The photos come first.

    `retry` includes those that failed for a reason that may have passed.
    """
    first_paths, waiting = dict[str, str](), {}
    for path in [] if state.closed else sorted(state.files, key=lambda p: (is_document(p), p)):
        first_paths.setdefault(state.files[path], path)
    for digest, path in first_paths.items():
        variant, read = _variant_for(state, path), state.reads.get(digest)
        done = options_key(state.settings, variant), *[_TRY_AGAIN] * (not retry)
        if not (read and (read.options in done or too_large(state, digest))):
            waiting[path] = variant
    return waiting


def read_files(
    folder: Path, log: Log, state: State, files: dict[str, str | None], workers: int | None
) -> Iterator[None]:
    """Yields after each file."""
    batches, stamps = defaultdict(list), log.stamps()
    for path, variant in files.items():
        batches[is_document(path), variant].append(path)
    for (_, variant), paths in batches.items():
        for path, pages in _read(folder, paths, job_for(state.settings, variant), workers):
            digest = state.files[path]
            unopened = digest.startswith(UNOPENED)
            failed = unopened or any(isinstance(page.error, CrashError) for page in pages)
            options = _TRY_AGAIN if failed else options_key(state.settings, variant)
            if unopened or _still(folder / path, stamps.get(path)):
                save_pages(log, digest, options, pages)
            yield


def save_pages(log: Log, digest: str, options: str, pages: Sequence[PageResult]) -> None:
    """Unless another process has logged the same meanwhile."""
    # Pages before the first sheet are a cover or a seating plan, not failed scans.
    first = min((page.page for page in pages if page.sheets), default=0)
    errors = tuple(
        (page.page, page.error.code, str(page.error))
        for page in pages
        if page.error and (page.page > first or page.error.code != "no-sheet")
    )
    unread = tuple((page.page, corners) for page in pages for corners in page.unread)
    skipped = tuple((page.page, page.passed_over) for page in pages if page.passed_over)
    with log.transaction():
        state = log.state()
        before = state.reads.get(digest)
        if state.closed or (before and before.options == options):
            return
        log.append(Draft(acts.Read(digest, options, errors, unread, skipped)))
        known, last = defaultdict[int, dict[int, Quad]](dict), state.last_sheet
        for number, reading in state.sheets_in.get(digest, {}).items():
            known[reading.act.page][number] = sheet_of(reading).corners
        for page in pages:
            for sheet in page.sheets:  # one that is read again keeps its number, by where it lies
                same = (n for n, old in known[page.page].items() if _lie_alike(old, sheet.corners))
                number = next(same, last + 1)
                known[page.page].pop(number, None)
                last = max(last, number)
                log.append(seen(number, sheet, acts.Seen(digest, page.page)))


def _lie_alike(one: Quad, other: Quad) -> bool:
    """Whether their middles are closer than half a sheet's height."""
    middles = [[sum(axis) / 4 for axis in zip(*quad, strict=True)] for quad in (one, other)]
    return math.dist(*middles) < math.dist(one[1], one[2]) / 2


def _variant_for(state: State, path: str) -> str | None:
    """An upload's sender may have corrected the round since it got its path."""
    settings = state.settings
    if not settings.variants.keys() - {"all"}:
        return settings.variant_of(None)
    hand_ins = state.hand_ins.get(state.files[path], []) if is_upload(path) else []
    sent_for = next(filter(None, (each.act.place.round for each in reversed(hand_ins))), None)
    return settings.variant_of(sent_for or place_of(path, {}).round)


def _still(path: Path, stamp: str | None) -> bool:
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
