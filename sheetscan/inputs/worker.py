"""A process that decodes one document at a time, and is ended when it takes too much.

A few kilobytes of PDF can ask for hours and for all memory, in C code that nothing can interrupt.
The process is a plain `python -m`: multiprocessing would run the caller's script again.
"""

import atexit
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from copy import copy
from typing import Any

import psutil

from sheetscan.errors import SheetscanError
from sheetscan.inputs import limits

_LOOK_EVERY = 0.02
_STUCK_SECONDS = 180
"""By the clock, which a busy machine can stretch. So it says nothing about the file."""
_MOST_IDLE, _IDLE_BYTES = 2, 400_000_000


class OverLimitError(Exception):
    """Its text names the limit."""


class StoppedError(Exception):
    """The process crashed, hung, or did not start."""


class Worker:
    def __init__(self) -> None:
        verbose = logging.getLogger("sheetscan").isEnabledFor(logging.DEBUG)
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sheetscan.inputs.worker_main"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if verbose else subprocess.DEVNULL,
                env=os.environ
                | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
                # Both keep Ctrl-C from it, which is the caller's to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise StoppedError from error
        _running.add(self)
        assert self._process.stdin and self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        try:
            # It tells its own id, since on Windows `sys.executable` may only launch Python.
            self._watched = psutil.Process(pickle.load(self._answers))
        except (EOFError, pickle.UnpicklingError, psutil.Error) as error:
            self.stop()
            raise StoppedError from error

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, method: str, *arguments: object) -> Any:
        """What that method of `worker_main.Document` returns, or the SheetscanError it raises."""
        answered, passed = threading.Event(), list[str]()
        watch = threading.Thread(target=self._watch, args=(answered, passed), daemon=True)
        watch.start()
        try:
            pickle.dump((method, arguments), self._requests, pickle.HIGHEST_PROTOCOL)
            self._requests.flush()
            answer = pickle.load(self._answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            answer = StoppedError
        except BaseException:  # Ctrl-C, after which the next answer would be this one's
            self.stop()
            raise
        finally:
            answered.set()
        watch.join()
        if passed or answer is StoppedError:
            self.stop()
            raise OverLimitError(*passed) if passed else StoppedError()
        if isinstance(answer, SheetscanError):
            raise copy(answer)  # the local would keep the traceback's frames alive
        return answer

    def _watch(self, answered: threading.Event, passed: list[str]) -> None:
        """Counts processor time, so that other work on the machine gets no file refused."""
        with suppress(psutil.Error):
            spent, start = self._seconds(), time.monotonic()
            while not answered.wait(_LOOK_EVERY):
                if self._seconds() - spent > limits.PAGE_SECONDS:
                    passed.append(f"{limits.PAGE_SECONDS:g} seconds")
                elif self._bytes() > limits.PAGE_MEMORY:
                    passed.append(f"{limits.PAGE_MEMORY / 1e9:g} GB of memory")
                if passed or time.monotonic() - start > _STUCK_SECONDS:
                    self._watched.kill()
                    return

    def _seconds(self) -> float:
        return float(sum(self._watched.cpu_times()[:2]))

    def _bytes(self) -> int:
        return int(self._watched.memory_info().rss)

    def stop(self) -> None:
        _running.discard(self)
        self._process.kill()
        self._process.wait()
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()

    def give_back(self) -> None:
        """Starting takes as long as reading a few pages, so it waits for the next document."""
        with suppress(psutil.Error, OverLimitError, StoppedError):
            if self.is_alive and len(_idle) < _MOST_IDLE:
                self.ask("close")
                if self._bytes() < _IDLE_BYTES:
                    _idle.append(self)
                    return
        self.stop()


_idle: list[Worker] = []
_running: set[Worker] = set()
"""Held here, so that the garbage collector closes no pipe of a document that is still open."""


def take_worker() -> Worker:
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive:
            worker.stop()
        return worker
    return Worker()


@atexit.register
def _stop_all() -> None:
    for worker in list(_running):
        worker.stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)
    os.register_at_fork(after_in_child=_running.clear)
