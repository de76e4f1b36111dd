"""The exported first layer takes neighbouring pixels together, as 12 channels.

It computes the same, but ONNX Runtime's fast 8-bit convolution needs channels in fours.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils import fuse_conv_bn_eval

_CHANNELS = 12


def group_pixels(layer: nn.Module) -> None:
    """Changes a trained convolution with a padding of 1, or a block that begins with one."""
    if isinstance(layer, nn.Sequential):
        layer[0], layer[1] = fuse_conv_bn_eval(layer[0], layer[1]), nn.Identity()
    convolution = layer[0] if isinstance(layer, nn.Sequential) else layer
    outputs, channels, _, width = convolution.weight.shape
    group, stride = _CHANNELS // channels, convolution.stride[0]
    # A kernel spans two groups. There is a copy of it for each of its places in the first.
    places = range(0, group, stride)
    kernels = torch.cat([pad(convolution.weight, (n, 2 * group - width - n)) for n in places])
    convolution.weight.data = _grouped(kernels.detach()).contiguous()
    convolution.bias.data = convolution.bias.data.repeat(len(places))
    convolution.stride, convolution.padding = (stride, 1), (0, 0)
    layer.register_forward_pre_hook(lambda _, x: _grouped(x[0], (0, 0, 1, group - 1, 1, 1)))
    if len(places) > 1:
        layer.register_forward_hook(lambda _, __, y: _with_channels(y.permute(0, 2, 3, 1), outputs))


def _grouped(pictures: Tensor, margins: tuple[int, ...] = (0, 0)) -> Tensor:
    return _with_channels(pad(pictures.permute(0, 2, 3, 1), margins), _CHANNELS)


def _with_channels(pixels: Tensor, channels: int) -> Tensor:
    """From channels last, where this moves no memory, to channels first."""
    return pixels.reshape(pixels.shape[0], pixels.shape[1], -1, channels).permute(0, 3, 1, 2)
