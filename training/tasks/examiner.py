"""The task of the examiner's second part: weighing the looks at one sheet's boxes together."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sheetscan.vision.arrays import Array
from sheetscan.vision.read.second_look import MIRRORS, UNSURE, unsureness
from training.datasets.shards import Store
from training.tasks import Feeds, Losses, tensor
from training.tasks.closer_look import sign_loss

_LEFT_OUT = 0.2
"""The share of a sheet's boxes. With all of them, it learns the sheets by heart."""


class Examiner:
    """On sheets that neither look was trained on, or it would trust both too far."""

    _SHEETS = 48

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "pairs-comparisons")
        sheets = np.concatenate([record["sheet"] for record in self._store.records])
        self._sheets = np.split(np.arange(len(sheets)), np.flatnonzero(np.diff(sheets)) + 1)
        self._seen: dict[int, tuple[Tensor, Array, Array]] = {}

    def feeds(self, rng: np.random.Generator) -> Feeds:
        sheets = (self._store.take(self._sheets[n]) for n in self._some(rng, 80))
        return [{"views": s["view"].copy(), "first_look": s["first_look"].copy()} for s in sheets]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        seen = [self._look(network, n) for n in self._some(rng, self._SHEETS)]
        mirrored = [features[rng.integers(len(MIRRORS))] for features, _, _ in seen]
        features = pad_sequence(mirrored, batch_first=True).float()
        first_look = pad_sequence([tensor(first) for _, first, _ in seen], batch_first=True)
        signs = pad_sequence([tensor(signs) for _, _, signs in seen], batch_first=True)
        boxes = first_look.any(2) & tensor(rng.random(signs.shape) > _LEFT_OUT)
        unsure = unsureness(first_look.flatten(0, 1).numpy()) > UNSURE
        asked = boxes & tensor(unsure).reshape(boxes.shape)
        logits = network.weigh(features, first_look, boxes.float())
        return {"sign": sign_loss(logits[asked], signs[asked].numpy())}

    def _some(self, rng: np.random.Generator, count: int) -> list[int]:
        return list(rng.integers(len(self._sheets), size=count).tolist())

    def _look(self, network: nn.Module, sheet: int) -> tuple[Tensor, Array, Array]:
        """The features in each mirror, the first look and the truth. None of them changes."""
        if sheet not in self._seen:
            pairs = self._store.take(self._sheets[sheet])
            features = [network.look(tensor(np.flip(pairs["view"], axes))) for axes in MIRRORS]
            labels = pairs["first_look"].copy(), pairs["sign"].copy()
            self._seen[sheet] = torch.stack(features).half(), *labels
        return self._seen[sheet]
