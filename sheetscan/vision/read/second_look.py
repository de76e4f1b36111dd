"""A second look, by another network, at the boxes that the reader is unsure of."""

from dataclasses import replace

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.decide import thresholds
from sheetscan.vision.platform import networks
from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.read.boxes import Measurements
from sheetscan.vision.views import Pyramid

_FLIPS = ((1, -1), (-1, 1), (-1, -1))


def look_again(pyramid: Pyramid, seen: Measurements, unsure: Array) -> Measurements:
    """`seen` must hold all boxes of one sheet. Only the signs of the unsure ones change."""
    references, context = find_references(seen), seen.context[:1].copy()
    pairs = np.array(
        [paired_view(pyramid, seen.poses[n], references[n]) for n in unsure.nonzero()[0]]
    )
    first = np.log(seen.sign[unsure] + 1e-12)
    (second,) = networks.run("examiner", views=pairs, context=context)
    agreement = (seen.sign[unsure] * softmax(second[:, outputs.READER_SIGN])).sum(1)
    if (open_ := agreement < thresholds.CONFIRMED).any():
        # Few misreadings survive being mirrored, or turned upside down.
        for down, across in _FLIPS:
            flipped = pairs[open_, ::down, ::across].copy()
            second[open_] += networks.run("examiner", views=flipped, context=context)[0]
        second[open_] /= 1 + len(_FLIPS)
    sign = seen.sign.copy()
    both = first + thresholds.EXAMINERS_SAY * (second[:, outputs.READER_SIGN] - first)
    sign[unsure] = softmax(both)
    return replace(seen, sign=sign)
