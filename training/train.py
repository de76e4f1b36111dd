"""Train all networks: python -m training.train --data DIR --fonts DIR"""

import argparse
import hashlib
import json
import multiprocessing
import os
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from sheetscan.vision.platform import networks
from training.datasets.shards import make_shard
from training.synth.materials import load_materials

_SHARDS = {"ribbons": 500, "prints": 135, "words": 70, "totals": 106, "frames": 380}
_SHARDS |= {"tables": 150, "looks": 160, "comparisons": 220, "new-words": 260, "whole-sheets": 160}
_ROUNDS = (
    ("ribbons", "whole-sheets", "prints", "words", "totals", "frames", "tables"),
    ("stretches", "digits", "finder", "draft-letters", "locator", "print"),
    ("ink",),
    ("looks", "comparisons", "new-words"),
    ("letters", "closer-look"),
    ("examiner",),
)
"""The slowest of a round come first. The examiner learns from what the ink reader is unsure of,
and the letter reader from words that its draft has cut up."""


def _run(options: argparse.Namespace, job: tuple[str, int]) -> float:
    """Make one shard or train one network, unless that is done. Returns its processor seconds."""
    (name, number), began = job, time.process_time()
    done = options.work / "done" / f"{name}-{number:03}"
    if not done.exists():
        cv2.setNumThreads(1)
        networks.WEIGHTS = options.work / "weights"
        if name in _SHARDS:
            materials = load_materials(options.data, options.fonts, held_out=False)
            make_shard(options.work / "shards", materials, options.seed, name, number, options.size)
            seconds = time.process_time() - began
            print(f"{name} {number + 1}", flush=True)
        else:
            from training.fit import fit

            seconds = fit(name, options.work, options.seed, options.length)
        done.write_text(str(seconds))
    return float(done.read_text() or 0)


def _digest(*folders: Path | None) -> str:
    digest = hashlib.sha256()
    for folder in filter(None, folders):
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def _begin(options: argparse.Namespace) -> dict[str, Any]:
    """What the run is made from. A resumed run keeps what it began with."""
    path = options.work / "run.json"
    settings = {"seed": options.seed, "size": options.size, "length": options.length}
    if not path.exists():
        (options.work / "done").mkdir(parents=True, exist_ok=True)
        commit = subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, text=True)
        sources = {
            "commit": commit.stdout.strip(),
            "data": options.data and _digest(options.data / "train"),
            "fonts": options.fonts and _digest(options.fonts),
        }
        path.write_text(json.dumps(sources | settings))
    run: dict[str, Any] = json.loads(path.read_text())
    if run | settings != run:
        raise SystemExit(f"{options.work} holds a run with other settings. Choose another --work.")
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="outside data; see docs/training.md")
    parser.add_argument("--fonts", type=Path, help="a folder of .ttf and .otf files")
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--size", type=float, default=1, help="scales the number of examples")
    parser.add_argument("--length", type=float, default=1, help="scales the number of steps")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=networks.WEIGHTS)
    options = parser.parse_args()
    run, seconds = _begin(options), 0.0
    # glibc would hand each batch's memory back, and fault it in again: a quarter of the time.
    os.environ |= {"MALLOC_MMAP_THRESHOLD_": "1000000000", "MALLOC_TRIM_THRESHOLD_": "2000000000"}
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    counts = {name: max(1, round(count * options.size)) for name, count in _SHARDS.items()}
    for names in _ROUNDS:
        jobs = [(name, number) for name in names for number in range(counts.get(name, 1))]
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            seconds += sum(pool.map(partial(_run, options), jobs, chunksize=1))
    drafts = shutil.ignore_patterns("draft-*")
    shutil.copytree(options.work / "weights", options.out, ignore=drafts, dirs_exist_ok=True)
    run["processor_minutes"] = round(seconds / 60)
    (options.out / "manifest.json").write_text(json.dumps(run, indent=2) + "\n")


if __name__ == "__main__":
    main()
