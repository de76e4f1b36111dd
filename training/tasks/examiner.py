"""The examiner's task."""

from pathlib import Path

import cv2
import numpy as np
from torch import nn

from sheetscan.vision import views
from sheetscan.vision.arrays import Array
from training.datasets.shards import Store
from training.tasks import Feeds, Losses, recoloured, tensor
from training.tasks.reader import ink_errors


class Examiner:
    """Boxes are drawn by how much the reader doubted their true sign."""

    _BATCH = 80

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "hard")
        doubts = np.concatenate([record["doubt"] for record in self._store.records])
        self._odds = np.cumsum(np.sqrt(doubts.clip(0.02, 0.2), dtype=float))

    def feeds(self, rng: np.random.Generator) -> Feeds:
        batches = [self._store.sample(rng, 16) for _ in range(30)]
        return [
            {"views": b["view"].copy(), "context": b["context"][:1].astype("f")} for b in batches
        ]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        batch = self._store.take(
            np.searchsorted(self._odds, rng.random(self._BATCH) * self._odds[-1])
        )
        pairs = tensor([_varied(rng, pair) for pair in batch["view"]])
        context = tensor(batch["context"]).float()
        context *= tensor(rng.random((self._BATCH, 1)) > 0.1)  # a sheet may show no habits
        errors = ink_errors(network.read(pairs, context).float(), batch["truth"])
        return {name: error.float().mean() for name, error in errors.items()}


def _varied(rng: np.random.Generator, pair: Array) -> Array:
    """Mirrored, nudged and tinted."""
    linear = np.diag(rng.choice([1, -1], 2)) * rng.uniform(0.95, 1.05) + rng.normal(
        0, 0.025, (2, 2)
    )
    middle = np.full(2, (views.CLOSE_SIDE - 1) / 2)
    moved = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.8, 2)])
    halves = [
        cv2.warpAffine(half, moved, half.shape[:2], None, cv2.INTER_LINEAR, cv2.BORDER_REPLICATE)
        for half in np.dsplit(pair, 2)
    ]
    both = np.vstack(halves)[..., rng.permutation(3) if rng.random() < 0.3 else slice(3)]
    return np.asarray(cv2.merge(np.vsplit(recoloured(rng, both, 1.5), 2)))
