"""The printed boxes that the finder sees on a canvas."""

from dataclasses import dataclass

import cv2
import numpy as np

from sheetscan.vision import labels, networks
from sheetscan.vision.arrays import Array, sigmoid, softmax

_FAINTEST_LOGIT = -2.0
_SAME_BOX = 0.45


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


def find_peaks(canvas: Array) -> dict[str, Peaks]:
    output = networks.run("finder", [canvas])[0]
    return {kind: _peaks(output, n) for n, kind in enumerate(labels.BOX_KINDS)}


def _peaks(output: Array, kind: int) -> Peaks:
    heat = np.ascontiguousarray(output[..., kind])
    # Only four neighbours: penalty boxes can lie less than three output pixels apart.
    highest = cv2.dilate(heat, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    y, x = np.nonzero((heat >= highest) & (heat > _FAINTEST_LOGIT))
    order = np.argsort(-heat[y, x])[:150]
    y, x = y[order], x[order]
    at = output[y, x]
    exact = np.column_stack([x, y]) + at[:, labels.FINDER_OFFSET]
    peaks = Peaks(
        strength=sigmoid(at[:, kind]),
        centres=(exact + 0.5) * labels.FINDER_STRIDE - 0.5,
        sizes=np.exp(at[:, labels.FINDER_LOG_SIZE]) * labels.FINDER_SIZE_UNIT,
        rows=at[:, labels.FINDER_ROW].argmax(1),
        fields=softmax(at[:, labels.FINDER_FIELD]),
    )
    apart = np.abs(peaks.centres[:, None] - peaks.centres) / peaks.sizes[:, None]
    return peaks[~np.triu(apart.max(-1, initial=0) < _SAME_BOX, 1).any(0)]
