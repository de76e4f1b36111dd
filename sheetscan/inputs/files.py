"""Opens a file by its path, whether it lies in a folder or in a ZIP file."""

import hashlib
import io
import stat
from contextlib import AbstractContextManager
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO, cast

from sheetscan.errors import FolderError, NotFoundError, SheetscanError, UnreadableError
from sheetscan.inputs.archives import archive_around, is_archive, members, open_member
from sheetscan.inputs.formats import extension_for


def open_file(path: Path, name: str | None = None) -> BinaryIO:
    """A file that can seek, or SheetscanError. `name` is what errors call it."""
    name = name or str(path)
    try:
        if archive := archive_around(path):
            with open_member(archive, path) as member:
                return io.BytesIO(member.read())
        packed = is_archive(path) and not extension_for(start_of(path))
        if packed:
            members(path)  # says what is wrong with one that could not be listed
        if packed or stat.S_ISDIR(path.stat().st_mode):
            raise FolderError(f"{name} is a folder or a ZIP file. Name a picture in it.")
        if not path.is_file():
            raise UnreadableError(f"{name} is not an ordinary file. Save the picture first.")
        return path.open("rb")
    except SheetscanError:
        raise
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise NotFoundError(f"{name} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise UnreadableError(f"{name} cannot be opened: {error.strerror}.") from None


def start_of(path: Path) -> bytes:
    """Enough of a file to tell its format by; nothing if it cannot be read."""
    try:
        with _stream(path) as file:
            return file.read(64)
    except (OSError, SheetscanError):
        return b""


def digest_of(path: Path) -> str:
    """Identifies a photo by its content. Raises OSError if it cannot be read."""
    try:
        with _stream(path) as file:
            return hashlib.file_digest(cast(io.BufferedReader, file), "sha256").hexdigest()
    except SheetscanError as error:
        raise OSError(str(error)) from error


def stamp_of(path: Path) -> str:
    """Changes when the file does, and is quick. Raises OSError if it is no file."""
    if archive := archive_around(path):
        try:
            member = members(archive)[PurePosixPath(path.relative_to(archive).as_posix())]
        except (KeyError, SheetscanError):
            raise FileNotFoundError(path) from None
        return f"{member.file_size} {member.CRC}"
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise IsADirectoryError(path)
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _stream(path: Path) -> AbstractContextManager[IO[bytes]]:
    if archive := archive_around(path):
        return open_member(archive, path)
    if not path.is_file():  # opening a pipe would wait for ever
        raise FileNotFoundError(path)
    return path.open("rb")
