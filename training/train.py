"""Retrain the models: python -m training.train --data DIR --fonts DIR"""

import argparse
import multiprocessing
from functools import cache
from pathlib import Path

import cv2

from sheetscan.vision.platform import networks
from training.datasets.shards import make_shard
from training.fit import RECIPES, fit
from training.quantise import quantise
from training.synth.materials import Materials, load_materials


@cache
def _materials(data: Path | None, fonts: Path | None) -> Materials:
    return load_materials(data, fonts, held_out=False)


def _generate(options: argparse.Namespace, part: str, number: int) -> None:
    cv2.setNumThreads(1)
    if (options.out / "boxes.onnx").exists():  # puzzles come from the reader just trained
        networks.WEIGHTS = options.out
    materials = _materials(options.data, options.fonts)
    make_shard(options.work / "shards", materials, options.seed, part, number)
    print(f"{part} {number + 1}/{options.shards}", flush=True)


def _train(options: argparse.Namespace, name: str) -> None:
    cv2.setNumThreads(1)
    for steps in RECIPES[name].steps:
        fit(name, options.work, options.out, options.seed, max(1, round(steps * options.length)))
    if name == "boxes":
        quantise(options.out / "boxes.onnx", options.work / "shards" / "boxes-sheets-000.npy")


def _draw_and_train(options: argparse.Namespace, parts: list[str], names: set[str]) -> None:
    if names:
        shards = [(options, part, n) for part in parts for n in range(options.shards)]
        longest_first = sorted(names, key=lambda name: -RECIPES[name].steps[-1])
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            pool.starmap(_generate, shards, chunksize=1)
            pool.starmap(_train, [(options, name) for name in longest_first], chunksize=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help=f"any of {', '.join(RECIPES)}; all by default")
    parser.add_argument("--data", type=Path, help="outside data; see docs/training.md")
    parser.add_argument("--fonts", type=Path, help="a folder of .ttf and .otf files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", type=int, default=104, help="of each kind of example")
    parser.add_argument("--length", type=float, default=1, help="scales the number of steps")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    parser.add_argument("--out", type=Path, default=networks.WEIGHTS)
    options = parser.parse_args()
    if unknown := set(options.models) - set(RECIPES):
        parser.error(f"no such model: {', '.join(unknown)}")
    names = set(options.models or RECIPES)
    _draw_and_train(options, ["sheets", "penalties"], names - {"examiner"})
    if names & {"boxes", "examiner"}:  # the examiner is told what that reader makes of a sheet
        _draw_and_train(options, ["puzzles"], {"examiner"})


if __name__ == "__main__":
    main()
