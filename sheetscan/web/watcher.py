"""Follows a tournament's folder, so that what is copied in reaches the standings by itself."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sheetscan.errors import SheetscanError
from sheetscan.tournament.service import EventCache, Service

PAUSE_SECONDS = 2.0

_REST = 10
"""A look is followed by a pause this many times as long, however large the folder is."""
_LONGEST_PAUSE = 8.0

Tell = Callable[[str], None]
Step = Callable[[Service, bool], object]
"""It is told whether this is its first run."""


@contextmanager
def watching(folder: Path, tell: Tell) -> Iterator[None]:
    """Looking, photos and documents have a thread each, so that none waits for another."""
    stop, told = threading.Event(), set[str]()

    def look(service: Service, _: bool) -> None:
        for line in service.setup.follow_roster():
            tell(line)
        service.photos.note_files()
        if error := service.event().roster_error:
            tell_once(error)

    def reader(documents: bool) -> Step:
        seen = None

        def read(service: Service, first: bool) -> None:
            nonlocal seen
            if (revision := service.log.revision()) != seen:
                service.photos.read_noted(documents, retry=first)
                seen = revision

        return read

    def tell_once(message: str) -> None:
        if message not in told:
            told.add(message)
            tell(message)

    def repeat(step: Step, pause: float) -> None:
        first = True
        while not stop.is_set():
            start = time.thread_time()
            try:
                with Service(folder, cache=EventCache.of(folder)) as service:
                    step(service, first)
                first = False
            except SheetscanError as error:
                tell_once(str(error))
            except Exception as error:  # a fault of ours must not end the watch
                tell_once(f"Watching {folder} failed ({error!r}). Please report it.")
            stop.wait(max(pause, min(_REST * (time.thread_time() - start), _LONGEST_PAUSE)))

    steps = [(look, PAUSE_SECONDS), *((reader(d), PAUSE_SECONDS / 4) for d in (False, True))]
    threads = [threading.Thread(target=repeat, args=step, daemon=True) for step in steps]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(1)  # a reading that is cut short is done again at the next start
