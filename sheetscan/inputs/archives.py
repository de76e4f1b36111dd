"""ZIP files. One stands for the folder inside it, so `photos.zip/Anna.jpg` names a member.

Nothing is ever unpacked onto the disk.
"""

import copy
import os
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from sheetscan.errors import TooLargeError, UnreadableError
from sheetscan.inputs import limits

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = 0x7075
_WESTERN_WINDOWS = "cp850"
"""Windows does not say which code page it wrote a name in, and a few names cannot tell."""


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - never raises


def archive_around(path: Path) -> Path | None:
    """The ZIP file that this path leads into, if any."""
    if ".zip" not in str(path).lower():  # quicker, for a folder that is watched
        return None
    return next(filter(is_archive, path.parents), None)


def members(archive: Path) -> "dict[PurePosixPath, ZipInfo]":
    """Its files by their paths. Raises SheetscanError if it is damaged or past the limits."""
    return _contents(archive)[1]


@contextmanager
def open_member(archive: Path, path: Path) -> Iterator[IO[bytes]]:
    """Raises FileNotFoundError as a folder would, and SheetscanError for a damaged member."""
    directory, found = _contents(archive)
    member = found.get(PurePosixPath(path.relative_to(archive).as_posix()))
    if member is None:
        raise FileNotFoundError(path)
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableError(f"{path} is password-protected. Unpack the ZIP file first.")
    if member.file_size > limits.FILE_BYTES:
        raise TooLargeError(f"{path} is over {limits.FILE_BYTES // 10**6} MB. Split or shrink it.")
    # The directory is parsed once for all members, yet no file stays open between them.
    reader = copy.copy(directory)
    with archive.open("rb") as reader.fp, _unpacking(path), reader.open(member) as file:
        yield file


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise UnreadableError(f"{path} is packed in a rare way. Unpack it first.") from None
    except Exception as error:  # each method of compression has exceptions of its own
        raise UnreadableError(f"{path} is cut off or damaged. Copy or send it again.") from error


def _contents(archive: Path) -> "tuple[ZipFile, dict[PurePosixPath, ZipInfo]]":
    status = archive.stat()
    return _read_directory(archive, status.st_size, (status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=32)
def _read_directory(
    archive: Path, size: int, _changed: tuple[int, int]
) -> "tuple[ZipFile, dict[PurePosixPath, ZipInfo]]":
    from zipfile import ZipFile  # here, because most runs meet no ZIP file

    with archive.open("rb") as file, _unpacking(archive):
        directory = ZipFile(file)
    files = [each for each in directory.infolist() if each.filename[-1:] not in ("/", "\\")]
    if len(files) > limits.ARCHIVE_FILES:
        raise TooLargeError(f"{archive} holds more than {limits.ARCHIVE_FILES} files. Split it.")
    most = min(limits.ARCHIVE_BYTES, limits.ARCHIVE_SLACK_BYTES + limits.ARCHIVE_GROWTH * size)
    if sum(each.file_size for each in files) > most:
        raise TooLargeError(
            f"{archive} unpacks to more than {most // 10**6} MB. "
            "Unpack it yourself, if you trust it."
        )
    found: dict[PurePosixPath, ZipInfo] = {}
    for number, member in enumerate(files, 1):
        path = _path_of(member)
        while path in found:  # a ZIP file can hold two files of one name
            path = path.with_name(f"{path.stem} ({number}){path.suffix}")
        found[path] = member
    return directory, found


def guessed_names(archive: Path) -> list[str]:
    """The files whose names may have wrong letters."""
    return [str(path) for path, member in members(archive).items() if _name_of(member)[1]]


def _path_of(member: "ZipInfo") -> PurePosixPath:
    """A relative path that stays inside the archive."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:|\0.*", "", _name_of(member)[0]))
    return PurePosixPath(*[part for part in parts if part not in ("", ".", "..")] or ["unnamed"])


def _name_of(member: "ZipInfo") -> tuple[str, bool]:
    """Also whether it is a guess."""
    if member.flag_bits & _UTF8_NAME:
        return member.orig_filename, False
    stored = member.orig_filename.encode("cp437")
    try:  # macOS writes UTF-8 without saying so
        return (_unicode_path(member.extra, stored) or stored).decode(), False
    except UnicodeError:
        return stored.decode(_WESTERN_WINDOWS), True


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """The field that 7-Zip and WinZip add. Its checksum fails if the file was renamed since."""
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[4:9] == struct.pack("<BL", 1, zlib.crc32(stored)):
            return extra[9 : 4 + length]
        extra = extra[4 + length :]
    return None
