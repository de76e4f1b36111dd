"""Finds the pictures in a folder or a ZIP file, and says what else is there."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sheetscan.errors import SheetscanError
from sheetscan.inputs.archives import archive_around, guessed_names, is_archive, members
from sheetscan.inputs.files import start_of
from sheetscan.inputs.formats import (
    PICTURE_EXTENSIONS,
    RAW_EXTENSIONS,
    extension_for,
    is_own,
    unsupported,
)

_HOUSEKEEPING_FOLDERS = {"__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information"}
_HOUSEKEEPING_FILES = re.compile(
    r"(eh)?thumbs\.db|desktop\.ini|icon\r|(\._|~\$|\.trashed-|\.pending-).*|sheetscan\.sqlite.*"
    r"|.*\.(aae|xmp|thm|case( ?\(\d+\))?\.zip)|.*:zone\.identifier",
    re.IGNORECASE,
)
_OUTPUT_NAME = re.compile(r"(.*?)(-page-\d+)?\.(overlay|debug|preview)(-[\w-]+)?\.jpg")
_SAME_SHOT = RAW_EXTENSIONS | {".mov"}
"""What cameras save beside a photo under its name. The film is an iPhone's Live Photo."""
_TEXT = {".txt", ".md", ".csv", ".tsv", ".json", ".jsonl", ".log", ".html", ".xlsx"}


@dataclass(frozen=True)
class PassedOver:
    path: Path
    reason: str
    """Continues the file's name, as in "is not a picture or PDF"."""
    may_be_sheet: bool = True
    """False for a list or a note, which a roster or an export would be."""

    def __str__(self) -> str:
        return f"Passed over: {self.path} {self.reason}."


@dataclass(frozen=True)
class Listing:
    pictures: list[Path]
    """With any folder or ZIP file that cannot be listed, so that opening it says why."""
    passed_over: list[PassedOver]
    """All the rest but housekeeping files, sheetscan's own pictures, and a photo's raw file."""
    warnings: list[str]
    """Sentences about pictures that are read."""


def natural_order(text: str) -> list[tuple[int, int, str]]:
    """A sort key that puts "table 2" before "Table 10"."""
    parts = re.findall(r"([0-9]{1,18})|([^0-9]+)", text.casefold())
    return [(0, int(number), "") if number else (1, 0, word) for number, word in parts]


def is_folder(path: Path) -> bool:
    """A ZIP file counts as one."""
    return os.path.isdir(path) or is_archive(path)  # noqa: PTH112 - Path.is_dir can raise


def list_folder(folder: Path) -> Listing:
    """What lies at any depth, inside ZIP files too, in natural order."""
    files = dict(_walk(folder, frozenset()))
    photos = [path for path in files if path.suffix.lower() in PICTURE_EXTENSIONS]
    shots = {(path.parent, path.stem.casefold()) for path in photos}
    stems = {path.stem for path in photos}
    listing = Listing([], [], [])
    for path, is_file in files.items():
        if not is_file:
            listing.pictures.append(path)
        elif _is_clutter(path, shots):
            continue
        elif reason := _reason_to_pass_over(path, stems):
            listing.passed_over.append(PassedOver(path, reason, path.suffix.lower() not in _TEXT))
        else:
            listing.pictures.append(path)
    for archive in dict.fromkeys(filter(None, map(archive_around, listing.pictures))):
        listing.warnings.extend(_about_guessed_names(archive))
    return listing


def _about_guessed_names(archive: Path) -> Iterator[str]:
    with suppress(OSError, SheetscanError):  # it has changed since it was listed
        if names := guessed_names(archive):
            yield (
                f"{archive.name} does not say which alphabet its names are in. They are read as "
                f"Western European: {', '.join(names[:3])}{', ...' * (len(names) > 3)}. "
                "If that is wrong, unpack it on the computer that made it."
            )


def expand(paths: Iterable[str]) -> tuple[list[str], list[str]]:
    """The files that these paths stand for, and what to tell about them and the rest.

    A folder without any stays, to fail in its turn.
    """
    files, notes = [], []
    for path in paths:
        listing = list_folder(Path(path)) if is_folder(Path(path)) else Listing([], [], [])
        files += [str(file) for file in listing.pictures] or [path]
        notes += [*listing.warnings, *map(str, listing.passed_over)]
    return files, notes


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file with True, and each folder that cannot be listed with False."""
    try:
        real = folder.resolve()
        packed = is_archive(folder)
        names = [path.parts for path in members(folder)] if packed else _names_in(folder)
    except (OSError, SheetscanError):
        yield folder, False
        return
    for parts in sorted(names, key=_tree_order) if real not in above else []:
        path = folder.joinpath(*parts)
        enter = not packed and is_folder(path) and not _HOUSEKEEPING_FILES.fullmatch(path.name)
        if any(map(_is_housekeeping_folder, parts if enter else parts[:-1])):
            continue
        if enter:
            yield from _walk(path, above | {real})
        else:
            yield path, True


def _names_in(folder: Path) -> list[tuple[str, ...]]:
    return [(path.name,) for path in folder.iterdir()]


def _tree_order(parts: tuple[str, ...]) -> list[tuple[list[tuple[int, int, str]], str]]:
    return [(natural_order(part), part) for part in parts]


def _is_housekeeping_folder(name: str) -> bool:
    return name.startswith(".") or name in _HOUSEKEEPING_FOLDERS


def _is_clutter(path: Path, shots: set[tuple[Path, str]]) -> bool:
    extension = path.suffix.lower()
    return bool(
        _HOUSEKEEPING_FILES.fullmatch(path.name)
        or (path.name.startswith(".") and extension not in PICTURE_EXTENSIONS)
        or (extension in _SAME_SHOT and (path.parent, path.stem.casefold()) in shots)
        or (_OUTPUT_NAME.fullmatch(path.name) and is_own(start_of(path)))
    )


def _reason_to_pass_over(path: Path, stems: set[str]) -> str | None:
    extension = path.suffix.lower()
    if path.name.startswith("."):
        return "is a hidden file. Take the dot off its name to have it read"
    # The first release did not mark its pictures as its own.
    if (output := _OUTPUT_NAME.fullmatch(path.name)) and output[1] in stems:
        return f"is named like sheetscan's picture of {output[1]}. Rename it if it is a photo"
    if extension in PICTURE_EXTENSIONS | RAW_EXTENSIONS or extension_for(start_of(path)):
        return None
    if extension == ".zip" and archive_around(path):
        return "is a ZIP file inside a ZIP file. Unpack the outer one to have it read"
    if extension in _TEXT:
        return "is not a picture or PDF"
    if reason := unsupported(start_of(path)):
        return reason
    return "is in no format that sheetscan reads. If it shows a sheet, save it as a JPEG or PDF"
