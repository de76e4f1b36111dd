"""The locator's task."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.datasets.shards import Store
from training.tasks import Feeds, HardExamples, Losses, recoloured, tensor


class Locator:
    """Scenes are drawn most often where it erred before: a single clear sheet teaches little."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "scenes")
        self._hard = HardExamples(len(self._store.records), 0.5)

    def feeds(self, rng: np.random.Generator) -> Feeds:
        return [{"views": view[None].copy()} for view in self._store.sample(rng, 40)["view"]]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        drawn = self._hard.draw(rng, 16)
        batch = self._store.take(drawn)
        turn = [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE]
        quarters = int(rng.integers(4))
        pictures = [recoloured(rng, view, 1.5) for view in batch["view"]]
        if quarters:
            pictures = [cv2.rotate(picture, turn[quarters - 1]) for picture in pictures]
        centred = tensor(np.rot90(batch["uv"], -quarters, (1, 2)).astype(np.float32)) - 0.5
        on_rows = (centred.abs() < torch.tensor([0.53, 0.62])).all(-1)
        output = network(tensor(pictures))
        # Each sheet weighs about the same, however small it is in the picture.
        weight = on_rows / (on_rows.sum((1, 2), keepdim=True) + 20).sqrt()
        error = (output[..., 1:] - centred.clamp(-1, 1) * torch.tensor([4, 2])).abs().sum(-1)
        mask = functional.binary_cross_entropy_with_logits(
            output[..., 0], on_rows.float(), reduction="none"
        ).mean((1, 2))
        place = (error * weight).sum((1, 2)) / (weight.sum((1, 2)).mean() + 1e-6)
        self._hard.note(drawn, (5 * mask + place).detach().clamp(0.05, 0.6).numpy())
        return {"mask": 5 * mask.mean(), "place": place.mean()}
