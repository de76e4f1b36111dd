"""What the benchmarks share."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from training.synth.cases import true_totals
from training.synth.filling import write_totals
from training.synth.staged import marked_paper, neat_hand, save, snapshot, table_marks

SHEETSCAN = [sys.executable, "-m", "sheetscan"]


def make_photo(path: Path, seed: int, size: tuple[int, int] = (4032, 3024)) -> Path:
    """A simulated photo of a finished sheet with written totals."""
    paper = marked_paper(table_marks(seed, 3)[0], seed=seed)
    write_totals(neat_hand(seed), paper, true_totals(paper))
    return save(path, snapshot(paper, size=size, seed=seed), 90)


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0
    """The peak resident memory of the largest process."""


@contextmanager
def watching(pid: int) -> Iterator[Cost]:
    """Follows a process and its children through the peaks that Linux records for them."""
    cost, done, parent = Cost(), threading.Event(), psutil.Process(pid)

    def watch() -> None:
        while not done.wait(0.02):
            with suppress(psutil.Error, OSError, IndexError):
                for process in (parent, *parent.children()):
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    peak = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
                    cost.megabytes = max(cost.megabytes, peak)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield cost
    finally:
        done.set()
        watcher.join()


def seconds(*command: object) -> float:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{command} failed.")
    return time.perf_counter() - start


def cost_of(*arguments: object) -> Cost:
    start, command = time.perf_counter(), [*SHEETSCAN, *map(str, arguments)]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as process,
        watching(process.pid) as cost,
    ):
        if process.wait() not in (0, 1):
            raise SystemExit(f"{command} failed.")
        cost.seconds = time.perf_counter() - start
    return cost


class Report:
    def __init__(self) -> None:
        self.failed = False

    def add(self, what: str, value: float, most: float | None = None, least: float = 0) -> None:
        holds = value >= least and (most is None or value <= most)
        self.failed |= not holds
        limit = f"at least {least}" * bool(least) if most is None else f"at most {most}"
        print(f"{what:58}{value:8.2f}  {limit:14}{'' if holds else 'MISSED'}", flush=True)
