"""Examples on disk, in seeded shards that are made once."""

from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array
from training.generator.chance import Chance
from training.generator.materials import Materials
from training.learn import examples

SHEETS_PER_SHARD = 250


def make_shard(folder: Path, materials: Materials, seed: int, number: int) -> None:
    paths = {kind: folder / f"{kind}-{number:03}.npy" for kind in examples.RECORDS}
    if all(path.exists() for path in paths.values()):
        return
    rng = Chance(f"shard {seed} {number}")
    made: examples.Examples = {kind: [] for kind in examples.RECORDS}
    papers = []
    for sheet in range(SHEETS_PER_SHARD):
        paper = examples.filled_paper(rng, materials)
        examples.add_close_up(rng, materials, paper, made)
        papers.append(examples.shrunk(paper))
        examples.add_scene(rng, materials, papers[-20:], made)
        if sheet % 2:
            examples.add_totals_strip(rng, materials, made)
    folder.mkdir(parents=True, exist_ok=True)
    for kind, path in paths.items():
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.save(file, np.array(made[kind], examples.RECORDS[kind]))
        partial.replace(path)


class Store:
    """All records of one kind. `refresh` takes in shards that have arrived since."""

    def __init__(self, folder: Path, kind: str) -> None:
        self._folder, self._kind = folder, kind
        self._seen: set[Path] = set()
        self.records: list[Array] = []
        self.refresh()

    def refresh(self) -> None:
        for path in sorted(set(self._folder.glob(f"{self._kind}-*.npy")) - self._seen):
            self._seen.add(path)
            shard = np.load(path)
            self.records += [shard[n : n + 1] for n in range(len(shard))]

    def sample(self, rng: np.random.Generator, count: int) -> Array:
        return np.concatenate(
            [self.records[n] for n in rng.integers(len(self.records), size=count)]
        )
