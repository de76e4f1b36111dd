"""The examiner's task."""

from pathlib import Path

import cv2
import numpy as np
from torch import nn
from torch.nn import functional

from sheetscan.vision import views
from sheetscan.vision.arrays import Array
from training.datasets.shards import Store
from training.tasks import Losses, recoloured, tensor


class Examining:
    """Puzzles are drawn by how much the first reader doubted their true state."""

    _BATCH = 128

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "puzzles")
        doubts = np.concatenate([record["doubt"] for record in self._store.records])
        self._odds = np.cumsum(np.sqrt(doubts.clip(0.004, 0.06), dtype=float))

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        drawn = np.searchsorted(self._odds, rng.random(self._BATCH) * self._odds[-1])
        batch = np.concatenate([self._store.records[n] for n in drawn])
        pairs, inks = batch["view"], batch["ink"]
        for pair, ink in zip(pairs, inks, strict=True):
            _vary(rng, pair, ink)
        context = tensor(batch["context"]).float()
        context *= tensor(rng.random((self._BATCH, 1)) > 0.1)  # a sheet may show no habits
        state, ink = network.both(tensor(pairs), context)
        missed = functional.binary_cross_entropy_with_logits(
            ink.float(), tensor(inks) / 255, reduction="none"
        ).mean((0, 1, 2))
        return {
            "state": functional.cross_entropy(state.float(), tensor(batch["state"]).long()),
            "own": 8 * missed[0],
            "ink": 3 * missed[1],
        }


def _vary(rng: np.random.Generator, pair: Array, ink: Array) -> None:
    """Mirrors, nudges and tints a paired view in place. The coarse ink maps are only mirrored."""
    flips = rng.choice([1, -1], 2)
    linear = np.diag(flips) + rng.normal(0, 0.02, (2, 2))
    middle = np.full(2, (views.CLOSE_SIDE - 1) / 2)
    moved = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.7, 2)])
    ink[:] = ink[:: flips[1], :: flips[0]]
    halves = np.vstack(
        [
            cv2.warpAffine(
                half, moved, half.shape[:2], None, cv2.INTER_LINEAR, cv2.BORDER_REPLICATE
            )
            for half in np.dsplit(pair, 2)
        ]
    )
    pair[:] = np.dstack(np.vsplit(recoloured(rng, halves, 1.5), 2))
