"""Muon for the convolutions and AdamW for the rest: few steps fit on two cores.

PyTorch's own Muon always works in bfloat16, which doubles a step's time on a processor without it.
"""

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


class Optimiser:
    def __init__(self, network: nn.Module, steps: int, trained_before: bool) -> None:
        self._network, self._steps = network, steps
        # A short run at a high rate forgets more than it has time to learn again.
        self._pace = min(0.5, 0.004 * steps**0.5) if trained_before else 1
        trained = [p for p in network.parameters() if p.requires_grad]
        self._kernels = [p for p in trained if p.ndim == 4 and p.shape[2:] != (1, 1)]
        self._momenta = [torch.zeros(kernel.shape) for kernel in self._kernels]
        rest = [p for p in trained if all(p is not k for k in self._kernels)]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)

    def step(self, number: int) -> None:
        left = 1 - number / self._steps
        pace = self._pace * min((number + 1) / _WARM_UP, 1, left / 0.8 + 0.005)
        nn.utils.clip_grad_norm_(self._network.parameters(), 3)
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            ahead = kernel.grad.lerp(momentum.lerp_(kernel.grad, 1 - _MOMENTUM), _MOMENTUM)
            update = _orthogonal(ahead.flatten(1)).reshape(kernel.shape)
            kernel.data -= _MUON_RATE * pace * (update + _DECAY * kernel.data)
        self._adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        self._adam.step()
        self._network.zero_grad()
