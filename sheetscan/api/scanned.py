"""What a scan hands to a script: results that know their page, and can draw themselves."""

import io
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from sheetscan.errors import SheetscanError, UsageError
from sheetscan.report.result import PageResult
from sheetscan.rules import corrections
from sheetscan.rules.checks import known_boxes, lock_threshold, sheet_letter
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import find_variant, from_name_or_file

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetscan.api.origin import Origin
    from sheetscan.report.straighten import Straightened

_CASE_QUALITY = 92


@dataclass(frozen=True, kw_only=True)
class ScannedSheet(Sheet):
    """A sheet that `scan` found."""

    page: int = 1
    """The number of its page, from 1."""
    _origin: "Origin | Straightened" = field(repr=False, compare=False)
    """Where its picture is to be had."""

    def corrected(
        self,
        *,
        mark: Iterable[str] = (),
        clear: Iterable[str] = (),
        reading: str | None = None,
        variant: str | os.PathLike[str] | None = None,
        letter: str | None = None,
        accept: bool = False,
    ) -> Self:
        """A copy with what a person saw, scored and checked afresh.

        `reading` picks one of `readings` by its key. `accept` vouches for the marks as they
        then stand, which ends the review.
        """
        sheet: Sheet = replace(self, table_findings=())
        if variant or letter:
            rules = find_variant(from_name_or_file(variant or self.rules.reference))
            if rules.grid != self.rules.grid:
                raise UsageError(f"This sheet has other boxes than {rules.name}.")
            lock_threshold(rules, self.lock_after)
            sheet = corrections.with_rules(sheet, rules, sheet_letter(rules, letter or self.letter))
        if reading is not None:
            sheet = corrections.chosen(sheet, reading)
        marked, cleared = (known_boxes(boxes, sheet.rules) for boxes in (mark, clear))
        if both := sheet.rules.in_order(marked & cleared):
            raise UsageError(f"{both[0]} cannot be both marked and cleared.")
        sheet = corrections.corrected(sheet, marked, cleared)
        return cast(Self, corrections.accepted(sheet) if accept else sheet)

    def overlay(self) -> "Image":
        """The straightened sheet with what was read on it, as a PIL image."""
        from PIL.Image import fromarray

        from sheetscan.report.overlay import draw_overlay

        return fromarray(draw_overlay(self._straightened(), self))

    def save_case(self, folder: str | os.PathLike[str]) -> Path:
        """Save the sheet's picture, with its marks as the truth, and return the file."""
        from sheetscan.report.case import case_name, make_case
        from sheetscan.report.output import write_whole
        from sheetscan.vision.platform.imaging import jpeg

        picture = jpeg(self._straightened().picture, _CASE_QUALITY)
        path = Path(folder, case_name(picture))
        write_whole(path, make_case(picture, self))
        return path

    def _straightened(self) -> "Straightened":
        from sheetscan.report.straighten import Straightened, straighten

        if isinstance(self._origin, Straightened):
            return self._origin
        with self._origin.page(self.page) as page:
            return straighten(page, self)

    def _repr_jpeg_(self) -> bytes | None:
        return _for_notebook(self)


@dataclass(frozen=True, kw_only=True)
class ScannedPage(PageResult):
    """One picture or page. Public: `to_dict()`, attributes named like its keys, `overlay()`."""

    sheets: tuple[ScannedSheet, ...] = ()
    _origin: "Origin" = field(repr=False, compare=False)

    def overlay(self) -> "Image":
        """The whole picture as a PIL image, with each sheet and each unread thing framed."""
        from PIL.Image import fromarray

        from sheetscan.report.overlay import draw_page_overlay

        with self._origin.page(self.page) as page:
            return fromarray(draw_page_overlay(page, self))

    def _repr_jpeg_(self) -> bytes | None:
        return _for_notebook(self)


def _for_notebook(result: ScannedSheet | ScannedPage) -> bytes | None:
    """With None, a notebook shows the text instead."""
    file = io.BytesIO()
    try:
        result.overlay().save(file, "JPEG", quality=85)
    except SheetscanError:
        return None
    return file.getvalue()
