"""Writes results without leaving halves."""

import os
from contextlib import suppress
from pathlib import Path

from sheetscan.errors import OutputError


def write_whole(path: Path, content: bytes) -> None:
    """The file appears complete or not at all, and an older one survives a failure."""
    partial = path.parent / f".sheetscan-{os.urandom(6).hex()}.partial"
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(content)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise OutputError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
