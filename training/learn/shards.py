"""Examples on disk, in seeded shards that are made once."""

from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array
from training.generator.chance import Chance
from training.generator.materials import Materials
from training.learn import examples
from training.learn.records import RECORDS, Examples

_SHEETS = 250
_PENALTY_BLANKS = 16


def make_shard(folder: Path, materials: Materials, seed: int, number: int) -> None:
    for part, make in (("", _sheets), ("p", _penalties)):
        name = f"{part}{number:03}.npy"
        if not (folder / f"boxes-{name}").exists():
            made: Examples = {kind: [] for kind in RECORDS}
            make(Chance(f"shard {seed} {part}{number}"), materials, made)
            folder.mkdir(parents=True, exist_ok=True)
            for kind in sorted(
                made, reverse=True
            ):  # "boxes" comes last, and marks the part as done
                if made[kind]:
                    partial = folder / f"{kind}-{name}.partial"
                    with partial.open("wb") as file:
                        np.save(file, np.array(made[kind], RECORDS[kind]))
                    partial.replace(partial.with_suffix(""))


def _sheets(rng: Chance, materials: Materials, made: Examples) -> None:
    papers = []
    for sheet in range(_SHEETS):
        paper = examples.filled_paper(rng, materials)
        examples.add_close_up(rng, materials, paper, made)
        papers.append(examples.shrunk(paper))
        examples.add_scene(rng, materials, papers[-20:], made)
        if sheet % 2:
            examples.add_totals_strip(rng, materials, made)


def _penalties(rng: Chance, materials: Materials, made: Examples) -> None:
    for _ in range(_PENALTY_BLANKS):
        examples.add_penalty_patches(rng, materials, made)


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
