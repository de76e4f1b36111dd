"""The print reader's task."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.datasets.decorating import decorate_some
from training.datasets.records import BOXES_PER_SHEET, UNKNOWN
from training.datasets.shards import Store
from training.synth.rng import Rng
from training.tasks import Feeds, Losses, hidden_error, recoloured, tensor, weighted

_LABEL = outputs.PRINTED.index("label")


class Prints:
    """Most boxes are easy, so those that went wrong before are drawn more often."""

    _SHEETS, _BOXES = 18, 12

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "prints")
        self._difficulty = np.full((len(self._store.records), BOXES_PER_SHEET), 0.6)

    def feeds(self, rng: np.random.Generator) -> Feeds:
        return [{"views": views.copy()} for views in self._store.sample(rng, 60)["view"]]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        records = self._store.records
        pictures, truths, drawn = [], [], []
        candidates = rng.integers(len(records), size=3 * self._SHEETS)
        for sheet in candidates[weighted(rng, self._difficulty[candidates].mean(1), self._SHEETS)]:
            boxes = weighted(rng, self._difficulty[sheet], self._BOXES)
            crops, truth = records[sheet]["view"][0, boxes], records[sheet]["truth"][0, boxes]
            if rng.random() < 0.2:
                decorate_some(Rng(rng.random()), crops, truth)
            if rng.random() < 0.1:  # flipped numbers are print of a kind never seen before
                crops = np.flip(crops, [(1,), (2,), (1, 2)][rng.integers(3)])
                truth["colour"][truth["printed"] == _LABEL] = UNKNOWN
                truth["printed"] = UNKNOWN
            pictures.append(recoloured(rng, _shifted(rng, crops)))
            truths.append(truth)
            drawn.append((sheet, boxes))
        output = network.read(tensor(np.concatenate(pictures)), self._SHEETS)
        errors = _errors(output.float(), np.concatenate(truths))
        counted = ("hidden", "decoration", "printed", "colour")
        missed = torch.stack([errors[name] for name in counted]).sum(0).detach().numpy()
        for place, error in zip(drawn, missed.reshape(self._SHEETS, -1), strict=True):
            fresh = 0.15 + np.sqrt(error.clip(0, 0.6))
            self._difficulty[place] = 0.25 * self._difficulty[place] + 0.75 * fresh
        return {name: error.mean() for name, error in errors.items()}


def _shifted(rng: np.random.Generator, crops: Array) -> Array:
    top, left = rng.integers(3, size=2)
    padded = np.pad(crops, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge")
    return padded[:, top : top + views.BOX_SIDE, left : left + views.BOX_SIDE]


def _errors(output: Tensor, truth: Array) -> Losses:
    def wrong(part: slice, name: str) -> Tensor:
        return functional.cross_entropy(
            output[:, part], tensor(truth[name]), ignore_index=UNKNOWN, reduction="none"
        )

    def untrue(place: int, name: str) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            output[:, place], tensor(truth[name]), reduction="none"
        )

    share = tensor(truth["hidden"])
    of_visible = {
        "printed": wrong(outputs.PRINT_NUMBER, "printed"),
        "colour": 0.6 * wrong(outputs.PRINT_COLOUR, "colour"),
        "decoration": wrong(outputs.PRINT_DECORATION, "decoration"),
        "clean": 0.4 * untrue(outputs.PRINT_CLEAN, "clean"),
        "blotted": 0.3 * untrue(outputs.PRINT_BLOTTED, "blotted"),
        "blur": 0.3 * (output[:, outputs.PRINT_LOG_BLUR] - tensor(truth["log_blur"])).abs(),
    }
    errors = {name: error * (share < 0.3) for name, error in of_visible.items()}
    return errors | {"hidden": hidden_error(output[:, outputs.PRINT_HIDDEN], share)}
