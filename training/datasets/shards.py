"""Examples on disk, in seeded shards that are made once."""

from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array
from training.datasets import examples, tables
from training.datasets.hard_examples import add_hard_examples
from training.datasets.records import RECORDS, Examples
from training.synth.materials import Materials
from training.synth.rng import Rng

_BLANKS = 100
_HANDS_A_BLANK = 2


def make_shard(
    folder: Path, materials: Materials, seed: int, part: str, number: int, size: float = 1
) -> None:
    """`part` is a key of PARTS. A `size` under a hundredth makes the shard itself smaller."""
    name = f"{part}-{number:03}"
    made: Examples = {kind: [] for kind in RECORDS}
    blanks = min(_BLANKS, max(6, round(size * 100 * _BLANKS)))
    PARTS[part](Rng(f"shard {seed} {name}"), materials, blanks, made)
    folder.mkdir(parents=True, exist_ok=True)
    for kind, records in made.items():
        if records:
            np.save(folder / f"{kind}-{name}.npy", np.array(records, RECORDS[kind]))


def _sheets(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    papers = []
    for number in range(blanks):
        blank = examples.random_blank(rng, materials)
        for _ in range(_HANDS_A_BLANK):
            paper = blank.fresh()
            hand = examples.fill_at_random(rng, materials, paper)
            if rng.maybe(0.6):
                examples.write_at_random(hand, paper)
            examples.add_close_up(rng, materials, paper, blank, made)
        papers.append(tables.shrunk(paper))
        tables.add_scene(rng, materials, papers[-20:], made)
        if number % 12 == 0:
            examples.add_penalty_patches(rng, materials, blank, made)
        if number % 8 == 0:
            examples.add_labels(rng, materials, blank, made)


def _totals(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for _ in range(blanks // 2):
        examples.add_totals_strips(rng, materials, examples.random_blank(rng, materials), made)


def _hard(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for _ in range(blanks // 2):
        add_hard_examples(rng, materials, made)


PARTS = {"sheets": _sheets, "totals": _totals, "hard": _hard}


class Store:
    """All records of one kind, mapped into memory."""

    def __init__(self, folder: Path, kind: str) -> None:
        shards = [
            np.asarray(np.load(p, mmap_mode="r")) for p in sorted(folder.glob(f"{kind}-*.npy"))
        ]
        self.records = [shard[n : n + 1] for shard in shards for n in range(len(shard))]

    def take(self, which: Array) -> Array:
        batch = np.empty(len(which), self.records[0].dtype)
        for place, n in enumerate(which):
            batch[place : place + 1] = self.records[n]
        return batch

    def sample(self, rng: np.random.Generator, count: int) -> Array:
        return self.take(rng.integers(len(self.records), size=count))
