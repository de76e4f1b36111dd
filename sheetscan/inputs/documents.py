"""The pages of a file whose cost cannot be told from its header. A worker decodes them."""

import hashlib
import io
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any, BinaryIO, cast

from sheetscan.errors import CrashError, TooLargeError
from sheetscan.inputs import limits
from sheetscan.inputs.worker import OverLimitError, StoppedError, Worker, take_worker
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page

_refused: dict[tuple[bytes, int], str] = {}
"""The limit that a page has passed, by its file's digest and its number. A server is asked for
the same page again, to show it or because it was sent twice."""


def document_pages(file: BinaryIO, name: str, first: int) -> Iterator[Page]:
    document = _Document(file, name, first)
    try:
        while page := document.next_page():
            yield page
            if page.number == page.count:
                return
            if document.lost_pages >= limits.LOST_PAGES:
                raise TooLargeError(
                    f"{name} was not read from page {page.number + 1} on, because "
                    f"{document.lost_pages} pages before it failed. Save its pages as JPEG."
                )
    finally:
        document.close()


class _Document:
    """Goes on with a new worker where one has been ended."""

    def __init__(self, file: BinaryIO, name: str, first: int) -> None:
        self._file, self._name = file, name
        self._number, self._count = first - 1, 1
        self._worker: Worker | None = None
        self._is_open = True
        self.lost_pages = 0

    def next_page(self) -> Page | None:
        self._number += 1
        facts = self._ask("next_page") if self._worker else self._open()
        if facts is None:
            return None
        number, self._count, size = facts
        return Page(number, self._count, size, partial(self._decode, number))

    def _decode(self, number: int, side: int) -> Array:
        if number != self._number or not self._is_open:
            raise ValueError("A page can be decoded only until the next one is asked for.")
        if _refused and (limit := _refused.get((self._digest, number))):
            raise self._too_large(limit)
        if not self._worker:
            self._open()
        return cast(Array, self._ask("decode", side))

    def _open(self) -> Any:
        file = self._file
        source = file.getvalue() if isinstance(file, io.BytesIO) else Path(file.name).absolute()
        return self._ask("open", source, self._name, self._number)

    def _ask(self, method: str, *arguments: object) -> Any:
        try:
            self._worker = self._worker or take_worker()
            return self._worker.ask(method, *arguments)
        except OverLimitError as limit:
            self._worker, _refused[self._digest, self._number] = None, str(limit)
            raise self._too_large(str(limit)) from None
        except StoppedError as error:
            self._worker, self.lost_pages = None, self.lost_pages + 1
            raise CrashError(
                f"{self._title} could not be read: its decoder crashed or ran out of memory. "
                "Save it again as a JPEG."
            ) from error

    def _too_large(self, limit: str) -> TooLargeError:
        self.lost_pages += 1
        return TooLargeError(
            f"{self._title} takes more than {limit} to open. Scan it again, or save it as a JPEG."
        )

    @property
    def _title(self) -> str:
        return f"Page {self._number} of {self._name}" if self._count > 1 else self._name

    @cached_property
    def _digest(self) -> bytes:
        self._file.seek(0)
        return hashlib.file_digest(cast(io.BufferedReader, self._file), "sha256").digest()

    def close(self) -> None:
        self._is_open = False
        if self._worker:
            self._worker.give_back()
