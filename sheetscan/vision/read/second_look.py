"""A closer look, by another network, at the boxes that the ink reader is unsure of."""

import numpy as np

from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.detect.prints import Prints
from sheetscan.vision.outputs import NO_MARKS, SIGNS
from sheetscan.vision.platform import networks
from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.views import Pyramid

UNSURE = 0.004
MOST_EXAMINED, MOST_COMPARED = 14, 6
FIRST_LOOK = 0.05
"""Its share in the result: where the looks disagree, a sure examiner can still be wrong."""
MIRRORS = ((), (1, 2), (2,), (1,))
"""The axes of the views that are flipped."""
_NO_MARK = np.array([sign in NO_MARKS for sign in SIGNS], float)


def unsureness(sign: Array) -> Array:
    """Doubt between two kinds of no mark does not matter."""
    return np.asarray(1 - np.maximum(sign @ _NO_MARK, sign.max(1)))


def boxes_to_examine(sign: Array, visible: Array) -> tuple[list[int], list[int]]:
    """The unsure boxes, and some sure marks from all over the sheet to compare them with."""
    doubt = unsureness(sign) * visible
    unsure = [n for n in np.argsort(-doubt, kind="stable")[:MOST_EXAMINED] if doubt[n] > UNSURE]
    sure = np.flatnonzero(visible & (doubt <= UNSURE) & (sign @ _NO_MARK < 0.5))
    spread = np.linspace(0, len(sure), min(len(sure), MOST_COMPARED), endpoint=False, dtype=int)
    return unsure, sure[spread].tolist()


def look_again(pyramid: Pyramid, seen: Prints, sign: Array) -> Array:
    """The signs of all boxes of one sheet. Only those of the unsure ones change."""
    unsure, sure = boxes_to_examine(sign, seen.visible)
    if not unsure:
        return sign
    references, boxes = find_references(seen, sign[:, 0]), unsure + sure
    pairs = np.array([paired_view(pyramid, seen.poses[n], references[n]) for n in boxes])
    first_look, logits, both = sign[boxes].astype("f"), list[Array](), sign.copy()
    for mirrors in (MIRRORS[:2], MIRRORS[2:]):  # few misreadings survive every mirror
        for views in (np.flip(pairs, axes).copy() for axes in mirrors):
            logits += networks.run("examiner", views=views, first_look=first_look)
        both[unsure] = softmax(np.mean(logits, 0, float)[: len(unsure)])
        if unsureness(both[unsure]).max() <= UNSURE:
            break
    return np.asarray(both + FIRST_LOOK * (sign - both))
