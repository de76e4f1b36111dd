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
from training.tasks import Feeds, Losses, recoloured, tensor

_LABEL = outputs.PRINTED.index("label")
_NEVER_MARKS = [outputs.SIGNS.index(sign) for sign in ("nothing", "dot", "line")]
_ALIKE = torch.eye(len(outputs.SIGNS), dtype=torch.bool)
_ALIKE[np.ix_(_NEVER_MARKS, _NEVER_MARKS)] = True


class Reader:
    """Most boxes are easy, so those that went wrong before are drawn more often."""

    _SHEETS, _BOXES = 16, 12

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "boxes")
        self._difficulty = np.full((len(self._store.records), BOXES_PER_SHEET), 0.5)

    def feeds(self, rng: np.random.Generator) -> Feeds:
        return [{"views": views.copy()} for views in self._store.sample(rng, 40)["view"]]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        records = self._store.records
        pictures, truths, drawn = [], [], []
        candidates = rng.integers(len(records), size=4 * self._SHEETS)
        for sheet in _weighted(rng, candidates, self._difficulty[candidates].mean(1), self._SHEETS):
            boxes = _weighted(rng, np.arange(BOXES_PER_SHEET), self._difficulty[sheet], self._BOXES)
            crops, truth = records[sheet]["view"][0, boxes], records[sheet]["truth"][0, boxes]
            stored = np.ones(len(boxes), bool)
            if rng.random() < 0.3:
                stored = ~ink_some(Rng(rng.random()), crops, truth)
            if rng.random() < 0.09:
                stored &= ~decorate_some(Rng(rng.random()), crops, truth)
            if rng.random() < 0.22:  # flipped numbers are print of a kind never seen before
                crops = np.flip(crops, [(1,), (2,), (1, 2)][rng.integers(3)])
                truth["colour"][truth["printed"] == _LABEL] = UNKNOWN
                truth["printed"] = UNKNOWN
            pictures.append(recoloured(rng, _shifted(rng, crops)))
            truths.append(truth)
            drawn.append((sheet, boxes[stored], stored))
        truth = np.concatenate(truths)
        alone, together = network.both(tensor(np.concatenate(pictures)), self._SHEETS)
        errors = _errors(together.float(), truth)
        counted = ("sign", "additions", "hidden", "decoration", "printed", "colour")
        missed = torch.stack([errors[name] for name in counted]).sum(0).detach().numpy()
        for (sheet, boxes, stored), error in zip(
            drawn, missed.reshape(self._SHEETS, -1), strict=True
        ):
            fresh = 0.08 + np.sqrt(error[stored].clip(0, 1))
            self._difficulty[sheet, boxes] = 0.25 * self._difficulty[sheet, boxes] + 0.75 * fresh
        losses = {name: error.mean() for name, error in errors.items()}
        unaided = torch.stack(list(_errors(alone.float(), truth).values()))
        return losses | {"alone": 0.5 * unaided.sum(0).mean()}


def _shifted(rng: np.random.Generator, crops: Array) -> Array:
    top, left = rng.integers(3, size=2)
    padded = np.pad(crops, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge")
    return padded[:, top : top + views.BOX_SIDE, left : left + views.BOX_SIDE]


def _weighted(rng: np.random.Generator, items: Array, weights: Array, count: int) -> Array:
    return items[np.argsort(rng.exponential(size=len(items)) / weights)[:count]]


def ink_errors(output: Tensor, truth: Array) -> Losses:
    """For each box. Taking one kind of non-mark for another costs little."""
    signs, sign = output[:, outputs.READER_SIGN].log_softmax(1), tensor(truth["sign"])
    additions = functional.binary_cross_entropy_with_logits(
        output[:, outputs.READER_ADDITIONS], tensor(truth["additions"]), reduction="none"
    )
    return {
        "sign": -1.6 * signs.masked_fill(~_ALIKE[sign], -99).logsumexp(1),
        "exact sign": 0.4 * functional.nll_loss(signs, sign, reduction="none"),
        "additions": additions @ torch.tensor([1.2, 0.4, 0.5]),
    }


def _errors(output: Tensor, truth: Array) -> Losses:
    def wrong(part: slice, name: str) -> Tensor:
        return functional.cross_entropy(
            output[:, part], tensor(truth[name]), ignore_index=UNKNOWN, reduction="none"
        )

    share = tensor(truth["hidden"])
    hidden = ((share - 0.1) / 0.3).clamp(0, 1)
    missed, unavoidable = (
        functional.binary_cross_entropy_with_logits(logits, hidden, reduction="none")
        for logits in (output[:, outputs.READER_HIDDEN], torch.logit(hidden, 1e-6))
    )
    one_pen = tensor((truth["sign"] > 0) & (truth["additions"][:, 0] == 0))
    pen = (output[:, outputs.READER_PEN] - tensor(truth["pen"])).abs()
    with torch.autocast("cpu", enabled=False):
        of_visible = ink_errors(output, truth) | {
            "pen": pen @ torch.tensor([0.25, 0.25, 0.25, 0.08]) * one_pen,
            "blur": 0.12 * (output[:, outputs.READER_LOG_BLUR] - tensor(truth["log_blur"])).abs(),
            "printed": 0.35 * wrong(outputs.READER_PRINTED, "printed"),
            "colour": 0.3 * wrong(outputs.READER_COLOUR, "colour"),
            "decoration": 0.6 * wrong(outputs.READER_DECORATION, "decoration"),
        }
    errors = {name: error * (share < 0.3) for name, error in of_visible.items()}
    return errors | {"hidden": (missed - unavoidable).clamp(min=0)}
