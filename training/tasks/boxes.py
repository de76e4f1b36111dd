"""The box reader's task."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.datasets.inking import decorate_some, ink_some
from training.datasets.records import BOXES_PER_SHEET, UNKNOWN
from training.datasets.shards import Store
from training.synth.rng import Rng
from training.tasks import Losses, recoloured, tensor


class ReadingBoxes:
    """Most boxes are easy, so those that went wrong before are drawn more often."""

    _SHEETS, _BOXES = 16, 12

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "boxes")
        self._difficulty = np.full((len(self._store.records), BOXES_PER_SHEET), 0.5)

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        records = self._store.records
        pictures, truths, drawn = [], [], []
        candidates = rng.integers(len(records), size=4 * self._SHEETS)
        for sheet in _weighted(rng, candidates, self._difficulty[candidates].mean(1), self._SHEETS):
            boxes = _weighted(rng, np.arange(BOXES_PER_SHEET), self._difficulty[sheet], self._BOXES)
            crops, truth = records[sheet]["view"][0, boxes], records[sheet]["labels"][0, boxes]
            stored = np.ones(len(boxes), bool)
            if rng.random() < 0.3:
                stored = ~ink_some(Rng(rng.random()), crops, truth)
            if rng.random() < 0.1:
                stored &= ~decorate_some(Rng(rng.random()), crops, truth)
            if rng.random() < 0.3:  # flipped numbers are print of a kind never seen before
                crops, truth[:, 3] = np.flip(crops, [(1,), (2,), (1, 2)][rng.integers(3)]), UNKNOWN
            pictures.append(recoloured(rng, _shifted(rng, crops)))
            truths.append(truth)
            drawn.append((sheet, boxes[stored], stored))
        truth = tensor(np.concatenate(truths))
        alone, together = network.both(tensor(np.concatenate(pictures)), self._SHEETS)
        errors = _box_errors(together.float(), truth)
        missed = (errors["state"] + errors["hidden"] + errors["decoration"]).detach().numpy()
        for (sheet, boxes, stored), error in zip(
            drawn, missed.reshape(self._SHEETS, -1), strict=True
        ):
            fresh = 0.08 + np.sqrt(error[stored].clip(0, 1))
            self._difficulty[sheet, boxes] = 0.25 * self._difficulty[sheet, boxes] + 0.75 * fresh
        losses = {name: error.mean() for name, error in errors.items()}
        unaided = torch.stack(list(_box_errors(alone.float(), truth).values()))
        return losses | {"alone": 0.5 * unaided.sum(0).mean()}


def _shifted(rng: np.random.Generator, crops: Array) -> Array:
    top, left = rng.integers(3, size=2)
    padded = np.pad(crops, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge")
    return padded[:, top : top + views.BOX_SIDE, left : left + views.BOX_SIDE]


def _weighted(rng: np.random.Generator, items: Array, weights: Array, count: int) -> Array:
    return items[np.argsort(rng.exponential(size=len(items)) / weights)[:count]]


def _box_errors(output: Tensor, truth: Tensor) -> Losses:
    state, share, blur, printed, colour, decoration = truth.T
    visible = share < 0.3

    def wrong(part: slice, target: Tensor) -> Tensor:
        return visible * functional.cross_entropy(
            output[:, part], target.long(), ignore_index=UNKNOWN, reduction="none"
        )

    hidden = ((share - 0.1) / 0.3).clamp(0, 1)
    hidden_logit = output[:, outputs.READER_HIDDEN]
    missed = functional.binary_cross_entropy_with_logits(hidden_logit, hidden, reduction="none")
    unavoidable = functional.binary_cross_entropy_with_logits(
        torch.logit(hidden, 1e-6), hidden, reduction="none"
    )
    return {
        "state": 2 * wrong(outputs.READER_STATE, state),
        "hidden": (missed - unavoidable).clamp(min=0),
        "blur": 0.15 * (output[:, outputs.READER_LOG_BLUR] - blur).abs() * visible,
        "printed": 0.2 * wrong(outputs.READER_PRINTED, printed),
        "colour": 0.15 * wrong(outputs.READER_COLOUR, colour),
        "decoration": 0.6 * wrong(outputs.READER_DECORATION, decoration),
    }
