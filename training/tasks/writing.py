"""The task of the readers of digits and of letters."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sheetscan.vision.arrays import Array
from training.datasets.shards import Store
from training.tasks import Feeds, Losses, recoloured, tensor


class Writing:
    def __init__(self, kind: str, counts: dict[int, int], folder: Path) -> None:
        """`counts` are the views of each width in a batch."""
        self._counts = counts
        self._stores = {width: Store(folder, f"{kind}{width}") for width in counts}

    def feeds(self, rng: np.random.Generator) -> Feeds:
        stores = list(self._stores.values()) * 12
        return [{"views": store.sample(rng, 12)["view"].copy()} for store in stores]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        losses = {}
        for width, count in self._counts.items():
            batch = self._stores[width].sample(rng, count)
            pictures = [self._distorted(rng, view) for view in batch["view"]]
            steps = network(tensor(pictures)).float().log_softmax(-1).transpose(0, 1)
            text, lengths = tensor(batch["text"]).long(), tensor(batch["length"]).long()
            spans = torch.full((count,), len(steps))
            loss = functional.ctc_loss(
                steps, text, spans, lengths, reduction="sum", zero_infinity=True
            )
            losses[f"width{width}"] = loss / sum(self._counts.values())
        return losses

    @staticmethod
    def _distorted(rng: np.random.Generator, view: Array) -> Array:
        height, width = view.shape[:2]
        linear = np.eye(2) + rng.normal(0, 1, (2, 2)) * [[0.025, 0.06], [0.015, 0.05]]
        middle = np.array([width, height]) / 2
        matrix = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.8, 2)])
        if rng.random() < 0.6:
            view = cv2.warpAffine(view, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return recoloured(rng, view[..., rng.permutation(3)] if rng.random() < 0.3 else view)
