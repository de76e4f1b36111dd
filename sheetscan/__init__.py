"""Score a paper Qwixx sheet from a photo. The names in `__all__` are the whole public API."""

import os
from typing import TYPE_CHECKING, Any

from sheetscan.errors import SheetscanError
from sheetscan.rules.checks import check
from sheetscan.rules.findings import Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.verdict import Score, Verdict

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Finding", "Score", "Sheet", "SheetscanError", "Verdict", "check", "scan"]


def scan(
    source: "str | os.PathLike[str] | bytes | NDArray[Any]",
    *,
    variant: str | None = None,
    lock_after: int | None = None,
) -> list[Sheet]:
    """Every sheet in a file, in its bytes or in an RGB array, in reading order, page by page.

    Returns [] when no sheet is to be seen, and raises SheetscanError for unreadable input.
    """
    # Imported here so that `check` and `--help` load no imaging library.
    from sheetscan.inputs.load import open_pages
    from sheetscan.vision.options import make_options
    from sheetscan.vision.pipeline import scan_page

    options = make_options(variant=variant, lock_after=lock_after)
    return [sheet for page in open_pages(source) for sheet in scan_page(page, options).sheets]
