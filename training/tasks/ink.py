"""The ink reader's task."""

from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor, nn
from torch.nn import functional

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.datasets.records import STRETCH, UNKNOWN
from training.datasets.shards import Store
from training.tasks import Feeds, Losses, hidden_error, recoloured, sign_errors, tensor, weighted

_TILE, _TOKENS = views.TILE_SIZE[0], STRETCH - 1

Stretch = tuple[Array, Array, Array]
"""A part of a ribbon: its view, its ink layer, and the truth of its boxes."""


class Ink:
    """A sheet is seen in a few stretches: most often those where the reader went wrong before."""

    _SHEETS, _STRETCHES = 12, 4

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "ribbons")
        signs = np.concatenate([record["truth"]["sign"] for record in self._store.records])
        rare = signs > outputs.SIGNS.index("cross")
        self._difficulty = np.select([signs == UNKNOWN, rare, signs > 0], [0, 0.7, 0.4], 0.2)

    def feeds(self, rng: np.random.Generator) -> Feeds:
        return [
            {
                "views": record["view"][None, :, : record["tiles"] * _TILE].copy(),
                "boxes": (record["truth"]["sign"][None, : record["tiles"] - 1] >= 0).astype("f"),
            }
            for record in self._store.sample(rng, 60)
        ]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        candidates = rng.integers(len(self._difficulty), size=3 * self._SHEETS)
        sheets = candidates[weighted(rng, (self._difficulty[candidates] ** 2).sum(1), self._SHEETS)]
        drawn = [self._draw(rng, sheet) for sheet in sheets]
        stretches = [stretch for own, _ in drawn for stretch in own]
        tokens, layer = network.look(tensor([view for view, _, _ in stretches]))

        truth = np.concatenate([truth for _, _, truth in stretches])
        boxes = tensor(truth["sign"] != UNKNOWN).reshape(self._SHEETS, -1).float()
        output, games = network.read(tokens.reshape(*boxes.shape, -1), boxes)
        errors = {
            n: e * boxes.flatten() for n, e in ink_errors(output.flatten(0, 1), truth).items()
        }
        missed = (errors["sign"] + errors["hidden"] + errors["additions"] / 2).detach().numpy()
        for sheet, (_, places), error in zip(
            sheets, drawn, missed.reshape(boxes.shape), strict=True
        ):
            before = self._difficulty[sheet, places]
            # What is wholly wrong is often not to be seen, and is not worth learning by heart.
            fresh = 0.07 + np.where(error > 3, 0.35, np.sqrt(error.clip(0, 0.6)))
            self._difficulty[sheet, places] = (0.25 * before + 0.75 * fresh) * (before > 0)

        two = tensor([self._store.records[sheet]["two_games"][0] for sheet in sheets])
        ink = tensor([each for _, each, _ in stretches]) / 255
        return {name: error.mean() for name, error in errors.items()} | {
            "games": 0.2 * functional.binary_cross_entropy_with_logits(games.float(), two),
            "layer": 10 * functional.binary_cross_entropy_with_logits(layer.float(), ink),
        }

    def _draw(self, rng: np.random.Generator, sheet: int) -> tuple[list[Stretch], Array]:
        """Also gives the tiles whose boxes they show."""
        record = self._store.records[sheet][0]
        wanted = self._difficulty[sheet, : record["tiles"] - 1] ** 1.5
        across, down = (-1 if rng.random() < often else 1 for often in (0.35, 0.08))
        order = rng.permutation(3) if rng.random() < 0.15 else np.arange(3)
        light, size = rng.integers(2**32), np.exp(rng.normal(0, 0.06))
        stretches, places = [], []
        for _ in range(self._STRETCHES):
            (start,) = weighted(rng, sliding_window_view(wanted, _TOKENS).sum(1) ** 2 + 1e-9, 1)
            wanted[start : start + _TOKENS] = 0
            places.append(np.arange(start, start + _TOKENS)[::across])
            shift = rng.normal(0, 0.7, 2)
            view, layer = (
                _cut(record[name], start, (across, down * size), shift, stride)
                for name, stride in (("view", 1), ("layer", outputs.LAYER_STRIDE))
            )
            truth = record["truth"][places[-1]]
            truth["pen"] = truth["pen"][:, order]
            view = recoloured(np.random.default_rng(light), view[..., order])
            stretches.append((view, layer, truth))
        return stretches, np.concatenate(places)


def _cut(ribbon: Array, start: int, zoom: tuple[float, float], shift: Array, stride: int) -> Array:
    """A stretch, mirrored, squashed and nudged."""
    tile = _TILE // stride
    size = STRETCH * tile, len(ribbon)
    middle, linear = (np.array(size) - 1) / 2, np.diag(zoom)
    matrix = np.column_stack([linear, middle - linear @ middle + shift / stride])
    part = ribbon[:, start * tile : start * tile + size[0]]
    # Nearest pixels, because another resampling would blur each example that is not stored so.
    flags = cv2.INTER_NEAREST if stride == 1 else cv2.INTER_LINEAR
    return cv2.warpAffine(part, matrix, size, None, flags, cv2.BORDER_REPLICATE)


def ink_errors(output: Tensor, truth: Array) -> Losses:
    """For each box."""
    output, share = output.float(), tensor(truth["hidden"])
    additions = functional.binary_cross_entropy_with_logits(
        output[:, outputs.INK_ADDITIONS], tensor(truth["additions"]), reduction="none"
    )
    one_pen = tensor(truth["pen"].any(1) & (truth["additions"][:, 0] == 0))
    of_visible = sign_errors(output[:, outputs.INK_SIGN], truth["sign"].clip(0)) | {
        "additions": (additions * torch.tensor([1.0, 0.4, 0.5])).sum(1),
        "pen": 0.25 * (output[:, outputs.INK_PEN] - tensor(truth["pen"])).abs().sum(1) * one_pen,
    }
    errors = {name: error * (share < 0.3) for name, error in of_visible.items()}
    return errors | {"hidden": hidden_error(output[:, outputs.INK_HIDDEN], share)}
