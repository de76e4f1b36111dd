"""The printed boxes that the finder sees on a canvas."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.platform import networks

FAINTEST_BOX = -2.0
"""A logit. Low, so that a box under a thick cross is still a candidate."""
FAINTEST_WORD = -3.6
"""Lower, because a word has no clear middle, and the letters tell whether it is one."""
CLEAR_BOX = 0.3
"""The strength from which a box may shape the lattice or a group."""
SURE_BOX = 0.5
"""The strength from which a box needs an explanation."""
MOST_BOX_VOTES = 150
"""Of one kind. It bounds the time; Longo has 60 numbers."""
SAME_BOX = 0.55
"""In box sizes. Nearer votes are for one box."""
_PENALTY = outputs.BOX_KINDS.index("penalty")
_FAINTEST = np.where(np.array(outputs.BOX_KINDS) == "word", FAINTEST_WORD, FAINTEST_BOX).astype("f")
_AROUND = np.mgrid[-1:2, -1:2].reshape(2, -1)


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

    def __add__(self, more: "Peaks") -> "Peaks":
        pairs = zip(vars(self).values(), vars(more).values(), strict=True)
        return _distinct(Peaks(*map(np.concatenate, pairs)))

    def above(self, strength: float) -> "Peaks":
        return self[: np.count_nonzero(self.strength > strength)]

    @property
    def sure(self) -> int:
        """How many of them need an explanation."""
        return int((self.strength > SURE_BOX).sum())


def find_penalties(patch: Array) -> Peaks:
    if patch.shape[0] > patch.shape[1]:  # the finder knows only patches that lie flat
        flat = find_penalties(np.ascontiguousarray(patch.swapaxes(0, 1)))
        return replace(flat, centres=flat.centres[:, ::-1], sizes=flat.sizes[:, ::-1])
    output = networks.run("finder", views=patch[None])[0][0]
    y, x = np.nonzero(output[..., _PENALTY] > FAINTEST_BOX)
    return _distinct(_votes(output, y, x, output[y, x, _PENALTY], (0, 0)))


def find_peaks(canvas: Array, margin: tuple[int, int] = (0, 0)) -> dict[str, Peaks]:
    """`margin` is where the usual canvas begins in this view."""
    output = networks.run("finder", views=canvas[None])[0][0]
    heats = output[..., outputs.FINDER_KIND]
    y, x, kinds = np.unravel_index(np.flatnonzero(heats > _FAINTEST), heats.shape)
    heat, (height, width, _) = heats[y, x, kinds], heats.shape
    ys, xs = (
        (y[:, None] + _AROUND[0]).clip(0, height - 1),
        (x[:, None] + _AROUND[1]).clip(0, width - 1),
    )
    # Penalty boxes can lie two output pixels apart, too close for each to be a local peak.
    highest = (heat >= heats[ys, xs, kinds[:, None]].max(1, initial=-np.inf)) | (kinds == _PENALTY)
    order = np.flatnonzero(highest)[np.argsort(kinds[highest], kind="stable")]
    votes = _votes(output, y[order], x[order], heat[order], margin)
    starts = np.searchsorted(kinds[order], range(len(outputs.BOX_KINDS) + 1)).tolist()
    return {
        kind: _distinct(votes[start:end])
        for kind, (start, end) in zip(outputs.BOX_KINDS, pairwise(starts), strict=True)
    }


def _votes(output: Array, y: Array, x: Array, heat: Array, margin: tuple[int, int]) -> Peaks:
    at = output[y, x]
    exact = np.column_stack([x, y]) + at[:, outputs.FINDER_OFFSET]
    return Peaks(
        strength=sigmoid(heat),
        centres=(exact + 0.5) * outputs.FINDER_STRIDE - 0.5 - margin,
        sizes=np.exp(at[:, outputs.FINDER_LOG_SIZE]) * outputs.FINDER_SIZE_UNIT,
        rows=at[:, outputs.FINDER_ROW].argmax(1),
        fields=softmax(at[:, outputs.FINDER_FIELD]),
    )


def _distinct(peaks: Peaks) -> Peaks:
    """The strongest vote for each box."""
    if len(peaks) < 2:
        return peaks
    peaks = peaks[np.argsort(-peaks.strength, kind="stable")[:MOST_BOX_VOTES]]
    x, y = (
        np.abs(axis[:, None] - axis) < SAME_BOX * size[:, None]
        for axis, size in zip(peaks.centres.T, peaks.sizes.T, strict=True)
    )
    outvotes, kept = np.triu(x & y, 1), np.ones(len(peaks), bool)
    for n in np.nonzero(outvotes.any(1))[0]:
        if kept[n]:
            kept &= ~outvotes[n]
    return peaks[kept]
