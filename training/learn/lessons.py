"""For each network: how a batch is drawn, and how its answer is marked."""

from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetscan.vision import labels, views
from sheetscan.vision.arrays import Array
from training.generator.chance import Chance
from training.learn.inking import decorate_some, ink_some
from training.learn.records import BOXES_PER_SHEET, UNKNOWN
from training.learn.shards import Store

Losses = dict[str, Tensor]


class Lesson(Protocol):
    stores: list[Store]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses: ...


def _recoloured(rng: np.random.Generator, picture: Array, strength: float = 1) -> Array:
    gains = np.diag(np.exp(rng.normal(0, 0.05 * strength, 3)) * rng.uniform(0.8, 1.05))
    matrix = np.column_stack(
        [gains + rng.normal(0, 0.025 * strength, (3, 3)), np.full(3, rng.uniform(-8, 14))]
    )
    flat = np.ascontiguousarray(picture).reshape(-1, picture.shape[-2], 3)
    return cv2.transform(flat, matrix).reshape(picture.shape)


def _tensor(array: Array | list[Array]) -> Tensor:
    return torch.from_numpy(np.array(array))


class Locating:
    def __init__(self, folder: Path) -> None:
        self.stores = [Store(folder, "scenes")]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        batch = self.stores[0].sample(rng, 16)
        turn = [cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE]
        quarters = int(rng.integers(4))
        pictures = [_recoloured(rng, view, 1.5) for view in batch["view"]]
        if quarters:
            pictures = [cv2.rotate(picture, turn[quarters - 1]) for picture in pictures]
        centred = _tensor(np.rot90(batch["uv"], -quarters, (1, 2)).astype(np.float32)) - 0.5
        on_rows = (centred.abs() < torch.tensor([0.53, 0.62])).all(-1)
        output = network(_tensor(pictures))
        # Each sheet weighs about the same, however small it is in the picture.
        weight = on_rows / (on_rows.sum((1, 2), keepdim=True) + 20).sqrt()
        error = (output[..., 1:] - centred.clamp(-1, 1) * torch.tensor([4, 2])).abs().sum(-1)
        mask = functional.binary_cross_entropy_with_logits(output[..., 0], on_rows.float())
        return {"mask": 5 * mask, "place": (error * weight).sum() / (weight.sum() + 1e-6)}


class Finding:
    def __init__(self, folder: Path) -> None:
        self.stores = [Store(folder, "canvases")]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        batch = self.stores[0].sample(rng, 10)
        if rng.random() < 0.3:  # an upside-down sheet must show no boxes
            batch["view"][0] = cv2.rotate(batch["view"][0], cv2.ROTATE_180)
            batch["points"][0, :, 0] = UNKNOWN
        return self._errors(network, rng, batch)

    def _errors(self, network: nn.Module, rng: np.random.Generator, batch: Array) -> Losses:
        pictures, points = [_recoloured(rng, view, 1.5) for view in batch["view"]], batch["points"]
        output = network(_tensor(pictures))
        _, height, width, _ = output.shape
        sheet, slot = np.nonzero(points[..., 0] != UNKNOWN)
        seen = points[sheet, slot]
        exact = (seen[:, 1:3] + 0.5) / labels.FINDER_STRIDE - 0.5
        # Each centre teaches the four output pixels around it, the nearest most.
        around = np.floor(exact)[:, None] + np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
        inside = ((around >= 0) & (around < (width, height))).all(-1)
        which = np.nonzero(inside)[0]
        x, y = around[inside].astype(int).T
        offset = (exact[:, None] - around)[inside].astype(np.float32)
        nearness = np.exp(-((offset**2).sum(1) ** 2) / 0.5)
        sheet, seen = sheet[which], seen[which]
        kind, index = seen[:, 0].astype(int), _tensor(seen[:, 5].astype(int))
        heat = np.zeros((len(pictures), height, width, len(labels.BOX_KINDS)), np.float32)
        np.maximum.at(heat, (sheet, y, x, kind), nearness)
        importance = np.array([1, 2, 1, 4, 2, 1.5], np.float32)
        logits, target = output[..., labels.FINDER_KIND], _tensor(heat)
        focal = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
        focal = focal * (logits.sigmoid() - target).abs() * _tensor(importance)
        at, weight = output[sheet, y, x], _tensor(nearness * importance[kind])
        size = _tensor(np.log(seen[:, 3:5] / labels.FINDER_SIZE_UNIT))
        in_row, is_total = _tensor(kind < 2), _tensor(kind == labels.BOX_KINDS.index("total"))
        row = functional.cross_entropy(at[:, labels.FINDER_ROW], index * in_row, reduction="none")
        field = functional.cross_entropy(at[:, labels.FINDER_FIELD], index, reduction="none")
        errors = {
            "offset": 0.7 * (at[:, labels.FINDER_OFFSET] - _tensor(offset)).abs().sum(1),
            "size": (at[:, labels.FINDER_LOG_SIZE] - size).abs().sum(1),
            "name": row * in_row + field * is_total,
        }
        mass = weight.sum() + 1
        return {"heat": 2 * focal.sum() / mass} | {
            name: (error * weight).sum() / mass for name, error in errors.items()
        }


class FindingPenalties(Finding):
    def __init__(self, folder: Path) -> None:
        self.stores = [Store(folder, "patches")]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        batch = self.stores[0].sample(rng, 24)
        kinds = batch["points"][..., 0]
        kinds[kinds != labels.BOX_KINDS.index("penalty")] = UNKNOWN
        for record in batch:  # flips and shifts, because there are few of these
            view, points = record["view"], record["points"]
            for axis, side in enumerate(views.PATCH_SIZE):
                if rng.random() < 0.25:
                    view[:], points[:, 1 + axis] = (
                        np.flip(view, 1 - axis),
                        side - 1 - points[:, 1 + axis],
                    )
                shift = int(rng.integers(-3, 4))
                view[:] = np.roll(view, shift, 1 - axis)
                points[:, 1 + axis] += shift
        return self._errors(network, rng, batch)


class ReadingBoxes:
    """Most boxes are easy, so those that went wrong before are drawn more often."""

    _SHEETS, _BOXES = 16, 12

    def __init__(self, folder: Path) -> None:
        self.stores = [Store(folder, "boxes")]
        self._difficulty = np.empty((0, BOXES_PER_SHEET))

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        records = self.stores[0].records
        if new := len(records) - len(self._difficulty):
            self._difficulty = np.vstack([self._difficulty, np.full((new, BOXES_PER_SHEET), 0.5)])
        pictures, truths, drawn = [], [], []
        candidates = rng.integers(len(records), size=4 * self._SHEETS)
        for sheet in _weighted(rng, candidates, self._difficulty[candidates].mean(1), self._SHEETS):
            boxes = _weighted(rng, np.arange(BOXES_PER_SHEET), self._difficulty[sheet], self._BOXES)
            crops, truth = records[sheet]["view"][0, boxes], records[sheet]["labels"][0, boxes]
            stored = np.ones(len(boxes), bool)
            if rng.random() < 0.3:
                stored = ~ink_some(Chance(rng.random()), crops, truth)
            if rng.random() < 0.1:
                stored &= ~decorate_some(Chance(rng.random()), crops, truth)
            if rng.random() < 0.3:  # flipped numbers are print of a kind never seen before
                crops, truth[:, 3] = np.flip(crops, [(1,), (2,), (1, 2)][rng.integers(3)]), UNKNOWN
            pictures.append(_recoloured(rng, _shifted(rng, crops)))
            truths.append(truth)
            drawn.append((sheet, boxes[stored], stored))
        truth = _tensor(np.concatenate(truths))
        alone, together = network.both(_tensor(np.concatenate(pictures)), self._SHEETS)
        errors = _box_errors(together.float(), truth)
        missed = (errors["state"] + errors["hidden"] + errors["decoration"]).detach().numpy()
        for (sheet, boxes, stored), error in zip(
            drawn, missed.reshape(self._SHEETS, -1), strict=True
        ):
            fresh = 0.08 + np.sqrt(error[stored].clip(0, 1))
            self._difficulty[sheet, boxes] = 0.25 * self._difficulty[sheet, boxes] + 0.75 * fresh
        losses = {name: error.mean() for name, error in errors.items()}
        unaided = torch.stack(list(_box_errors(alone.float(), truth).values()))
        return losses | {"alone": 0.5 * unaided.sum(0).mean()}


def _shifted(rng: np.random.Generator, crops: Array) -> Array:
    top, left = rng.integers(3, size=2)
    padded = np.pad(crops, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge")
    return padded[:, top : top + views.BOX_SIDE, left : left + views.BOX_SIDE]


def _weighted(rng: np.random.Generator, items: Array, weights: Array, count: int) -> Array:
    return items[np.argsort(rng.exponential(size=len(items)) / weights)[:count]]


def _box_errors(output: Tensor, truth: Tensor) -> Losses:
    state, share, blur, printed, colour, decoration = truth.T
    visible = share < 0.3

    def wrong(part: slice, target: Tensor) -> Tensor:
        return visible * functional.cross_entropy(
            output[:, part], target.long(), ignore_index=UNKNOWN, reduction="none"
        )

    hidden = ((share - 0.1) / 0.3).clamp(0, 1)
    hidden_logit = output[:, labels.READER_HIDDEN]
    missed = functional.binary_cross_entropy_with_logits(hidden_logit, hidden, reduction="none")
    unavoidable = functional.binary_cross_entropy_with_logits(
        torch.logit(hidden, 1e-6), hidden, reduction="none"
    )
    return {
        "state": 2 * wrong(labels.READER_STATE, state),
        "hidden": (missed - unavoidable).clamp(min=0),
        "blur": 0.15 * (output[:, labels.READER_LOG_BLUR] - blur).abs() * visible,
        "printed": 0.2 * wrong(labels.READER_PRINTED, printed),
        "colour": 0.15 * wrong(labels.READER_COLOUR, colour),
        "decoration": 0.6 * wrong(labels.READER_DECORATION, decoration),
    }


class Examining:
    """Puzzles are drawn by how much the first reader doubted their true state."""

    _BATCH = 128

    def __init__(self, folder: Path) -> None:
        self.stores = [Store(folder, "puzzles")]
        self._odds = np.empty(0)

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        records = self.stores[0].records
        if len(self._odds) < len(records):
            doubts = np.concatenate([record["doubt"] for record in records])
            self._odds = np.cumsum(np.sqrt(doubts.clip(0.004, 0.06), dtype=float))
        drawn = np.searchsorted(self._odds, rng.random(self._BATCH) * self._odds[-1])
        batch = np.concatenate([records[n] for n in drawn])
        pairs, inks = batch["view"], batch["ink"]
        for pair, ink in zip(pairs, inks, strict=True):
            _vary(rng, pair, ink)
        context = _tensor(batch["context"]).float()
        context *= _tensor(rng.random((self._BATCH, 1)) > 0.1)  # a sheet may show no habits
        state, ink = network.both(_tensor(pairs), context)
        missed = functional.binary_cross_entropy_with_logits(
            ink.float(), _tensor(inks) / 255, reduction="none"
        ).mean((0, 1, 2))
        return {
            "state": functional.cross_entropy(state.float(), _tensor(batch["state"]).long()),
            "own": 8 * missed[0],
            "ink": 3 * missed[1],
        }


def _vary(rng: np.random.Generator, pair: Array, ink: Array) -> None:
    """Mirrors, nudges and tints a paired view in place. The coarse ink maps are only mirrored."""
    flips = rng.choice([1, -1], 2)
    linear = np.diag(flips) + rng.normal(0, 0.02, (2, 2))
    middle = np.full(2, (views.CLOSE_SIDE - 1) / 2)
    moved = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.7, 2)])
    ink[:] = ink[:: flips[1], :: flips[0]]
    halves = np.vstack(
        [
            cv2.warpAffine(
                half, moved, half.shape[:2], None, cv2.INTER_LINEAR, cv2.BORDER_REPLICATE
            )
            for half in np.dsplit(pair, 2)
        ]
    )
    pair[:] = np.dstack(np.vsplit(_recoloured(rng, halves, 1.5), 2))


class ReadingDigits:
    def __init__(self, folder: Path) -> None:
        self.stores = [Store(folder, f"totals{width}") for width in views.TOTAL_WIDTHS]

    def losses(self, network: nn.Module, rng: np.random.Generator) -> Losses:
        losses = {}
        for store, count, width in zip(self.stores, (72, 14), views.TOTAL_WIDTHS, strict=True):
            batch = store.sample(rng, count)
            pictures = [self._distorted(rng, view) for view in batch["view"]]
            steps = network(_tensor(pictures)).float().log_softmax(-1).transpose(0, 1)
            text, lengths = _tensor(batch["text"]).long(), _tensor(batch["length"]).long()
            spans = torch.full((count,), len(steps))
            loss = functional.ctc_loss(steps, text, spans, lengths, reduction="sum")
            losses[f"width{width}"] = loss / 86
        return losses

    @staticmethod
    def _distorted(rng: np.random.Generator, view: Array) -> Array:
        height, width = view.shape[:2]
        linear = np.eye(2) + rng.normal(0, 1, (2, 2)) * [[0.025, 0.06], [0.015, 0.05]]
        middle = np.array([width, height]) / 2
        matrix = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.8, 2)])
        if rng.random() < 0.6:
            view = cv2.warpAffine(view, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return _recoloured(rng, view[..., rng.permutation(3)] if rng.random() < 0.3 else view)
