"""Measures how well saved cases are read."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from sheetscan.errors import SheetscanError, UnreadableError
from sheetscan.inputs.files import open_file
from sheetscan.report.case import FORMAT, SUFFIX, TRUTH
from sheetscan.report.result import PageResult
from sheetscan.rules.sheet import Sheet

_MOST_BEFORE_A_LOCK = 20

Outcome = Literal["right", "review", "wrong", "not-found"]


@dataclass(frozen=True)
class Truth:
    marked: frozenset[str]
    total: int
    lock_after: int | None


@dataclass(frozen=True)
class Comparison:
    case: str
    outcome: Outcome
    """A sheet is "wrong" only if it did not go to review."""
    exact: bool
    """Whether the best reading has the true marks and total, in review or not."""
    true_total: int
    total: int | None = None
    missed: tuple[str, ...] = ()
    invented: tuple[str, ...] = ()


def cases_in(folder: Path) -> list[Path]:
    """Also one that a browser saved as "sheet.case (1).zip"."""
    return sorted(path for path in folder.rglob("*.zip") if ".case" in path.name)


def load_truth(case: Path) -> Truth:
    try:
        with open_file(case / TRUTH, f"{TRUTH} in {case}") as file:
            data = json.load(file)
        if data["format"] > FORMAT:
            raise UnreadableError(f"{case} was saved by a newer sheetscan. Upgrade to use it.")
        marked, total, lock_after = data["marked"], data["total"], data.get("lock_after")
        if not (
            isinstance(marked, list)
            and all(isinstance(box, str) for box in marked)
            and isinstance(total, int)
            and lock_after in (None, *range(_MOST_BEFORE_A_LOCK))
        ):
            raise TypeError
    except SheetscanError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UnreadableError(f"{case} is damaged, or is no {SUFFIX} file of sheetscan.") from None
    return Truth(frozenset(marked), total, lock_after)


def compare(case: Path, truth: Truth, result: PageResult) -> Comparison:
    if not result.sheets:
        return Comparison(str(case), "not-found", False, truth.total)
    width, height = result.size or (0, 0)

    def off_centre(sheet: Sheet) -> float:
        x, y = (sum(axis) / len(axis) for axis in zip(*sheet.corners, strict=True))
        return abs(x - width / 2) + abs(y - height / 2)

    sheet = min(result.sheets, key=off_centre)  # a neighbour's sheet may reach into the picture
    most = sheet.rules.columns - sheet.rules.rows[0].closing_count
    lock_after = truth.lock_after and min(truth.lock_after, most)
    total, marked = replace(sheet, lock_after=lock_after).score.total, frozenset(sheet.marked)
    exact = (marked, total) == (truth.marked, truth.total)
    outcome: Outcome = "review" if sheet.status == "review" else "right" if exact else "wrong"
    missed, invented = sorted(truth.marked - marked), sorted(marked - truth.marked)
    return Comparison(str(case), outcome, exact, truth.total, total, tuple(missed), tuple(invented))
