"""The examiner's task."""

from pathlib import Path

import cv2
import numpy as np
from torch import nn

from sheetscan.vision import views
from sheetscan.vision.arrays import Array
from sheetscan.vision.read.second_look import SEEN_AS
from training.datasets.shards import Store
from training.tasks import Feeds, Losses, recoloured, tensor, weighted


class Examiner:
    """Boxes are drawn most often where it went wrong before."""

    _BATCH = 64

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "pairs")
        self._difficulty = np.full(len(self._store.records), 0.3)

    def feeds(self, rng: np.random.Generator) -> Feeds:
        return [{"views": self._store.sample(rng, 16)["view"].copy()} for _ in range(30)]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        candidates = rng.integers(len(self._difficulty), size=8 * self._BATCH)
        drawn = candidates[weighted(rng, self._difficulty[candidates], self._BATCH)]
        batch = self._store.take(drawn)
        seen = network(tensor([_varied(rng, pair) for pair in batch["view"]])).float().softmax(1)
        errors = -((seen * tensor(SEEN_AS.T[batch["sign"]]).float()).sum(1) + 1e-6).log()
        self._difficulty[drawn] = errors.detach().numpy().clip(0.02, 0.4)
        return {"sign": errors.mean()}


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
