"""Treats the files of one run as the sheets of one game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from sheetscan.inputs.files import digest_of
from sheetscan.report.result import PageResult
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


def as_one_game(results: Iterable[PageResult]) -> Iterator[PageResult]:
    """The same results with table findings; a player is named after the file."""
    pages = list(results)
    # anna/sheet.jpg and ben/sheet.jpg are two players; Anna.jpg and Anna.png are one.
    one_folder = len({Path(page.file).parent for page in pages}) == 1
    players = [
        (Path(page.file).stem if one_folder else str(Path(page.file).with_suffix("")))
        + f" page {page.page}" * (page.pages > 1)
        + f" sheet {number}" * (len(page.sheets) > 1)
        for page in pages
        for number in range(1, len(page.sheets) + 1)
    ]
    sheets = [sheet for page in pages for sheet in page.sheets]
    checked = iter(at_one_table(sheets, players, complete=not any(page.error for page in pages)))
    for page in pages:
        yield replace(page, sheets=tuple(next(checked) for _ in page.sheets))
