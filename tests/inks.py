"""Ink as a perfect reader would report it, for testing decisions without a photo."""

import numpy as np

from sheetscan import Sheet
from sheetscan.rules.variants import find_variant
from sheetscan.vision.decide.marks import decide_marks
from sheetscan.vision.fitted import fitted
from sheetscan.vision.outputs import ADDITIONS, LAYERS, SIGNS
from sheetscan.vision.read.ink import PATCH, Ink

CLASSIC = find_variant("classic")
BLUE, RED = (0.15, 0.25, 0.65), (0.8, 0.2, 0.2)


def skipped(marked, rules=CLASSIC):
    """The unmarked numbers left of each row's last mark."""
    return [
        box
        for row in rules.rows
        for n, box in enumerate(row.cells)
        if box not in marked and set(row.cells[n:]) & set(marked)
    ]


def decided(signs, *, pens=(), hidden=(), games=1, layer=(), tinted=(), rules=CLASSIC, **additions):
    """`signs` gives a box its sign, or the shares of several. `pens` are the boxes in red.

    `layer` gives a box the kind of ink that covers a third of it.
    """
    ids = list(rules.boxes)
    shares = np.full((len(ids), len(SIGNS)), 1e-6)
    for n, box in enumerate(ids):
        sign = signs.get(box, "nothing")
        for name, share in ({sign: 1} if isinstance(sign, str) else sign).items():
            shares[n, SIGNS.index(name)] = share
    shares *= [fitted().sign_shares[sign] for sign in SIGNS]  # so a refit leaves this ink alone
    shares /= shares.sum(1, keepdims=True)
    added = [[box in additions.get(a.replace(" ", "_"), ()) for a in ADDITIONS] for box in ids]
    colours = np.array([RED if box in pens else BLUE for box in ids])
    covered = dict.fromkeys(hidden, "hidden-boxes/covered")
    patches = np.zeros((len(ids), PATCH, PATCH, len(LAYERS)))
    for box, kind in dict(layer).items():
        patches[ids.index(box), ::3, :, LAYERS.index(kind)] = 1
    tint, odds = 0.5 * np.isin(ids, tinted), 1 if games > 1 else fitted().two_games - 1
    ink = Ink(ids, shares, np.array(added, float), colours, patches, lambda: tint, odds, covered)
    return decide_marks(ink, Sheet(rules=rules, marked=()))


def each(boxes, sign):
    return dict.fromkeys(boxes, sign)
