"""The outcome for one picture or PDF page: one line of `score --json`."""

from dataclasses import dataclass, field
from typing import Any

from sheetscan.errors import SheetscanError
from sheetscan.rules.sheet import Quad, Sheet

FORMAT = 1


@dataclass(frozen=True)
class PageResult:
    file: str
    page: int = 1
    pages: int = 1
    sheets: tuple[Sheet, ...] = ()
    error: SheetscanError | None = None
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)
    """JPEGs that were asked for, such as overlays, by a short name."""
    unread: tuple[Quad, ...] = ()
    """The corners of each thing that looks like a sheet and could not be read."""
    passed_over: str | None = None
    """Why a page without sheets is no error, such as the empty back of a sheet. A sentence."""
    size: tuple[int, int] | None = None
    """Width and height of the upright picture at full size, if it could be opened."""

    @property
    def title(self) -> str:
        return self.file + f", page {self.page}" * (self.pages > 1)

    def title_of(self, number: int) -> str:
        """Of its sheet with this number, from 1."""
        return self.title + f", sheet {number} of {len(self.sheets)}" * (len(self.sheets) > 1)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "file": self.file,
            "page": self.page,
            "error": self.error and {"code": self.error.code, "message": str(self.error)},
            "sheets": [sheet.to_dict() for sheet in self.sheets],
            "unread": [{"corners": [[round(x), round(y)] for x, y in q]} for q in self.unread],
            **({"passed_over": self.passed_over} if self.passed_over else {}),
        }
