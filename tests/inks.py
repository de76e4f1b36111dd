"""Ink as a perfect reader would report it, for testing decisions without a photo."""

import numpy as np

from sheetscan import Sheet
from sheetscan.rules.variants import find_variant
from sheetscan.vision.decide.ink import Ink
from sheetscan.vision.decide.marks import decide_marks
from sheetscan.vision.decide.thresholds import SIGN_SHARES
from sheetscan.vision.outputs import ADDITIONS, SIGNS

CLASSIC = find_variant("classic")
BLUE, RED = (0.15, 0.25, 0.65, 0.4), (0.8, 0.2, 0.2, 0.4)


def skipped(marked, rules=CLASSIC):
    """The unmarked numbers left of each row's last mark."""
    return [
        box
        for row in rules.rows
        for n, box in enumerate(row.cells)
        if box not in marked and set(row.cells[n:]) & set(marked)
    ]


def decided(signs, *, pens=(), hidden=(), rules=CLASSIC, **additions):
    """`signs` gives a box its sign, or the shares of several. `pens` are the boxes in red."""
    ids = list(rules.boxes)
    shares = np.full((len(ids), len(SIGNS)), 1e-6)
    for n, box in enumerate(ids):
        sign = signs.get(box, "nothing")
        for name, share in ({sign: 1} if isinstance(sign, str) else sign).items():
            shares[n, SIGNS.index(name)] = share
    shares *= [SIGN_SHARES[sign] for sign in SIGNS]  # so that a refit leaves the tests' ink alone
    shares /= shares.sum(1, keepdims=True)
    added = [[box in additions.get(a.replace(" ", "_"), ()) for a in ADDITIONS] for box in ids]
    colours = np.array([RED if box in pens else BLUE for box in ids])
    covered = dict.fromkeys(hidden, "hidden-boxes/covered")
    ink = Ink(ids, shares, np.array(added, float), colours, covered)
    return decide_marks(ink, Sheet(rules=rules, marked=()))


def each(boxes, sign):
    return dict.fromkeys(boxes, sign)
