"""Makes a stored part of a ribbon look like another photo of another hand."""

import torch
from torch import Tensor
from torch.nn import functional

from sheetscan.vision import outputs

_KNOT = 12
"""Pixels between the points that are pushed about."""


def distorted(
    views: Tensor, layers: Tensor, mirrors: Tensor, colours: Tensor
) -> tuple[Tensor, Tensor]:
    """The pictures are (sheets, stretches, height, width, channels), and come back as one batch.

    For each sheet, `mirrors` has -1 for an axis to flip, and `colours` the channels' new order.
    A sheet's stretches change alike.
    """
    grid = _grid(mirrors, *views.shape[1:4])
    step = outputs.LAYER_STRIDE
    coarse = (grid[..., ::step, ::step] + grid[..., step - 1 :: step, step - 1 :: step]) / 2
    # Bicubic, because a plainer resampling would blur every example.
    pixels, ink = _sampled(views, grid, "bicubic"), _sampled(layers, coarse, "bilinear")
    return _exposed(pixels, colours).permute(0, 2, 3, 1), ink.permute(0, 2, 3, 1)


def _sampled(pictures: Tensor, grid: Tensor, mode: str) -> Tensor:
    planes = pictures.flatten(0, 1).permute(0, 3, 1, 2).float()
    return functional.grid_sample(planes, grid.permute(0, 2, 3, 1), mode, "border", False)


def _grid(mirrors: Tensor, stretches: int, height: int, width: int) -> Tensor:
    """Where each pixel is taken from: mirrored, squashed, slanted, nudged and bent."""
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
    axes = [(p + m) * (2 / n) for p, m, n in zip(places, moves, (width, height), strict=True)]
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
