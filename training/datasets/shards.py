"""Examples on disk, in seeded shards that are made once."""

from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array
from training.datasets import examples
from training.datasets.hard_examples import add_puzzles
from training.datasets.records import RECORDS, Examples
from training.synth.materials import Materials
from training.synth.rng import Rng

_SHEETS = 250
_PENALTY_BLANKS = 16
_PUZZLE_BLANKS = 165


def make_shard(folder: Path, materials: Materials, seed: int, part: str, number: int) -> None:
    """`part` is a key of PARTS."""
    name = f"{part}-{number:03}"
    done = folder / f"{name}.done"
    if done.exists():
        return
    made: Examples = {kind: [] for kind in RECORDS}
    PARTS[part](Rng(f"shard {seed} {name}"), materials, made)
    folder.mkdir(parents=True, exist_ok=True)
    for kind, records in made.items():
        if records:
            np.save(folder / f"{kind}-{name}.npy", np.array(records, RECORDS[kind]))
    done.touch()


def _sheets(rng: Rng, materials: Materials, made: Examples) -> None:
    papers = []
    for sheet in range(_SHEETS):
        paper = examples.filled_paper(rng, materials)
        examples.add_close_up(rng, materials, paper, made)
        papers.append(examples.shrunk(paper))
        examples.add_scene(rng, materials, papers[-20:], made)
        if sheet % 2:
            examples.add_totals_strip(rng, materials, made)


def _penalties(rng: Rng, materials: Materials, made: Examples) -> None:
    for _ in range(_PENALTY_BLANKS):
        examples.add_penalty_patches(rng, materials, made)


def _puzzles(rng: Rng, materials: Materials, made: Examples) -> None:
    for _ in range(_PUZZLE_BLANKS):
        add_puzzles(rng, materials, made)


PARTS = {"sheets": _sheets, "penalties": _penalties, "puzzles": _puzzles}


class Store:
    """All records of one kind, in memory."""

    def __init__(self, folder: Path, kind: str) -> None:
        shards = [np.load(path) for path in sorted(folder.glob(f"{kind}-*.npy"))]
        self.records = [shard[n : n + 1] for shard in shards for n in range(len(shard))]

    def sample(self, rng: np.random.Generator, count: int) -> Array:
        return np.concatenate(
            [self.records[n] for n in rng.integers(len(self.records), size=count)]
        )
