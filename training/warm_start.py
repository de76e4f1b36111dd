"""Starts a network from exported weights, as far as its layers still have their shapes."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from sheetscan.vision.arrays import Array
from training.pixel_groups import plain_kernels

_KERNEL_LENGTH = 1.5
"""Where the optimiser's steps and weight decay balance."""


def warm_start(network: nn.Module, model: Path) -> None:
    """The batch norms that the export folded away are set from the next batch."""
    modules, layers = dict(network.named_modules()), _layers(onnx.load(model))
    for name, arrays in layers.items():
        layer, (weight, bias) = modules.get(name), map(torch.tensor, arrays)
        if not isinstance(layer, nn.Conv2d | nn.Linear):
            continue
        if layer in network.first_layer().modules() and layer.weight.shape != weight.shape:
            weight, bias = plain_kernels(weight, bias, layer.weight.shape)
        if layer.weight.shape != weight.shape:
            continue
        if layer.bias is not None:
            layer.weight.data.copy_(weight)
            layer.bias.data.copy_(bias)
        else:
            scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / _KERNEL_LENGTH
            layer.weight.data.copy_(weight / scale[:, None, None, None])
            _undo_on_first_batch(modules[name.removesuffix("0") + "1"], scale, bias)


def _undo_on_first_batch(norm: nn.Module, scale: Tensor, bias: Tensor) -> None:
    def fit(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].detach().float(), (0, 2, 3))
        norm.weight.data.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.data.copy_(scale * mean + bias)
        hook.remove()

    hook = norm.register_forward_pre_hook(fit)


def _layers(model: Any) -> dict[str, tuple[Array, Array]]:
    """The weight and bias of each convolution and linear layer, by the name of its module."""
    values = {t.name: numpy_helper.to_array(t).astype(np.float32) for t in model.graph.initializer}
    layers = {}
    for node in model.graph.node:
        if node.op_type in ("Cast", "Identity") and node.input[0] in values:
            values[node.output[0]] = values[node.input[0]]
        elif node.op_type == "DequantizeLinear" and node.input[0] in values:
            steps, scale = values[node.input[0]], values[node.input[1]]
            values[node.output[0]] = steps * scale.reshape(-1, *[1] * (steps.ndim - 1))
    for node in model.graph.node:
        if node.op_type in ("Conv", "Gemm") and len(node.input) == 3:
            # "/body/body.2/body/body.0/Conv" is the module "body.2.body.0".
            parts = node.name.split("/")[1:-1]
            own = [
                a for a, b in zip(parts, [*parts[1:], ""], strict=True) if not b.startswith(f"{a}.")
            ]
            layers[".".join(own)] = values[node.input[1]], values[node.input[2]]
    return layers
