"""Tells whether two readings show one paper: the same strokes in the same places."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sheetscan.rules.sheet import Sheet
from sheetscan.vision.arrays import Array, median
from sheetscan.vision.combine.fingerprint import BARE, MARK, SIDE, Fingerprint, decode
from sheetscan.vision.fitted import fitted

STRAY_MARKS = 0.15
"""The share of the earlier photo's marks that the later one may seem to lack."""
SAME, PERHAPS = 10.0, 3.0
"""Nats of evidence, from which two readings are one paper, and from which a person is asked."""
AGAINST, IN_FAVOUR = -2, 4
"""The most that one box can say: a hand or a shadow may spoil a few."""
NOISE = 0.02
"""No two views differ by less, as a share of a perfect match."""
LEAST_CLARITY = 12
"""More blur than this excuses no further difference."""
STAMPED = 0.075
"""A hand's marks seldom differ so little. An app's do, and then a match proves nothing."""
DISTINCT = 6
"""A mark must fit itself better than the others by this, in logs, over the sharper photo's clarity.

Blur excuses differences, but it makes all marks alike, so it must not prove a match.
"""
_APART = np.arange(SIDE)[:, None] - np.arange(SIDE) + np.reshape([0, -1, 1], (3, 1, 1)) / 3
_NUDGES = (1 - np.abs(_APART)).clip(0).astype(np.float32)
"""Each moves a patch along one axis, by a third of a pixel or not at all."""


@dataclass(frozen=True)
class Papers:
    groups: list[list[int]]
    """The positions of each paper's readings, in the order of their first."""
    perhaps: list[tuple[int, int]]
    """Pairs of groups that are kept apart, but may be one paper."""


@lru_cache(maxsize=32)
def _shapes(fingerprint: Fingerprint) -> Array:
    """(shifts, inked, pixels): each patch as a unit vector, in place and nudged to each side."""
    shapes = _NUDGES[:, None, None] @ fingerprint.patches @ _NUDGES[:, None]
    shapes = shapes.reshape(len(_NUDGES) ** 2, -1, SIDE**2)
    shapes -= shapes.mean(2, keepdims=True)
    return np.asarray(shapes / (np.linalg.norm(shapes, axis=2, keepdims=True) + 0.1))


def likeness(first: Fingerprint, second: Fingerprint) -> Array:
    """For each mark that both show: how unlike itself and the others it is, the blur, and a 1.

    The others tell how much a match is worth: some hands make all crosses alike.
    """
    both = np.intersect1d(first.inked, second.inked)
    both = both[np.maximum(first.slots[both], second.slots[both]) == MARK]
    if len(both) < 2:
        return np.empty((0, 4))
    rows, columns = (np.searchsorted(each.inked, both) for each in (first, second))
    fits = (_shapes(first) @ _shapes(second)[0].T).max(0)
    own = fits[rows, columns]
    fits[rows, columns] = -1
    others = np.sort(np.hstack([fits[rows], fits[:, columns].T]))
    nearest = others[:, -max(1, others.shape[1] // 5) :].mean(1)
    blur = 1 / max(min(first.clarity, second.clarity), LEAST_CLARITY)
    unlike = np.log(1 + NOISE - np.column_stack([own, nearest]))
    return np.hstack([unlike, np.tile([blur, 1], (len(both), 1))])


def evidence(first: Fingerprint, second: Fingerprint) -> float:
    """Nats for one paper."""
    if first.photo == second.photo:
        return np.inf if first.number == second.number else 0
    terms = likeness(first, second)
    nats = float((terms @ fitted().same_strokes).clip(AGAINST, IN_FAVOUR).sum())
    if nats <= PERHAPS:
        return nats
    own, others = terms.T[:2]
    distinction = median(others - own) * max(first.clarity, second.clarity)
    all_alike = median(others) < np.log(STAMPED) or distinction < DISTINCT
    return min(nats, (PERHAPS + SAME) / 2) if all_alike else nats


class Trace(NamedTuple):
    """All of a reading that tells which paper it is."""

    ink: Fingerprint | None
    label: str | None


def trace_of(sheet: Sheet) -> Trace:
    return Trace(decode(sheet.fingerprint), sheet.label)


def matches(new: Trace, known: Iterable[Trace]) -> Iterator[tuple[float, int]]:
    """The evidence and position of each that may be this paper. Few have their strokes compared."""
    for position, (ink, label) in enumerate(known if new.ink else ()):
        if ink and new.ink and (is_part(ink, new.ink) or is_part(new.ink, ink)):
            one_code = label == new.label or not (label and new.label)
            if one_code and (nats := evidence(new.ink, ink)) > PERHAPS:
                yield nats, position


def is_part(first: Fingerprint, second: Fingerprint) -> bool:
    marks = first.places[MARK]
    return (marks & second.places[BARE]).bit_count() <= STRAY_MARKS * marks.bit_count()


def pair_up(
    new: Sequence[Trace], papers: Sequence[Sequence[Trace]], least: float
) -> dict[int, int]:
    """For the sheets of one photo: which of the papers each is, by more than `least` nats."""
    found = [
        (nats, n, paper)
        for n, trace in enumerate(new)
        for paper, known in enumerate(papers)
        for nats, _ in matches(trace, known)
        if nats > least and may_join([trace, *known])
    ]
    paired: dict[int, int] = {}
    for _, n, paper in sorted(found, reverse=True):
        if n not in paired and paper not in paired.values():
            paired[n] = paper
    return paired


def is_earlier(first: Fingerprint, second: Fingerprint) -> bool:
    """Whether marks were added between the two, and none taken away."""
    added, lost = (
        ((a.slots == BARE) & (b.slots == MARK)).any() for a, b in ((first, second), (second, first))
    )
    return bool(added and not lost)


def group_papers(
    sheets: Sequence[Sheet], same: Iterable[tuple[int, int]] = (), apart: Collection[int] = ()
) -> Papers:
    """The surest matches first.

    A person may say that pairs are the `same`, and that some readings match no other by their ink.
    """
    traces = list(map(trace_of, sheets))
    pairs = [(nats, a, b) for b, new in enumerate(traces) for nats, a in matches(new, traces[:b])]
    group, doubted = [[n] for n in range(len(sheets))], []
    pairs = [(nats, a, b) for nats, a, b in pairs if a not in apart and b not in apart]
    for nats, a, b in [*((np.inf, a, b) for a, b in same), *sorted(pairs, reverse=True)]:
        if group[a] is group[b] or not may_join([traces[n] for n in group[a] + group[b]]):
            continue
        if nats < SAME:
            doubted.append((a, b))
            continue
        joined = sorted(group[a] + group[b])
        for n in joined:
            group[n] = joined
    groups = [each for n, each in enumerate(group) if each[0] == n]
    place = {each[0]: n for n, each in enumerate(groups)}
    perhaps = {(place[group[a][0]], place[group[b][0]]) for a, b in doubted}
    return Papers(groups, sorted({(min(pair), max(pair)) for pair in perhaps}))


def may_join(traces: Sequence[Trace]) -> bool:
    """Two sheets of one photo, or two QR codes, are never one paper."""
    places = {(ink.photo, ink.number) for ink, _ in traces if ink}
    return len(places) == len(dict(places)) and len({t.label for t in traces} - {None}) <= 1
