"""Scores many files on all cores."""

import os
from collections.abc import Generator, Sequence

from sheetscan.batch.job import Job
from sheetscan.report.result import PageResult

_MOST_WORKERS = 8


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def score_files(paths: Sequence[str], job: Job, workers: int) -> Generator[PageResult, None, None]:
    """Results in the order of `paths`, each as soon as it and all before it are done."""
    if len(paths) == 1:
        return job.run(paths[0], paths[0])
    from sheetscan.batch.workers import score_in_workers  # slow to load for one photo

    return score_in_workers(paths, job, workers)
