"""The public functions. They load the imaging libraries only when they are called."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sheetscan.api.scanned import ScannedPage, ScannedSheet
from sheetscan.errors import NoSheetError, UnreadableError, UsageError
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.table import at_one_table
from sheetscan.rules.variants import from_name_or_file

if TYPE_CHECKING:
    from sheetscan.inputs.load import Source
    from sheetscan.vision.options import Options

S = TypeVar("S", bound=Sheet)
FilePath = str | os.PathLike[str]


def scan(
    source: "Source",
    *,
    variant: FilePath | None = None,
    lock_after: int | None = None,
    letter: str | None = None,
    template: FilePath | None = None,
    players: Iterable[str] | None = None,
) -> list[ScannedSheet]:
    """Every sheet in a file, its bytes, an open file, a PIL image or an RGB array.

    They come in reading order, page by page. Returns [] when no sheet is to be seen, and raises
    SheetscanError for unreadable input. What looks like a sheet and cannot be read is logged as
    a warning; `scan_pages` returns it. With `players`, each sheet's `player` is the one of them
    whose name is written on it, or None.
    """
    import logging

    from sheetscan.report.words import unread_lines

    options, sheets = _options(variant, letter, lock_after, template, players), list[ScannedSheet]()
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112
        raise UnreadableError(f"{source} is a folder. Name a picture in it, or use scan_pages.")
    for page in _pages(source, options):
        if page.error and not isinstance(page.error, NoSheetError):
            raise page.error
        for line in unread_lines(page):
            logging.getLogger("sheetscan").warning("%s: %s", page.title, line)
        sheets += page.sheets
    return sheets


def scan_pages(
    source: "Source",
    *,
    variant: FilePath | None = None,
    lock_after: int | None = None,
    letter: str | None = None,
    template: FilePath | None = None,
    players: Iterable[str] | None = None,
) -> Iterator[ScannedPage]:
    """What `sheetscan score --json` prints, a page at a time. `source` may be a folder too.

    A file that cannot be read gives a page with an `error`, and does not stop the rest.
    """
    return _pages(source, _options(variant, letter, lock_after, template, players))


def combine(sheets: Iterable[S]) -> list[S]:
    """One sheet for each paper, scored and checked from all the photos that show it.

    The sheets may be from any photos, in any order. Papers come in the order of their first sheet.
    """
    from sheetscan.vision.combine import merging

    listed = list(sheets) if isinstance(sheets, Iterable) else [sheets]
    if not all(isinstance(sheet, Sheet) for sheet in listed):
        raise UsageError("Give the sheets that scan() returned, all in one list.")
    return merging.combine(listed)


def check_table(sheets: Mapping[str, S] | Iterable[S], *, complete: bool = True) -> list[S]:
    """Copies of one game's sheets, in order, with the findings that only a whole table shows.

    A mapping gives each sheet its player's name. `complete` says that no sheet is missing.
    """
    listed = list(sheets.values() if isinstance(sheets, Mapping) else sheets)
    if not all(isinstance(sheet, Sheet) for sheet in listed):
        raise UsageError("Give the sheets that scan() returned, as one list or by player.")
    numbered = (f"sheet {number}" for number in range(1, len(listed) + 1))
    players = [str(name) for name in (sheets if isinstance(sheets, Mapping) else numbered)]
    return cast(list[S], at_one_table(listed, players, complete))


def learn_template(
    blank: "Source", out: FilePath, *, variant: FilePath | None = None, letter: str | None = None
) -> Path:
    """Measure an empty sheet, and write its template to `out`, which is returned.

    A picture to check it by is written beside it, as NAME.preview.jpg.
    """
    from sheetscan.batch.templates import write_template

    write_template(blank, Path(out), _options(variant, letter, None, None))
    return Path(out)


def _options(
    variant: FilePath | None,
    letter: str | None,
    lock_after: int | None,
    template: FilePath | None,
    players: Iterable[str] | None = None,
) -> "Options":
    from sheetscan.vision.options import make_options

    if not isinstance(template, str | os.PathLike | None):
        raise UsageError(f"A template is given by its path, not as {type(template).__name__}.")
    name = None if variant is None else from_name_or_file(variant)
    options = make_options(name, letter, lock_after, None if template is None else Path(template))
    if players is None:
        return options
    names = tuple(players) if isinstance(players, Iterable) else (players,)
    if isinstance(players, str) or not all(isinstance(each, str) for each in names):
        raise UsageError('Give the players as a list of names, such as ["Anna", "Ben"].')
    return replace(options, players=names)


def _pages(source: "Source", options: "Options") -> Iterator[ScannedPage]:
    import logging

    from sheetscan.api.origin import Origin
    from sheetscan.batch.job import Job
    from sheetscan.inputs.folders import expand
    from sheetscan.report.straighten import straighten

    sources: list[Source] = [source]
    if isinstance(source, str | os.PathLike):
        files, notes = expand([os.fsdecode(source)])
        sources = [*files]
        for note in notes:
            logging.getLogger("sheetscan").warning("%s", note)
    for origin in map(Origin.of, sources):
        for result in Job(options).run(origin.source, origin.name):
            pictures: list[Any] = [origin] * len(result.sheets)
            if origin.is_pixels and result.sheets:
                with origin.page(1) as page:
                    pictures = [straighten(page, sheet) for sheet in result.sheets]
            sheets = tuple(
                ScannedSheet(**_fields(sheet), page=result.page, _origin=picture)
                for sheet, picture in zip(result.sheets, pictures, strict=True)
            )
            yield ScannedPage(**_fields(replace(result, sheets=sheets)), _origin=origin)


def _fields(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
