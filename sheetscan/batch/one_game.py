"""Treats the files of one run as the sheets of one game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sheetscan.inputs.files import digest_of
from sheetscan.report.result import PageResult
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.table import at_one_table


def each_once(files: list[str]) -> tuple[list[str], dict[str, str]]:
    """The files without their copies, and each copy's original."""
    firsts: dict[str, str] = {}
    copies = {}
    for file in files:
        try:
            key = digest_of(Path(file))
        except OSError:
            key = file  # scoring will say what is wrong with it
        if key in firsts:
            copies[file] = firsts[key]
        else:
            firsts[key] = file
    return list(firsts.values()), copies


@dataclass(frozen=True)
class Game:
    pages: list[PageResult]
    """With the table's findings on their sheets."""
    players: list[str]
    sheets: list[Sheet]
    complete: bool


def as_one_game(results: Iterable[PageResult]) -> Game:
    """A player is named after the file."""
    pages = list(results)
    # anna/sheet.jpg and ben/sheet.jpg are two players; Anna.jpg and Anna.png are one.
    one_folder = len({Path(page.file).parent for page in pages}) == 1
    fronts = Counter(page.file for page in pages if not page.passed_over)
    players = [
        (Path(page.file).stem if one_folder else str(Path(page.file).with_suffix("")))
        + f" page {page.page}" * (fronts[page.file] > 1)
        + f" sheet {number}" * (len(page.sheets) > 1)
        for page in pages
        for number in range(1, len(page.sheets) + 1)
    ]
    complete = not any(page.error or page.unread for page in pages)
    sheets = at_one_table([sheet for page in pages for sheet in page.sheets], players, complete)
    checked = iter(sheets)
    pages = [replace(page, sheets=tuple(islice(checked, len(page.sheets)))) for page in pages]
    return Game(pages, players, sheets, complete)
