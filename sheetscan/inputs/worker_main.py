"""The worker's side of `worker.py`: it answers pickled requests until its input ends."""

import io
import os
import pickle
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from sheetscan.errors import SheetscanError, UnreadableError
from sheetscan.inputs import limits
from sheetscan.inputs.files import open_file
from sheetscan.inputs.load import decoded_here
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page

Facts = tuple[int, int, tuple[int, int]]
"""A page's number, the count of pages, and its size."""


class Document:
    def __init__(self) -> None:
        self._pages: Generator[Page, None, None] | None = None
        self._page: Page | None = None

    def open(self, source: Path | bytes, name: str, first: int) -> Facts | None:
        def pages() -> Generator[Page, None, None]:
            with (
                open_file(source, name) if isinstance(source, Path) else io.BytesIO(source) as file
            ):
                yield from decoded_here(file, name, first)

        self._pages = pages()
        return self.next_page()

    def next_page(self) -> Facts | None:
        self._page = next(self._pages, None) if self._pages else None
        return (self._page.number, self._page.count, self._page.size) if self._page else None

    def decode(self, side: int) -> Array:
        if not self._page:
            raise UnreadableError("The file changed while it was read. Try again.")
        return self._page.decode(side)

    def close(self) -> None:
        if self._pages:
            self._pages.close()
        self._pages = self._page = None


def _listen(requests: "SimpleQueue[Any]") -> None:
    """In a thread, so that the worker ends with its caller even in the middle of a page."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _send(answer: object, pipe: IO[bytes]) -> None:
    pickle.dump(answer, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _cap_memory() -> None:
    """The caller ends the worker long before this, unless Ctrl-Z has suspended the caller."""
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):  # there is a lower cap already
            resource.setrlimit(resource.RLIMIT_DATA, (2 * limits.PAGE_MEMORY, hard))


def main() -> None:
    _cap_memory()
    # Before any thread reads the input: on Windows, loading these would then wait for that read.
    import sheetscan.inputs.images
    import sheetscan.inputs.pdf
    import sheetscan.inputs.raw  # noqa: F401

    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a decoder prints is no answer
    document, requests = Document(), SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _send(os.getpid(), answers)
    while True:
        method, arguments = requests.get()
        try:
            _send(getattr(document, method)(*arguments), answers)
        except SheetscanError as error:
            _send(error, answers)


if __name__ == "__main__":
    main()
