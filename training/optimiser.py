"""Muon for the convolutions and AdamW for the rest: few steps fit on two cores.

PyTorch's own Muon takes matrices only, so it is given flat stand-ins for the kernels.
"""

import torch
from torch import nn

_MUON_RATE, _ADAM_RATE = 0.012, 0.003
_WARM_UP = 150


class Optimiser:
    def __init__(self, network: nn.Module, gentle: bool) -> None:
        """`gentle` is for a network that has been trained before."""
        self._network, self._pace = network, 0.6 if gentle else 1
        trained = [p for p in network.parameters() if p.requires_grad]
        self._kernels = [p for p in trained if p.ndim == 4 and p.shape[2:] != (1, 1)]
        rest = [p for p in trained if all(p is not k for k in self._kernels)]
        # Kernels are stored channels last, so these share their memory.
        self._flat = [k.detach().permute(0, 2, 3, 1).view(len(k), -1) for k in self._kernels]
        self._muon = torch.optim.Muon(self._flat, weight_decay=0.03, momentum=0.9, ns_steps=4)
        self._adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)

    def step(self, number: int, steps: int) -> None:
        share = min((number + 1) / _WARM_UP, 1, (1 - number / steps) / 0.8 + 0.005)
        nn.utils.clip_grad_norm_(self._network.parameters(), 3)
        for flat, kernel in zip(self._flat, self._kernels, strict=True):
            flat.grad = kernel.grad.permute(0, 2, 3, 1).reshape(flat.shape)
        for optimiser, rate in ((self._muon, _MUON_RATE), (self._adam, _ADAM_RATE)):
            optimiser.param_groups[0]["lr"] = rate * share * self._pace
            optimiser.step()
        self._network.zero_grad()
