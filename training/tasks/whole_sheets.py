"""The task of the ink reader's second part: reading each box beside all others of its sheet."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from sheetscan.vision import views
from sheetscan.vision.arrays import Array
from training.datasets.records import MOST_TILES, UNKNOWN
from training.datasets.shards import Store
from training.tasks import Feeds, Losses, tensor
from training.tasks.distortion import distorted_views, random_grid
from training.tasks.ink import reading_errors

_LEFT_OUT = 0.1
"""The share of a sheet's boxes. With all of them, it learns the sheets by heart."""
_UPSIDE_DOWN = 0.25


class WholeSheets:
    """Fresh ones, all drawn equally often.

    The first part sees mostly hard boxes, and so learns to doubt too much.
    """

    _SHEETS = 64

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "ribbons-whole-sheets")
        self._seen: dict[int, Tensor] = {}

    def feeds(self, rng: np.random.Generator) -> Feeds:
        return [
            {
                "views": _ribbon(record)[None].copy(),
                "boxes": (record["truth"]["sign"][None, : record["tiles"] - 1] >= 0).astype("f"),
            }
            for record in self._store.sample(rng, 60)
        ]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        sheets = rng.integers(len(self._store.records), size=self._SHEETS).tolist()
        looks = [self._looks(network, rng, sheet) for sheet in sheets]
        tokens = torch.stack([own[rng.integers(len(own))].float() for own in looks])
        truth, two_games = (
            np.concatenate([self._store.records[n][name] for n in sheets])
            for name in ("truth", "two_games")
        )
        truth["sign"][rng.random(truth.shape) < _LEFT_OUT] = UNKNOWN
        errors, of_games = reading_errors(network, tokens, truth, two_games)
        # The boxes here err about a third as much as those of the first part.
        return {name: 3 * error.mean() for name, error in errors.items()} | {"games": of_games}

    def _looks(self, network: nn.Module, rng: np.random.Generator, sheet: int) -> Tensor:
        """Its tokens, plain and distorted, each also from a mirror. They never change."""
        if sheet not in self._seen:
            (record,) = self._store.records[sheet]
            view = tensor(_ribbon(record))
            mirrors = np.column_stack([(1, -1), np.where(rng.random(2) < _UPSIDE_DOWN, -1, 1)])
            grid = random_grid(tensor(mirrors), 1, *view.shape[:2])
            bent = distorted_views(view.repeat(2, 1, 1, 1, 1), grid, torch.arange(3).repeat(2, 1))
            tokens, _ = network.look(torch.stack([view, view.flip(1), *bent]))
            tokens[1::2] = tokens[1::2].flip(1)
            self._seen[sheet] = pad(tokens, (0, 0, 0, MOST_TILES - tokens.shape[1])).half()
        return self._seen[sheet]


def _ribbon(record: Array) -> Array:
    return record["view"][:, : record["tiles"] * views.TILE_SIZE[0]]
