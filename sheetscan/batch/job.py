"""Scores one file, turning each failure into a result."""

import logging
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace

from sheetscan.errors import (
    CrashError,
    FolderError,
    NoSheetError,
    NotFoundError,
    SheetscanError,
    TooLargeError,
    UnreadableError,
)
from sheetscan.inputs.empty_backs import contrast_of, is_bare, only_shows_through
from sheetscan.inputs.load import Source, open_pages
from sheetscan.report.result import PageResult
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.pipeline import scan_page

Renderer = Callable[[Page, PageResult, Options], dict[str, bytes]]
"""Makes pictures of a page while it is still open."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    options: Options = field(default_factory=Options)
    renderers: tuple[Renderer, ...] = ()

    def run(self, source: Source, name: str) -> Generator[PageResult, None, None]:
        """At least one result, whatever happens."""
        results, backs = self._results(source, name), list[PageResult]()
        for result in results:
            if not result.passed_over:
                yield from (*backs, result)
                yield from results
                return
            backs.append(result)
        for back in backs:  # with no front, these are just pages without a sheet
            yield replace(back, passed_over=None, error=_no_sheet(back))

    def _results(self, source: Source, name: str) -> Iterator[PageResult]:
        done = 0
        try:
            for page in open_pages(source, name):
                yield self.read(page, name)
                done = page.number
            if not done:
                raise UnreadableError(f"{name} has no pages.")
        except FolderError:  # one with pictures would have been replaced by them
            cause = f"The folder {name} holds no pictures or PDFs that can be listed."
            yield PageResult(name, error=NotFoundError(cause))
        except SheetscanError as error:
            yield PageResult(name, done + 1, done + 1, error=error)

    def read(self, page: Page, name: str) -> PageResult:
        start = time.perf_counter()
        empty = PageResult(name, page.number, page.count, size=page.size)
        try:
            result = self._scanned(page, empty)
            for render in self.renderers:
                result.pictures.update(render(page, result, self.options))
        except Exception as failure:  # even a fault of ours must not cost the other files
            _log.debug("%s failed", empty.title, exc_info=True)
            return replace(empty, error=_explained(failure, empty))
        _log.debug("%s: %.0f ms in all", result.title, 1000 * (time.perf_counter() - start))
        return result

    def _scanned(self, page: Page, empty: PageResult) -> PageResult:
        back = replace(empty, passed_over=f"Page {page.number} of {empty.file} is empty.")
        contrast = contrast_of(page) if page.count > 1 else 1
        if is_bare(contrast):
            return back
        scan = scan_page(page, self.options)
        if only_shows_through(contrast, scan.sheets):
            return back
        result = replace(empty, sheets=tuple(scan.sheets), unread=tuple(scan.unread))
        return result if result.sheets else replace(result, error=_no_sheet(result, scan.gave_up))


def _where(result: PageResult) -> str:
    return f"page {result.page} of {result.file}" if result.pages > 1 else result.file


def _no_sheet(result: PageResult, gave_up: bool = False) -> NoSheetError:
    if gave_up:
        return NoSheetError(
            f"No Qwixx sheet was found in {_where(result)}, but so much in it looks like one that "
            "the search gave up. If there is a sheet, photograph it on its own."
        )
    return NoSheetError(
        f"No Qwixx sheet {'could be read' if result.unread else 'was found'} in {_where(result)}. "
        "Photograph the whole sheet from above, in focus, so that it fills most of the picture."
    )


def _explained(failure: Exception, result: PageResult) -> SheetscanError:
    where = _where(result)
    if isinstance(failure, SheetscanError):
        return failure if result.file in str(failure) else type(failure)(f"{where}: {failure}")
    if isinstance(failure, MemoryError):
        return TooLargeError(f"There is not enough free memory to read {where}.")
    crash = CrashError(f"sheetscan failed on {where} ({failure!r}). Please report it.")
    crash.__cause__ = failure
    return crash
