"""Finding pictures among a user's files."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_EXTENSIONS = {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".bmp", ".gif"}
_EXTENSIONS |= {".heic", ".heif", ".hif", ".avif", ".tif", ".tiff", ".pdf"}
_SIGNATURES = {
    ".jpg": rb"\xff\xd8\xff",
    ".png": rb"\x89PNG",
    ".pdf": rb"%PDF-",
    ".tif": rb"II\*\0|MM\0\*",
    ".gif": rb"GIF8[79]a",
    ".bmp": rb"BM....\0\0\0\0",
    ".webp": rb"RIFF....WEBP",
    ".avif": rb"....ftypavif",
    ".heic": rb"....ftyp(hei[cxms]|hevc|mif1)",
}
# Raw files start like a TIFF, and lie beside the JPEG of the same shot.
_RAW = {".dng", ".nef", ".cr2", ".arw", ".pef", ".srw"}
_HOUSEKEEPING = {"__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information"}


def natural_order(text: str) -> list[tuple[int, int, str]]:
    """A sort key that puts "table 2" before "Table 10"."""
    parts = re.findall(r"([0-9]{1,18})|([^0-9]+)", text.casefold())
    return [(0, int(number), "") if number else (1, 0, word) for number, word in parts]


def pictures_in(folder: Path, _above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Pictures at any depth, in natural order. A folder that cannot be listed yields itself."""
    try:
        real = folder.resolve()
        entries = sorted(os.scandir(folder), key=lambda e: (natural_order(e.name), e.name))
    except OSError:
        yield folder
        return
    for entry in entries if real not in _above else []:
        path = folder / entry.name
        if entry.name.startswith(".") or entry.name in _HOUSEKEEPING:
            continue
        if os.path.isdir(entry):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            yield from pictures_in(path, _above | {real})
        elif path.suffix.lower() in _EXTENSIONS or _starts_like_a_picture(path):
            yield path


def extension_for(content: bytes) -> str:
    """The usual extension of a picture that starts like this, or "" for anything else."""
    return next((e for e, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL)), "")


def _starts_like_a_picture(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() not in _RAW and path.is_file():
            with path.open("rb") as file:
                return bool(extension_for(file.read(16)))
    return False


def digest_of(path: Path) -> str:
    """Identifies a photo by its content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
