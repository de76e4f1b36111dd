"""A closer look, by another network, at the boxes that the ink reader is unsure of."""

import numpy as np

from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.detect.prints import Prints
from sheetscan.vision.outputs import EXAMINED_SIGNS, NO_MARKS, SIGNS
from sheetscan.vision.platform import networks
from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.views import Pyramid

UNSURE = 0.004
MOST_EXAMINED = 14
SAY, FLOOR = 0.8, 0.003
"""The weight of the examiner's opinion, and how far it can rule a sign out."""
_LOOKS_LIKE: dict[str, dict[str, float]] = {
    "struck": {"cross": 1, "filled": 1, "other": 1},
    "writing": {"line": 1, "other": 1, **dict.fromkeys(SIGNS[:5], 0.3)},
    **dict.fromkeys(["shaded", "five"], dict.fromkeys(SIGNS, 1.0)),
}
SEEN_AS = np.array(
    [[_LOOKS_LIKE.get(s, {s: 1}).get(seen, 0) for s in SIGNS] for seen in SIGNS[:EXAMINED_SIGNS]]
)
"""How well each sign that the examiner names fits each of SIGNS."""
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
    (output,) = networks.run("examiner", views=np.concatenate([pairs, pairs[:, ::-1, ::-1]]))
    second = softmax(output.reshape(2, len(unsure), -1).mean(0)[:, :EXAMINED_SIGNS].astype(float))
    both = sign.copy()
    both[unsure] = softmax(np.log(sign[unsure] + 1e-9) + SAY * np.log(second @ SEEN_AS + FLOOR))
    return both
