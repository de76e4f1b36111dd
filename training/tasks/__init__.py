"""For each network: how a batch is drawn, and how its answer is marked."""

from typing import Protocol, runtime_checkable

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array

Losses = dict[str, Tensor]
Feeds = list[dict[str, Array]]
_NO_MARKS = [outputs.SIGNS.index(sign) for sign in outputs.NO_MARKS]
_LIKE_A_CROSS = [outputs.SIGNS.index(sign) for sign in ("other", "writing")]
_ALIKE = torch.eye(len(outputs.SIGNS), dtype=torch.bool)
_ALIKE[np.ix_(_NO_MARKS, _NO_MARKS)] = True


class Task(Protocol):
    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses: ...


@runtime_checkable
class LastTask(Task, Protocol):
    """After this one, the network is exported."""

    def feeds(self, rng: np.random.Generator) -> Feeds:
        """Some inputs as a scan would give them."""
        ...


def recoloured(rng: np.random.Generator, picture: Array, strength: float = 1) -> Array:
    gains = np.diag(np.exp(rng.normal(0, 0.05 * strength, 3)) * rng.uniform(0.8, 1.05))
    matrix = np.column_stack(
        [gains + rng.normal(0, 0.025 * strength, (3, 3)), np.full(3, rng.uniform(-8, 14))]
    )
    flat = np.ascontiguousarray(picture).reshape(-1, picture.shape[-2], 3)
    return cv2.transform(flat, matrix).reshape(picture.shape)


def tensor(array: Array | list[Array]) -> Tensor:
    return torch.from_numpy(np.array(array))


def weighted(rng: np.random.Generator, weights: Array, count: int) -> Array:
    """Different indices along the last axis, each as likely as its weight."""
    return np.argsort(rng.exponential(size=weights.shape) / weights)[..., :count]


class HardExamples:
    """Draws each example the more often, the harder it has been lately."""

    def __init__(self, count: int, first_guess: float) -> None:
        self._difficulty = np.full(count, first_guess)

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        """Among a few at random, because there are very many."""
        candidates = rng.integers(len(self._difficulty), size=8 * count)
        return np.asarray(candidates[weighted(rng, self._difficulty[candidates], count)])

    def note(self, drawn: Array, difficulty: Array) -> None:
        self._difficulty[drawn] = (self._difficulty[drawn] + difficulty) / 2


def sign_costs(truth: Array, dearest: float) -> Tensor:
    """A drawing or a letter costs more: if it passes for a cross, the score is wrong."""
    return tensor(np.where(np.isin(truth, _LIKE_A_CROSS), dearest, 1).astype("f"))


def hidden_error(logits: Tensor, share: Tensor) -> Tensor:
    """A box is hidden once a good share of it is."""
    hidden = ((share - 0.1) / 0.3).clamp(0, 1)
    missed, unavoidable = (
        functional.binary_cross_entropy_with_logits(each, hidden, reduction="none")
        for each in (logits, torch.logit(hidden, 1e-6))
    )
    return (missed - unavoidable).clamp(min=0)


def sign_errors(logits: Tensor, truth: Array) -> Losses:
    """For each box. Taking one kind of non-mark for another costs little."""
    signs, sign = logits.float().log_softmax(1), tensor(truth)
    return {
        "sign": -1.6 * signs.masked_fill(~_ALIKE[sign], -99).logsumexp(1),
        "exact sign": 0.4 * functional.nll_loss(signs, sign, reduction="none"),
    }
