"""The task of the examiner's first part: one box at a time."""

from pathlib import Path

import cv2
import numpy as np
from torch import Tensor, nn

from sheetscan.vision import views
from sheetscan.vision.arrays import Array
from sheetscan.vision.read.second_look import unsureness
from training.datasets.shards import Store
from training.tasks import HardExamples, Losses, recoloured, sign_costs, sign_errors, tensor


class CloserLook:
    """Boxes are drawn most often where it was unsure before.

    Drawing those where it was wrong would teach it that a clear sign is often another.
    """

    _BATCH = 64

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "pairs-looks")
        self._hard = HardExamples(len(self._store.records), 0.2)

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        drawn = self._hard.draw(rng, self._BATCH)
        batch = self._store.take(drawn)
        own = network.alone(network.look(tensor([_varied(rng, pair) for pair in batch["view"]])))
        doubt = unsureness(own.detach().float().softmax(1).numpy())
        self._hard.note(drawn, np.sqrt(doubt.clip(0.003, 0.1)))
        return {"sign": sign_loss(own, batch["sign"])}


def sign_loss(logits: Tensor, truth: Array) -> Tensor:
    return (sum(sign_errors(logits, truth).values()) * sign_costs(truth, 2.5)).mean()


def _varied(rng: np.random.Generator, pair: Array) -> Array:
    """Mirrored, nudged and tinted."""
    linear = np.diag(rng.choice([1, -1], 2)) * rng.uniform(0.92, 1.1, 2) + rng.normal(
        0, 0.025, (2, 2)
    )
    middle = (np.array(views.CLOSE_SIZE) - 1) / 2
    moved = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.8, 2)])
    halves = [
        cv2.warpAffine(half, moved, views.CLOSE_SIZE, None, cv2.INTER_LINEAR, cv2.BORDER_REPLICATE)
        for half in np.dsplit(pair, 2)
    ]
    both = np.vstack(halves)[..., rng.permutation(3) if rng.random() < 0.3 else slice(3)]
    return np.asarray(cv2.merge(np.vsplit(recoloured(rng, both, 1.5), 2)))
