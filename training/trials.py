"""What the evaluations share: their options, and a process for each core."""

import argparse
import multiprocessing
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sheetscan.batch.pool import usable_cores
from sheetscan.vision.platform.imaging import use_one_thread
from training.synth.materials import Materials, load_materials

T = TypeVar("T")


def trial_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", default="test")
    parser.add_argument("--data", type=Path, help="outside data; see docs/training.md")
    parser.add_argument("--fonts", type=Path, help="a folder of .ttf and .otf files")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    return parser


def unseen_materials(options: argparse.Namespace) -> Materials:
    return load_materials(options.data, options.fonts, held_out=True)


def run_trials(
    trial: Callable[[argparse.Namespace, int], T], options: argparse.Namespace, count: int
) -> list[T]:
    with multiprocessing.get_context("spawn").Pool(options.jobs, use_one_thread) as pool:
        return pool.map(partial(trial, options), range(count), 1)
