"""A second look, by another network, at the boxes that the reader is unsure of."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import softmax
from sheetscan.vision.decide import thresholds
from sheetscan.vision.platform import networks
from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.read.boxes import Measurements
from sheetscan.vision.views import Pyramid

_EXAMINERS_SAY = 0.7
"""Its share of the result. The two networks err on different boxes, so both count."""
_CONFIRMED = 0.99


def examine(pyramid: Pyramid, seen: Measurements) -> Measurements:
    """`seen` must hold all boxes of one sheet. Only their `state` changes."""
    sureness = np.where(seen.visible, seen.state.max(1), 1)
    if sureness.min() >= thresholds.HARD_SHEET:
        return seen
    (unsure,) = np.nonzero(sureness < thresholds.SECOND_LOOK)
    twins = find_references(seen)
    pairs = np.array([paired_view(pyramid, seen.poses[n], twins[n]) for n in unsure])
    first = np.log(seen.state[unsure] + 1e-9)
    second = networks.run("examiner", views=pairs, context=seen.context[:1].copy())[0]
    confirmed = (softmax(first) * softmax(second)).sum(1) > _CONFIRMED
    if not confirmed.all():  # few misreadings survive being turned upside down
        turned = networks.run(
            "examiner", views=pairs[~confirmed, ::-1, ::-1].copy(), context=seen.context[:1].copy()
        )[0]
        second[~confirmed] = (second[~confirmed] + turned) / 2
    state = seen.state.copy()
    state[unsure] = softmax(first + _EXAMINERS_SAY * (second - first))
    return replace(seen, state=state)
