"""Scores one file, turning each failure into a result."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field

from sheetscan.errors import (
    CrashError,
    NoSheetError,
    SheetscanError,
    TooLargeError,
    UnreadableError,
)
from sheetscan.inputs.load import Source, open_pages
from sheetscan.report.result import PageResult
from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.pipeline import scan_page

Renderer = Callable[[Page, list[Sheet], Options], dict[str, bytes]]
"""Makes pictures of a page while it is still open."""


@dataclass(frozen=True)
class Job:
    options: Options = field(default_factory=Options)
    renderers: tuple[Renderer, ...] = ()

    def run(self, source: Source, name: str) -> Generator[PageResult, None, None]:
        """At least one result, whatever happens."""
        done = 0
        try:
            for page in open_pages(source, name):
                yield self._page(page, name)
                done = page.number
            if not done:
                raise UnreadableError(f"{name} has no pages.")
        except SheetscanError as error:
            yield PageResult(name, done + 1, done + 1, error=error)

    def _page(self, page: Page, name: str) -> PageResult:
        where = f"page {page.number} of {name}" if page.count > 1 else name
        sheets: list[Sheet] = []
        unread: tuple[Quad, ...] = ()
        pictures: dict[str, bytes] = {}
        error: SheetscanError | None = None
        try:
            scan = scan_page(page, self.options)
            sheets, unread = scan.sheets, tuple(scan.unread)
            for paint in self.renderers:
                pictures |= paint(page, sheets, self.options)
        except SheetscanError as failure:
            error = failure if name in str(failure) else type(failure)(f"{where}: {failure}")
        except MemoryError:
            error = TooLargeError(f"There is not enough free memory to read {where}.")
        except Exception as failure:  # a fault of ours must not cost the other files
            error = CrashError(f"sheetscan failed on {where} ({failure!r}). Please report it.")
        if not sheets and not error:
            error = NoSheetError(
                f"No Qwixx sheet was found in {where}. Photograph the whole sheet from above, "
                "in focus, so that it fills most of the picture."
            )
        kept = () if error else tuple(sheets)
        return PageResult(name, page.number, page.count, kept, error, pictures, unread)
