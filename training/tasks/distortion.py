"""Makes a stored part of a ribbon look like another photo of another hand."""

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sheetscan.vision import outputs

_KNOT = 12
"""Pixels between the points that are pushed about."""


def distorted_views(views: Tensor, grid: Tensor, colours: Tensor) -> Tensor:
    """They are (sheets, stretches, height, width, channels), and come back as one batch.

    `colours` has each sheet's new order of channels.
    """
    # Bicubic, because a plainer resampling would blur every example.
    pixels = _sampled(views, grid, cv2.INTER_CUBIC).permute(0, 3, 1, 2).contiguous()
    return _exposed(pixels, colours).permute(0, 2, 3, 1)


def distorted_layers(layers: Tensor, grid: Tensor) -> Tensor:
    """The same for their ink layers, by the views' grid."""
    step = outputs.LAYER_STRIDE
    first, last = grid[..., ::step, ::step], grid[..., step - 1 :: step, step - 1 :: step]
    return _sampled(layers, (first + last + 1 - step) / (2 * step), cv2.INTER_LINEAR)


def _sampled(pictures: Tensor, grid: Tensor, interpolation: int) -> Tensor:
    """PyTorch's own resampling would take a tenth of a step's time."""
    moved = [
        cv2.remap(picture, x, y, interpolation, borderMode=cv2.BORDER_REPLICATE)
        for picture, (x, y) in zip(pictures.flatten(0, 1).numpy(), grid.numpy(), strict=True)
    ]
    return torch.from_numpy(np.array(moved)).float()


def random_grid(mirrors: Tensor, stretches: int, height: int, width: int) -> Tensor:
    """Where each pixel is taken from: mirrored, squashed, slanted, nudged and bent.

    For each sheet, `mirrors` has -1 for an axis to flip. A sheet's stretches change alike.
    """
    sheets = len(mirrors)
    x, y = (torch.arange(n) - (n - 1) / 2 for n in (width, height))
    across, down = mirrors.T[..., None, None, None]
    squash, slant, bend = torch.randn(3, sheets, 1, 1, 1)
    knots = torch.randn(sheets * stretches, 2, height // _KNOT + 1, width // _KNOT)
    bends = functional.interpolate(knots, (height, width), mode="bilinear")
    shifts = torch.randn(2, sheets, stretches, 1, 1) * 0.7
    moves = shifts + bends.unflatten(0, (sheets, -1)).movedim(2, 0) * (0.5 + bend / 2).clamp(0, 1.2)
    y = y[:, None]
    places = across * x + 0.05 * slant * y, down * (0.07 * squash).exp() * y
    axes = [p + m + (n - 1) / 2 for p, m, n in zip(places, moves, (width, height), strict=True)]
    return torch.stack(axes, 2).flatten(0, 1)


def _exposed(pixels: Tensor, colours: Tensor) -> Tensor:
    """Another sharpness, colour, contrast and noise, none of which may tell a sign."""
    sheets, repeats = len(colours), len(pixels) // len(colours)

    def normal(*shape: int) -> Tensor:
        return torch.randn(sheets, *shape).clamp(-2, 2).repeat_interleave(repeats, 0)

    across, down = pixels[..., 1:-1, :], pixels[..., 1:-1]
    around = across[..., 2:] + across[..., :-2] + down[..., 2:, :] + down[..., :-2, :]
    across[..., 1:-1].lerp_(around / 4, 0.25 * normal(1, 1, 1))
    swaps = torch.eye(3)[colours].repeat_interleave(repeats, 0)
    gains = (0.05 * normal(3, 1) + 0.07 * normal(1, 1) - 0.08).exp()
    mixed = (gains * swaps + 0.025 * normal(3, 3)) @ pixels.flatten(2)
    pixels = mixed.view_as(pixels).float() + 3 + 6 * normal(1, 1, 1)
    pixels = pixels.clamp(0, 255)
    pixels = pixels + pixels * (1 - pixels / 255) * 0.15 * normal(1, 1, 1)
    return pixels + torch.randn_like(pixels[:, :1]) * 1.5 * normal(1, 1, 1).relu()
