"""Muon for the hidden layers and AdamW for the rest: few steps fit on two cores.

PyTorch's own Muon always works in bfloat16, which doubles a step's time on a processor without it.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn

_MUON_RATE, _ADAM_RATE = 0.012, 0.003
_MOMENTUM, _DECAY = 0.9, 0.03
_WARM_UP = 150


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, with Keller Jordan's coefficients, bring each singular value near 1."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def _is_hidden(weights: Tensor) -> bool:
    """No layer that gives outputs is as large on every side."""
    return math.prod(weights.shape[2:]) > 1 or min(weights.shape[:2]) >= 64


class Optimiser:
    def __init__(self, network: nn.Module, steps: int, bfloat: bool, rate: float) -> None:
        self._network, self._steps, self._rate = network, steps, rate
        self._type = torch.bfloat16 if bfloat else torch.float32
        trained = [p for p in network.parameters() if p.requires_grad]
        self._kernels = [p for p in trained if p.ndim > 1 and _is_hidden(p)]
        self._momenta = [torch.zeros(kernel.shape) for kernel in self._kernels]
        rest = [p for p in trained if all(p is not k for k in self._kernels)]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def resume(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])

    def step(self, number: int) -> None:
        left = 1 - number / self._steps
        pace = self._rate * min((number + 1) / _WARM_UP, 1, left / 0.8 + 0.005)
        nn.utils.clip_grad_norm_(self._network.parameters(), 3)
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            ahead = kernel.grad.lerp(momentum.lerp_(kernel.grad, 1 - _MOMENTUM), _MOMENTUM)
            update = _orthogonal(ahead.flatten(1).to(self._type)).reshape(kernel.shape)
            kernel.data -= _MUON_RATE * pace * (update + _DECAY * kernel.data)
        self._adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        self._adam.step()
        self._network.zero_grad()
