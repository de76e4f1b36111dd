"""The printed boxes that the finder sees on a canvas."""

from dataclasses import dataclass

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.platform import networks

_FAINTEST_LOGIT = -2.0
_SAME_BOX = 0.55
_MOST_VOTES = 150


@dataclass(frozen=True)
class Peaks:
    """Boxes of one kind, strongest first, in canvas pixels."""

    strength: Array
    centres: Array
    sizes: Array
    rows: Array
    fields: Array
    """(n, 7): how likely a total's box is each of TOTAL_FIELDS."""

    def __len__(self) -> int:
        return len(self.strength)

    def __getitem__(self, which: Array | slice | list[int]) -> "Peaks":
        return Peaks(*(values[which] for values in vars(self).values()))

    def above(self, strength: float) -> "Peaks":
        return self[self.strength > strength]


def find_penalties(patch: Array) -> Peaks:
    output = networks.run("penalties", views=patch[None])[0][0]
    heat = output[..., outputs.BOX_KINDS.index("penalty")]
    return _distinct(_votes(output, heat, heat > _FAINTEST_LOGIT))


def find_peaks(canvas: Array) -> dict[str, Peaks]:
    output = networks.run("finder", views=canvas[None])[0][0]
    heats = np.ascontiguousarray(output[..., outputs.FINDER_KIND].transpose(2, 0, 1))
    found = {}
    for kind, heat in zip(outputs.BOX_KINDS, heats, strict=True):
        votes = heat > _FAINTEST_LOGIT
        # Penalty boxes can lie two output pixels apart, too close for each to be a local peak.
        if kind != "penalty":
            votes &= heat >= _highest_around(heat)
        found[kind] = _distinct(_votes(output, heat, votes))
    return found


def _highest_around(heat: Array) -> Array:
    padded = np.pad(heat, 1, "edge")
    rows = np.maximum(np.maximum(padded[:-2], padded[1:-1]), padded[2:])
    return np.asarray(np.maximum(np.maximum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:]))


def _votes(output: Array, heat: Array, votes: Array) -> Peaks:
    y, x = np.nonzero(votes)
    order = np.argsort(-heat[y, x])[:_MOST_VOTES]
    y, x = y[order], x[order]
    at = output[y, x]
    exact = np.column_stack([x, y]) + at[:, outputs.FINDER_OFFSET]
    return Peaks(
        strength=sigmoid(heat[y, x]),
        centres=(exact + 0.5) * outputs.FINDER_STRIDE - 0.5,
        sizes=np.exp(at[:, outputs.FINDER_LOG_SIZE]) * outputs.FINDER_SIZE_UNIT,
        rows=at[:, outputs.FINDER_ROW].argmax(1),
        fields=softmax(at[:, outputs.FINDER_FIELD]),
    )


def _distinct(peaks: Peaks) -> Peaks:
    """The strongest vote for each box."""
    x, y = (
        np.abs(axis[:, None] - axis) < _SAME_BOX * size[:, None]
        for axis, size in zip(peaks.centres.T, peaks.sizes.T, strict=True)
    )
    outvotes, kept = np.triu(x & y, 1), np.ones(len(peaks), bool)
    for n in np.nonzero(outvotes.any(1))[0]:
        if kept[n]:
            kept &= ~outvotes[n]
    return peaks[kept]
