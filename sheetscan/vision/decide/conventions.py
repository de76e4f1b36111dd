"""Works out how this player marks: which sign counts, and which one is for skipped numbers.

Each convention says what ink to expect in a marked box, in a skipped one (left of a mark) and
in the rest of a row. Bayes' rule weighs them by how well they explain the whole sheet. Whether
a reading is legal plays no part.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.fitted import fitted
from sheetscan.vision.outputs import NO_MARKS, SIGNS
from sheetscan.vision.read.ink import Ink

MARKED_SHARE = 0.45
"""Of all boxes, wherever they lie: a reading must not gain by being legal."""
BLANK = 0.03
"""That a sheet is all but empty, and then the share of its boxes that are marked. Else faint
doubts in 52 empty boxes would add up to a game."""
USUAL_MARKS = ("cross", "slash", "tick", "circle", "filled")
USUAL_SKIPS = ("line", "slash", "filled")
OFTEN, SOMETIMES, SELDOM, HARDLY = 0.08, 0.02, 0.003, 0.0004
"""The only steps in which it is judged how often players do a thing."""
SECOND_SIGN = 0.3
"""Where a second sign is used with no system: the share of the played boxes that have it."""
UNUSUAL_MARK = 0.6
"""A sign that is none of the usual marks is believed this far, and so asked about."""
_LAST_AND_LOCK = np.array([[1, OFTEN], [OFTEN, 1]])
"""Neither is crossed, only the lock, only the last number, or both."""
_CROSS, _FIVE = map(SIGNS.index, ("cross", "five"))
_STRAY = {"dot": SOMETIMES, "line": SOMETIMES, "writing": SOMETIMES, "five": SELDOM}
_STRAY |= {"struck": SOMETIMES, "filled": SELDOM, "other": SELDOM / 2}
_STRAY |= dict.fromkeys(["cross", "slash", "tick", "circle", "shaded"], HARDLY)
"""Ink in a box that is not marked: a resting pen, a name, a correction, a doodle."""
_SLIPS = dict.fromkeys(["cross", "slash", "tick"], SELDOM) | {
    "circle": SELDOM / 3,
    "other": SELDOM / 3,
}
_SLIPS |= {"filled": HARDLY, "shaded": HARDLY}
"""Other ink in a marked box: a cross may lose a stroke."""
_LIBERTIES = dict.fromkeys(USUAL_MARKS, SOMETIMES) | {"other": SELDOM}
"""The same in a lock, a penalty box or a variant's box, which are small or special."""
_LAPSES = _STRAY | {"nothing": OFTEN, "other": SOMETIMES}
"""On a number that should have a sign or a line: a player forgets one, or joins two."""


@dataclass(frozen=True)
class _Convention:
    """Each array is a distribution over SIGNS."""

    mark: str
    prior: float
    marked: Array
    skipped: Array
    untouched: Array
    rest: Array
    """What is put on the rest of a closed row, besides nothing or a line."""
    rest_share: float
    marked_share: float = MARKED_SHARE


@dataclass(frozen=True)
class Meaning:
    sign: str
    """The one that this player most likely marks with."""
    marked: Array
    """How likely each box is marked, over all conventions."""


def _mostly(sign: Mapping[str, float], besides: Mapping[str, float], never: str = "") -> Array:
    """`besides` have their shares, and the signs of `sign` divide the rest."""
    shares = np.array([besides.get(each, 0) * (each != never) for each in SIGNS])
    return np.asarray(shares + (1 - shares.sum()) * np.array([sign.get(s, 0) for s in SIGNS]))


_STRUCK_REST = _mostly({"line": 1}, _LAPSES | {"slash": SELDOM, "tick": SELDOM}, "cross")[None]


def _conventions() -> Iterator[_Convention]:
    drawn = [sign for sign in SIGNS[1:] if sign not in ("struck", "writing", "five")]
    for mark in drawn:
        prior = 1 if mark == "cross" else SOMETIMES if mark in USUAL_MARKS else SELDOM
        marked, plain = _mostly({mark: 1}, _SLIPS, mark), _mostly({"nothing": 1}, _STRAY, mark)
        yield _Convention(mark, prior, marked, plain, plain, plain, 0)
        if mark == "cross":  # where few crosses are made, few are struck out
            struck = {"struck": _STRAY["struck"] * BLANK / MARKED_SHARE}
            bare = _mostly({"nothing": 1}, _STRAY | struck, mark)
            yield _Convention(mark, BLANK, marked, bare, bare, bare, 0, BLANK)
        others = [sign for sign in drawn if sign != mark]
        signs = [
            (
                OFTEN if s in USUAL_SKIPS else SELDOM if s in ("cross", "tick") else SOMETIMES,
                {s: 1.0},
            )
            for s in others
        ]
        unknown = [sign for sign in SIGNS[1:] if sign not in (mark, "cross")]
        signs.append((SELDOM, dict.fromkeys(unknown, 1 / len(unknown))))
        for often, sign in signs:
            skip = _mostly(sign, _LAPSES, mark)
            yield _Convention(mark, prior * often, marked, skip, plain, skip, OFTEN)
            yield _Convention(mark, prior * often * OFTEN, marked, plain, plain, skip, MARKED_SHARE)
        for second in (sign for sign in others if sign not in NO_MARKS):
            shares = zip((marked, plain, plain), (SECOND_SIGN, SECOND_SIGN, OFTEN), strict=True)
            odd = [(1 - share) * ink + share * _mostly({second: 1}, {}) for ink, share in shares]
            yield _Convention(mark, prior * SELDOM, odd[0], odd[1], odd[2], plain, 0)


@cache
def _tables() -> dict[str, Array]:
    """Each field of all conventions, stacked."""
    conventions = list(_conventions())
    return {name: np.array([vars(c)[name] for c in conventions]) for name in vars(conventions[0])}


def meaning_of(ink: Ink, rules: Variant) -> Meaning:
    table, place = _tables(), {box: n for n, box in enumerate(ink.ids)}
    usual = np.array([fitted().sign_shares[sign] for sign in SIGNS])
    seen = np.where(ink.hidden[:, None], 1, (ink.sign + 1e-7) / usual).T
    if doubles := rules.mechanic(DoubleCells):  # two crosses in a box look like one struck out
        seen[SIGNS.index("struck"), [place[box] for box in doubles.cells]] /= 2
    rows = np.array([[place[box] for box in row.cells] for row in rules.rows])
    others = np.array(sorted(set(place.values()) - set(rows.ravel().tolist())), int)
    marked = np.empty((len(table["prior"]), len(ink.ids)))
    in_rows, marked[:, rows], rest_signed = _rows(table, seen[:, rows])
    struck = np.full(marked.shape, SOMETIMES)
    penalties = [place[box] for box in PENALTIES if box in place]
    struck[:, penalties] = 0
    seen[_CROSS, penalties] += seen[_FIVE, penalties] * ~ink.hidden[penalties]
    seen[_FIVE, penalties] *= ink.hidden[penalties]
    if rules.has_locks:  # the sign on the rest of a row may run on into its lock
        struck[:, [place[row.lock] for row in rules.rows]] += rest_signed
    apart, marked[:, others] = _single_boxes(table, seen[:, others], struck[:, others])
    belief = np.log(table["prior"]) + np.log(in_rows).sum(1) + np.log(apart).sum(1)
    weights = np.exp(belief - belief.max())
    weights /= weights.sum()
    # Few marks speak for crosses as the sign, but never against a faint cross.
    plain = penalties + [place[box] for row in rules.rows for box in rules.line(row)]
    blank = np.flatnonzero(table["marked_share"] < MARKED_SHARE)
    marked[blank[:, None], plain] = marked[0, plain]
    # Nobody can be sure what a player means by signs that are no usual marks.
    trust = np.where(np.isin(table["mark"], USUAL_MARKS), 1, UNUSUAL_MARK)
    likely = _with_locks((weights * trust) @ marked, place, rules)
    return Meaning(str(table["mark"][weights.argmax()]), likely)


def _with_locks(marked: Array, place: dict[str, int], rules: Variant) -> Array:
    """A lock and its row's last number are crossed in one go, so each speaks for the other."""
    for row in rules.rows if rules.has_locks else ():
        last = max((place[box] for box in row.closing_cells), key=marked.__getitem__)
        pair = [last, place[row.lock]]
        joint = np.outer(*np.column_stack([1 - marked[pair], marked[pair]])) * _LAST_AND_LOCK
        marked[pair] = np.array([joint[1].sum(), joint[:, 1].sum()]) / joint.sum()
    return marked


def _rows(table: dict[str, Array], seen: Array) -> tuple[Array, Array, Array]:
    """For each convention: how likely a row's ink is, each box marked, and its rest signed.

    `seen` is (signs, rows, columns). The sum runs over where a row's last mark lies.
    """
    crossed, like_skips = table["marked_share"], table["rest_share"]

    def fit(expected: Array, share: Array) -> Array:
        """(columns, rows, conventions)"""
        fits = seen.T.reshape(-1, len(seen)) @ (expected.T * share)
        return np.asarray(fits.reshape(*seen.T.shape[:2], -1))

    def from_the_right(expected: Array) -> Array:
        return _products(fit(expected, 1 - crossed)[::-1])[::-1]

    mark = fit(table["marked"], crossed)
    played = mark + fit(table["skipped"], 1 - crossed)
    before = _products(played)
    before[1:] = before[:-1] * mark
    signed = like_skips * from_the_right(table["rest"])
    plain = (1 - OFTEN - like_skips) * from_the_right(table["untouched"])
    endings = before * (plain + OFTEN * from_the_right(_STRUCK_REST) + signed)
    total = endings.sum(0)
    last = endings[1:] / total
    later = np.tensordot(1 - np.tri(len(last)), last, 1)
    return total.T, (last + later * mark / played).T, ((before * signed)[:-1].sum(0) / total).T


def _products(factors: Array) -> Array:
    """Of the first 0, 1, 2 and so on. NumPy's own is slow along a short axis."""
    products = np.ones((len(factors) + 1, *factors.shape[1:]))
    for n, factor in enumerate(factors):
        np.multiply(products[n], factor, products[n + 1])
    return products


def _single_boxes(table: dict[str, Array], seen: Array, struck: Array) -> tuple[Array, Array]:
    """The same for locks, penalties and a variant's boxes, where players take more liberties."""
    liberties, crossed = _mostly({}, _LIBERTIES), table["marked_share"][:, None]
    mark = (table["marked"] * (1 - liberties.sum()) + liberties) @ seen * crossed
    signed = table["rest"] * (table["rest_share"][:, None] > 0) @ seen
    empty = (table["untouched"] @ seen + struck * signed) * (1 - crossed)
    return mark + empty, mark / (mark + empty)
