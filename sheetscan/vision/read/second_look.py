"""A closer look, by another network, at the boxes that the ink reader is unsure of."""

import numpy as np

from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.detect.prints import Prints
from sheetscan.vision.outputs import NO_MARKS, SIGNS
from sheetscan.vision.platform import networks
from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.views import Pyramid

UNSURE = 0.004
MOST_EXAMINED = 14
_NO_MARK = np.array([sign in NO_MARKS for sign in SIGNS], float)


def unsureness(sign: Array) -> Array:
    """Doubt between two kinds of no mark does not matter."""
    return np.asarray(1 - np.maximum(sign @ _NO_MARK, sign.max(1)))


def look_again(pyramid: Pyramid, seen: Prints, sign: Array) -> Array:
    """The signs of all boxes of one sheet. Only those of the unsure ones change."""
    doubt = unsureness(sign) * seen.visible
    unsure = [n for n in np.argsort(-doubt, kind="stable")[:MOST_EXAMINED] if doubt[n] > UNSURE]
    if not unsure:
        return sign
    references = find_references(seen, sign[:, 0])
    pairs = np.array([paired_view(pyramid, seen.poses[n], references[n]) for n in unsure])
    # Few misreadings survive being turned upside down.
    views, first_look = np.concatenate([pairs, pairs[:, ::-1, ::-1]]), sign[unsure * 2].astype("f")
    (output,) = networks.run("examiner", views=views, first_look=first_look)
    both = sign.copy()
    both[unsure] = softmax(output.reshape(2, len(unsure), -1).mean(0).astype(float))
    return both
