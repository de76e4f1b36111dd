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
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.ink import Ink
from sheetscan.vision.outputs import SIGNS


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
    marked_share: float = thresholds.MARKED_SHARE


@dataclass(frozen=True)
class Meaning:
    sign: str
    """The one that this player most likely marks with."""
    marked: Array
    """How likely each box is marked, over all conventions."""


def _mostly(shares: Mapping[str, float], otherwise: Mapping[str, float]) -> Array:
    rest = 1 - sum(shares.values())
    return np.array([shares.get(sign, 0) + rest * otherwise.get(sign, 0) for sign in SIGNS])


def _conventions() -> Iterator[_Convention]:
    for mark, prior in thresholds.MARK_SIGNS.items():
        stray = {sign: share * (sign != mark) for sign, share in thresholds.UNMARKED_INK.items()}
        slips = {sign: share * (sign != mark) for sign, share in thresholds.SLIPS.items()}
        marked, plain = _mostly(slips, {mark: 1}), _mostly({}, stray)
        yield _Convention(mark, prior, marked, plain, plain, plain, 0)
        if mark == "cross":
            few = thresholds.MARKED_SHARE_OF_A_BLANK
            yield _Convention(mark, thresholds.BLANK, marked, plain, plain, plain, 0, few)
        others = [sign for sign in SIGNS[1:] if sign != mark]
        signs = [
            (often, {sign: 1.0}) for sign, often in thresholds.SKIP_SIGNS.items() if sign != mark
        ]
        unknown = [sign for sign in others if sign != "cross"]
        signs.append((thresholds.UNKNOWN_SKIP_SIGN, dict.fromkeys(unknown, 1 / len(unknown))))
        for often, sign in signs:
            lapses = {s: share for s, share in thresholds.SKIP_LAPSES.items() if s != mark}
            skip, likely = _mostly(lapses, sign), prior * often
            yield _Convention(mark, likely, marked, skip, plain, skip, thresholds.REST_LIKE_SKIPS)
            yield _Convention(
                mark,
                likely * thresholds.REST_ONLY,
                marked,
                plain,
                plain,
                skip,
                thresholds.REST_ONLY_ROWS,
            )
        for second in (sign for sign in others if sign not in ("dot", "line")):
            shares = zip((marked, plain, plain), thresholds.SECOND_SIGN_SHARES, strict=True)
            odd = [(1 - share) * ink + share * _mostly({second: 1}, {}) for ink, share in shares]
            yield _Convention(mark, prior * thresholds.TWO_SIGNS, odd[0], odd[1], odd[2], plain, 0)


@cache
def _tables() -> dict[str, Array]:
    """Each field of all conventions, stacked."""
    conventions = list(_conventions())
    return {name: np.array([vars(c)[name] for c in conventions]) for name in vars(conventions[0])}


def meaning_of(ink: Ink, rules: Variant) -> Meaning:
    table, place = _tables(), {box: n for n, box in enumerate(ink.ids)}
    usual = np.array([thresholds.SIGN_SHARES[sign] for sign in SIGNS])
    seen = np.where(ink.hidden[:, None], 1, (ink.sign + thresholds.NEVER_SEEN) / usual).T
    rows = np.array([[place[box] for box in row.cells] for row in rules.rows])
    others = np.array(sorted(set(place.values()) - set(rows.ravel().tolist())), int)
    marked = np.empty((len(table["prior"]), len(ink.ids)))
    in_rows, marked[:, rows], rest_signed = _rows(table, seen[:, rows])
    struck = np.full(marked.shape, thresholds.STRUCK_BOX)
    struck[:, [place[box] for box in PENALTIES if box in place]] = 0
    if rules.has_locks:  # the sign on the rest of a row may run on into its lock
        struck[:, [place[row.lock] for row in rules.rows]] += rest_signed
    apart, marked[:, others] = _single_boxes(table, seen[:, others], struck[:, others])
    belief = np.log(table["prior"]) + np.log(in_rows).sum(1) + np.log(apart).sum(1)
    weights = np.exp(belief - belief.max())
    weights /= weights.sum()
    # Few marks speak for crosses as the sign, but never against a faint cross.
    marked[table["marked_share"] < thresholds.MARKED_SHARE] = marked[0]
    # Nobody can be sure what a player means by signs that are no usual marks.
    trust = np.where(np.isin(table["mark"], thresholds.USUAL_MARKS), 1, thresholds.UNUSUAL_MARK)
    return Meaning(str(table["mark"][weights.argmax()]), (weights * trust) @ marked)


def _rows(table: dict[str, Array], seen: Array) -> tuple[Array, Array, Array]:
    """For each convention: how likely a row's ink is, each box marked, and its rest signed.

    `seen` is (signs, rows, columns). The sum runs over where a row's last mark lies.
    """
    crossed, shape = table["marked_share"][:, None, None], seen.shape[1:]

    def fit(expected: Array, share: Array) -> Array:
        return np.asarray((expected @ seen.reshape(len(seen), -1)).reshape(-1, *shape) * share)

    def from_the_right(expected: Array) -> Array:
        products = np.cumprod(fit(expected, 1 - crossed)[..., ::-1], -1)[..., ::-1]
        return np.concatenate([products, np.ones_like(products[..., :1])], -1)

    mark = fit(table["marked"], crossed)
    played = mark + fit(table["skipped"], 1 - crossed)
    before = np.cumprod(played, -1) / played * mark
    before = np.concatenate([np.ones_like(before[..., :1]), before], -1)
    struck = _mostly(thresholds.STRUCK_INK, {"line": 1})[None]
    like_skips = table["rest_share"][:, None, None]
    signed = like_skips * from_the_right(table["rest"])
    after = (
        (1 - thresholds.STRUCK_REST - like_skips) * from_the_right(table["untouched"])
        + thresholds.STRUCK_REST * from_the_right(struck)
        + signed
    )
    endings = before * after
    total = endings.sum(-1, keepdims=True)
    last = endings[..., 1:] / total
    later = np.cumsum(last[..., ::-1], -1)[..., ::-1] - last
    return total[..., 0], last + later * mark / played, (before * signed / total)[..., :-1].sum(-1)


def _single_boxes(table: dict[str, Array], seen: Array, struck: Array) -> tuple[Array, Array]:
    """The same for locks, penalties and a variant's boxes, where players take more liberties."""
    liberties, crossed = _mostly({}, thresholds.LIBERTIES), table["marked_share"][:, None]
    mark = (table["marked"] * (1 - liberties.sum()) + liberties) @ seen * crossed
    signed = table["rest"] * (table["rest_share"][:, None] > 0) @ seen
    empty = (table["untouched"] @ seen + struck * signed) * (1 - crossed)
    return mark + empty, mark / (mark + empty)
