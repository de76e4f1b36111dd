"""Lets a result get its picture back when asked, so that results need not hold pixels."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sheetscan.errors import SheetscanError, UnreadableError
from sheetscan.inputs.files import stamp_of
from sheetscan.inputs.load import Source, bytes_of, is_pillow_image, name_of, open_pages
from sheetscan.vision.page import Page


@dataclass(frozen=True)
class Origin:
    source: Source
    name: str
    stamp: str | None = None

    @classmethod
    def of(cls, source: Source) -> "Origin":
        name = name_of(source)
        if isinstance(source, str | os.PathLike):
            path = Path(name).absolute()
            return cls(path, name, _stamp(path))
        return cls(source if _is_pixels(source) else bytes_of(source, name), name)

    @property
    def is_pixels(self) -> bool:
        """The caller's own, which are large, and may be drawn over after the scan."""
        return _is_pixels(self.source)

    @contextmanager
    def page(self, number: int) -> Iterator[Page]:
        if isinstance(self.source, Path) and _stamp(self.source) != self.stamp:
            raise UnreadableError(f"{self.name} has moved or changed since it was scanned.")
        for page in open_pages(self.source, self.name, number):
            yield page
            return


def _is_pixels(source: Source) -> bool:
    return isinstance(source, np.ndarray) or is_pillow_image(source)


def _stamp(path: Path) -> str | None:
    with suppress(OSError, ValueError, SheetscanError):  # opening it will say what is wrong
        return stamp_of(path)
    return None
