"""Logs how long each stage takes."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

_log = logging.getLogger("sheetscan.vision.pipeline")


@contextmanager
def stage(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    _log.debug("%s: %.1f ms", name, 1000 * (time.perf_counter() - start))
