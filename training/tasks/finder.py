"""The finder's task."""

from pathlib import Path

import cv2
import numpy as np
from torch import nn
from torch.nn import functional

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.datasets.records import UNKNOWN
from training.datasets.shards import Store
from training.tasks import Feeds, HardExamples, Losses, recoloured, tensor

_IMPORTANCE = np.array([1, 2, 1, 4, 2, 3, 1, 1.5, 2], np.float32)
_PENALTY, _WORD = map(outputs.BOX_KINDS.index, ("penalty", "word"))
_AROUND = np.mgrid[-3:5, -1:3].reshape(2, -1).T
_MIDDLE_OF_A_WORD = np.array([0.15, 0.3])
"""Shares of its sides. Nobody could say where the very centre is."""
_HARD = 1.2
"""A loss. Canvases are drawn the more often the nearer they come to it."""


class Finder:
    """It sees canvases, and patches of twice the size in which only penalty boxes count."""

    def __init__(self, folder: Path) -> None:
        self._canvases, self._patches = Store(folder, "canvases"), Store(folder, "patches")
        self._hard = HardExamples(len(self._canvases.records), _HARD / 2)

    def feeds(self, rng: np.random.Generator) -> Feeds:
        stores = self._canvases, self._patches
        return [{"views": v[None].copy()} for each in stores for v in each.sample(rng, 40)["view"]]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        drawn = self._hard.draw(rng, 10)
        canvases, patches = self._canvases.take(drawn), self._patches.sample(rng, 10)
        if rng.random() < 0.3:  # an upside-down sheet must show no boxes
            canvases["view"][0] = cv2.rotate(canvases["view"][0], cv2.ROTATE_180)
            canvases["points"][0, :, 0] = UNKNOWN
        for record in patches:
            _flip_and_shift(rng, record["view"], record["points"])
        only_penalties = _IMPORTANCE * (np.arange(len(_IMPORTANCE)) == _PENALTY)
        close = _errors(network, rng, patches, only_penalties)
        whole = _errors(network, rng, canvases, _IMPORTANCE)
        missed = whole["heat"].detach().clamp(_HARD / 10, _HARD).numpy()
        self._hard.note(drawn[1:], missed[1:])  # not the turned one
        losses = {name: each.mean() for name, each in whole.items()}
        return losses | {"close": 0.25 * sum(each.mean() for each in close.values())}


def _errors(
    network: nn.Module, rng: np.random.Generator, batch: Array, importance: Array
) -> Losses:
    """The "heat" is one for each view."""
    for record in batch:
        if rng.random() < 0.1:
            _wipe_penalties(record["view"], record["points"])
    pictures, points = [recoloured(rng, view, 1.5) for view in batch["view"]], batch["points"]
    output = network(tensor(pictures))
    _, height, width, _ = output.shape
    sheet, slot = np.nonzero(points[..., 0] != UNKNOWN)
    seen = points[sheet, slot]
    exact = (seen[:, 1:3] + 0.5) / outputs.FINDER_STRIDE - 0.5
    # Each centre teaches the output pixels around it, the nearest most.
    around = np.floor(exact)[:, None] + _AROUND
    reach = seen[:, 3:5] / outputs.FINDER_STRIDE * _MIDDLE_OF_A_WORD * (seen[:, :1] == _WORD)
    steps = (exact[:, None] - around) / reach.clip(1, 3)[:, None]
    taught = ((np.abs(steps) <= 1.2) & (around >= 0) & (around < (width, height))).all(-1)
    which = np.nonzero(taught)[0]
    x, y = around[taught].astype(int).T
    offset = (exact[:, None] - around)[taught].astype(np.float32)
    nearness = np.exp(-((steps[taught] ** 2).sum(1) ** 2) / 0.5).astype(np.float32)
    sheet, seen = sheet[which], seen[which]
    kind, index = seen[:, 0].astype(int), tensor(seen[:, 5].astype(int))
    heat = np.zeros((len(pictures), height, width, len(outputs.BOX_KINDS)), np.float32)
    np.maximum.at(heat, (sheet, y, x, kind), nearness)
    logits, target = output[..., outputs.FINDER_KIND], tensor(heat)
    focal = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    focal = focal * (logits.sigmoid() - target).abs() * tensor(importance)
    at, weight = output[sheet, y, x], tensor(nearness * importance[kind])
    size = tensor(np.log(seen[:, 3:5] / outputs.FINDER_SIZE_UNIT))
    in_row, is_total = tensor(kind < 2), tensor(kind == outputs.BOX_KINDS.index("total"))
    row = functional.cross_entropy(
        at[:, outputs.FINDER_ROW], index.clamp(min=0) * in_row, reduction="none"
    )
    field = functional.cross_entropy(
        at[:, outputs.FINDER_FIELD], index, ignore_index=UNKNOWN, reduction="none"
    )
    errors = {
        "offset": 0.7 * (at[:, outputs.FINDER_OFFSET] - tensor(offset)).abs().sum(1),
        "size": (at[:, outputs.FINDER_LOG_SIZE] - size).abs().sum(1),
        "name": row * in_row + field * is_total,
    }
    mass = weight.sum() + 1
    return {"heat": 2 * len(batch) * focal.sum((1, 2, 3)) / mass} | {
        name: (error * weight).sum() / mass for name, error in errors.items()
    }


def _wipe_penalties(view: Array, points: Array) -> None:
    """Where every sheet has them, the finder would learn to make them up."""
    own = points[:, 0] == _PENALTY
    if own.any():
        centres, sizes = points[own, 1:3], points[own, 3:5]
        left, top = (centres - sizes).min(0).clip(0).astype(int)
        right, bottom = (centres + sizes).max(0).clip(0).astype(int)
        if (area := view[top:bottom, left:right]).size:
            area[:] = np.median(area, (0, 1))
        points[((points[:, 1:3] > (left, top)) & (points[:, 1:3] < (right, bottom))).all(1), 0] = (
            UNKNOWN
        )


def _flip_and_shift(rng: np.random.Generator, view: Array, points: Array) -> None:
    """Because there are few patches."""
    for axis, side in enumerate(views.PATCH_SIZE):
        if rng.random() < 0.25:
            view[:], points[:, 1 + axis] = np.flip(view, 1 - axis), side - 1 - points[:, 1 + axis]
        shift = int(rng.integers(-3, 4))
        view[:] = np.roll(view, shift, 1 - axis)
        points[:, 1 + axis] += shift
