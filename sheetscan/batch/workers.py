"""Worker processes, one file each at a time, so that a worker that dies costs only that file."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any

from sheetscan.batch.job import Job
from sheetscan.batch.log import is_verbose, set_up_log
from sheetscan.errors import CrashError
from sheetscan.report.result import PageResult
from sheetscan.vision.platform.imaging import use_one_thread

_AHEAD = 4
"""How many results may wait for their turn, for each worker: it bounds memory."""


def score_in_workers(
    paths: Sequence[str], job: Job, workers: int
) -> Generator[PageResult, None, None]:
    pool = [_Worker(job) for _ in range(min(workers, len(paths)))]
    pending, queue = deque(paths), deque[_Task]()
    try:
        while pending or queue:
            for worker in pool:
                if pending and worker.task is None and len(queue) < _AHEAD * len(pool):
                    queue.append(worker.start(pending.popleft()))
            while queue[0].results:
                yield queue[0].results.popleft()
            if queue[0].done:
                queue.popleft()
                continue
            busy = {w.pipe: w for w in pool if w.task and len(w.task.results) < _AHEAD}
            for pipe in wait(list(busy)):
                busy[pipe].receive()
    finally:
        for worker in pool:
            worker.stop()


class _Task:
    def __init__(self, path: str) -> None:
        self.path, self.pages_done, self.done = path, 0, False
        self.results: deque[PageResult] = deque()


class _Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.task: _Task | None = None
        self._launch()

    def _launch(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe: Any
        self.pipe, far_end = context.Pipe()
        arguments = far_end, self._job, is_verbose()
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        with _interrupts_held():
            self._process.start()
        far_end.close()

    def start(self, path: str) -> _Task:
        if not self._process.is_alive():
            self.stop()
            self._launch()
        self.task = _Task(path)
        with suppress(OSError):  # a death shows in `receive`
            self.pipe.send(path)
        return self.task

    def receive(self) -> None:
        task = self.task
        assert task is not None
        try:
            result: PageResult | None = self.pipe.recv()
        except (EOFError, OSError):
            cause = f"Reading {task.path} crashed or ran out of memory. Save it again as a JPEG."
            page, result = task.pages_done + 1, None
            task.results.append(PageResult(task.path, page, page, error=CrashError(cause)))
            self.stop()
        if result is None:
            task.done, self.task = True, None
        else:
            task.results.append(result)
            task.pages_done = result.page

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot reach it while it is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # its own start would lift the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, job: Job, verbose: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    set_up_log(verbose)
    use_one_thread()
    with suppress(EOFError, OSError):
        while True:
            path = pipe.recv()
            for result in job.run(path, path):
                pipe.send(result)
            pipe.send(None)
