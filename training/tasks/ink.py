"""The task of the ink reader's first part: all its layers, on short stretches of ribbons."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor, nn
from torch.nn import functional

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array
from training.datasets.records import MOST_TILES, UNKNOWN
from training.datasets.shards import Store
from training.tasks import Losses, hidden_error, sign_costs, sign_errors, tensor, weighted
from training.tasks.distortion import distorted_layers, distorted_views, random_grid

_STRETCHES, _TOKENS = 4, 6
"""A sheet is seen in a few stretches of its ribbon, each with so many boxes."""
_MIRRORED = (0.5, 0.12)


class Stretches:
    """Stretches are drawn most often where the reader was unsure before."""

    _SHEETS = 24

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "ribbons-ribbons")
        records = self._store.records
        self._truth, self._two_games = (
            np.concatenate([record[name] for record in records]) for name in ("truth", "two_games")
        )
        self._difficulty = _first_difficulty(self._truth["sign"])

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        candidates = rng.integers(len(self._difficulty), size=3 * self._SHEETS)
        sheets = candidates[weighted(rng, (self._difficulty[candidates] ** 2).sum(1), self._SHEETS)]
        starts = _starts(rng, self._difficulty[sheets])
        mirrors = np.where(rng.random((len(sheets), 2)) < _MIRRORED, -1, 1)
        colours = np.argsort(
            rng.random((len(sheets), 3)) * (rng.random((len(sheets), 1)) < 0.2), stable=True
        )
        steps = np.where(mirrors[:, :1] > 0, np.arange(_TOKENS), np.arange(_TOKENS)[::-1])
        places = sheets[:, None], (starts[..., None] + steps[:, None]).reshape(len(sheets), -1)
        truth = self._truth[places]
        truth["pen"] = np.take_along_axis(truth["pen"], colours[:, None], 2)

        view, ink = (self._stretches(name, sheets, starts) for name in ("view", "layer"))
        grid = random_grid(tensor(mirrors), *view.shape[1:4])
        view, ink = distorted_views(view, grid, tensor(colours)), distorted_layers(ink, grid)
        tokens, layer = network.look(view)
        tokens = tokens.reshape(*truth.shape, -1)
        errors, of_games = reading_errors(network, tokens, truth, self._two_games[sheets])

        # Wrong counts no more than unsure, or it would learn that a clear sign is often another.
        missed = (errors["sign"] + errors["hidden"] + errors["additions"] / 2).detach()
        fresh, before = 0.07 + missed.clamp(0, 0.25).sqrt().numpy(), self._difficulty[places]
        self._difficulty[places] = (0.3 * before + 0.7 * fresh) * (before > 0)
        errors["layer"] = 10 * functional.binary_cross_entropy_with_logits(layer.float(), ink / 255)
        return {name: error.mean() for name, error in errors.items()} | {"games": of_games}

    def _stretches(self, name: str, sheets: Array, starts: Array) -> Tensor:
        ribbons = [self._store.records[n][name][0] for n in sheets]
        tile = ribbons[0].shape[1] // MOST_TILES
        stretches = [
            [ribbon[:, start * tile : (start + _TOKENS + 1) * tile] for start in own]
            for ribbon, own in zip(ribbons, starts, strict=True)
        ]
        return tensor(np.array(stretches))


def _first_difficulty(signs: Array) -> Array:
    rare = signs > outputs.SIGNS.index("cross")
    return np.select([signs == UNKNOWN, rare, signs > 0], [0, 0.5, 0.3], 0.15)


def _starts(rng: np.random.Generator, difficulty: Array) -> Array:
    """For each sheet, the first tile of each stretch."""
    wanted, starts = difficulty[:, :-1] ** 1.5, []
    for _ in range(_STRETCHES):
        weights = sliding_window_view(wanted, _TOKENS, 1).sum(2) ** 2 + 1e-9
        starts.append(weighted(rng, weights, 1)[:, 0])
        np.put_along_axis(wanted, starts[-1][:, None] + np.arange(_TOKENS), 0, 1)
    return np.column_stack(starts)


def reading_errors(
    network: nn.Module, tokens: Tensor, truth: Array, two_games: Array
) -> tuple[Losses, Tensor]:
    """For each of (sheets, tokens); and for all sheets together, that of their number of games."""
    boxes = tensor((truth["sign"] != UNKNOWN).astype("f"))
    output, games = network.read(tokens, boxes)
    errors = {name: error * boxes for name, error in _errors(output.float(), truth).items()}
    of_games = functional.binary_cross_entropy_with_logits(games.float(), tensor(two_games))
    return errors, 0.2 * of_games


def _errors(output: Tensor, truth: Array) -> Losses:
    """For each token, whether it is a box or not."""
    additions, pen, share = (tensor(truth[name]) for name in ("additions", "pen", "hidden"))
    sign = truth["sign"].clip(0)
    of_sign = sign_errors(output[..., outputs.INK_SIGN].flatten(0, 1), sign.ravel())
    second_pen, ring, second_cross = functional.binary_cross_entropy_with_logits(
        output[..., outputs.INK_ADDITIONS], additions, reduction="none"
    ).unbind(2)
    one_pen = pen.any(2) & (additions[..., 0] == 0)
    of_visible = {
        "sign": of_sign["sign"].view_as(share) * sign_costs(sign, 2),
        "exact sign": of_sign["exact sign"].view_as(share),
        "additions": second_pen + 0.4 * ring + 0.5 * second_cross,
        "pen": 0.25 * (output[..., outputs.INK_PEN] - pen).abs().sum(2) * one_pen,
    }
    errors = {name: error * (share < 0.3) for name, error in of_visible.items()}
    return errors | {"hidden": hidden_error(output[..., outputs.INK_HIDDEN], share)}
