"""Treats the files of one run as the sheets of one game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.inputs.files import digest_of
from sheetscan.report.result import PageResult
from sheetscan.rules.findings import finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.table import at_one_table
from sheetscan.vision.combine.matching import group_papers
from sheetscan.vision.combine.merging import combine

_IN_THE_PHOTO = ("corners", "outlines", "name_corners")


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
    """Each sheet as all the photos of its paper show it, with the table's findings."""
    owners: list[str | None]
    """For each sheet of the pages: its player, or None where its paper came before."""
    players: list[str]
    sheets: list[Sheet]
    """One for each paper."""
    complete: bool
    notes: list[str]
    """What was combined."""


def as_one_game(
    results: Iterable[PageResult], same: Sequence[str] = (), apart: Sequence[str] = ()
) -> Game:
    """A player is named as on the sheet, or else after its file.

    `same` are pairs such as "a=b" of sheets that are one paper, and `apart` papers of their own.
    """
    pages = list(results)
    titles, readings = _titles(pages), [sheet for page in pages for sheet in page.sheets]
    pairs = [(_place(a, titles), _place(b, titles)) for a, _, b in (p.partition("=") for p in same)]
    papers = group_papers(readings, pairs, [_place(title, titles) for title in apart])
    for a, b in pairs:
        if not any({a, b} <= set(group) for group in papers.groups):
            raise UsageError(
                f"{titles[a]} and {titles[b]} cannot be one paper: "
                "they lie in one photo, or have different QR codes."
            )
    sheets = combine(readings, papers, titles)
    players = [s.player or titles[group[0]] for s, group in zip(sheets, papers.groups, strict=True)]
    complete = not any(page.error or page.unread for page in pages)
    sheets = at_one_table(sheets, players, complete)
    owners: list[str | None] = [None] * len(readings)
    notes = []
    for sheet, player, (first, *again) in zip(sheets, players, papers.groups, strict=True):
        owners[first], note = player, finding("same-paper/again", "note", other=titles[first])
        for n in (first, *again):
            findings = (*sheet.photo_findings, *[note] * (n != first))
            place = {name: getattr(readings[n], name) for name in _IN_THE_PHOTO}
            readings[n] = replace(sheet, photo_findings=findings, **place)
        notes += [
            f"{titles[n]} is the same paper as {titles[first]}, and counts once. "
            f'If it is not, add --apart "{titles[n]}".'
            for n in again
        ]
    checked = iter(readings)
    pages = [replace(page, sheets=tuple(islice(checked, len(page.sheets)))) for page in pages]
    return Game(pages, owners, players, sheets, complete, notes)


def _titles(pages: list[PageResult]) -> list[str]:
    # anna/sheet.jpg and ben/sheet.jpg are two players; Anna.jpg and Anna.png are one.
    one_folder = len({Path(page.file).parent for page in pages}) == 1
    fronts = Counter(page.file for page in pages if not page.passed_over)
    return [
        (Path(page.file).stem if one_folder else str(Path(page.file).with_suffix("")))
        + f" page {page.page}" * (fronts[page.file] > 1)
        + f" sheet {number}" * (len(page.sheets) > 1)
        for page in pages
        for number in range(1, len(page.sheets) + 1)
    ]


def _place(title: str, titles: list[str]) -> int:
    places = [n for n, each in enumerate(titles) if each.casefold() == title.strip().casefold()]
    if len(places) != 1:
        cause = "Several sheets are" if places else "No sheet is"
        raise UsageError(f"{cause} called {title!r}. The sheets are: {', '.join(titles)}.")
    return places[0]
