"""A second look, by another network, at the boxes that the reader is unsure of."""

from dataclasses import replace

import numpy as np

from sheetscan.vision import networks, thresholds
from sheetscan.vision.arrays import softmax
from sheetscan.vision.measure import Measurements
from sheetscan.vision.twins import find_twins, paired_view
from sheetscan.vision.views import Pyramid

_EXAMINERS_SAY = 0.7
"""Its share of the result. The two networks err on different boxes, so both count."""


def examine(pyramid: Pyramid, seen: Measurements) -> Measurements:
    """`seen` must hold all boxes of one sheet. Only their `state` changes."""
    (unsure,) = np.nonzero((seen.state.max(1) < thresholds.SECOND_LOOK) & seen.visible)
    if not len(unsure):
        return seen
    twins = find_twins(seen)
    pairs = np.array([paired_view(pyramid, seen.poses[n], twins[n]) for n in unsure])
    # Few misreadings survive being turned upside down.
    both_ways = [
        networks.examine_boxes(way, seen.context[0]) for way in (pairs, pairs[:, ::-1, ::-1])
    ]
    first, state = np.log(seen.state[unsure] + 1e-9), seen.state.copy()
    state[unsure] = softmax(first + _EXAMINERS_SAY * (np.mean(both_ways, 0) - first))
    return replace(seen, state=state)
