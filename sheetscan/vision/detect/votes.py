"""From the locator's votes to frames. Each pixel says where in a sheet's frame it lies."""

from dataclasses import dataclass

import numpy as np

from sheetscan.vision.arrays import (
    UNIT_SQUARE,
    Array,
    blobs,
    is_convex,
    project,
    sigmoid,
    signed_area,
)
from sheetscan.vision.outputs import LOCATOR_FRAME, LOCATOR_STRIDE

SHEETS_PER_PICTURE = 24
"""A limit: with more, each would be too small to read."""
FEWEST_VOTES = 6
"""Pixels of the locator. Fewer do not pin a frame down."""
LEFTOVER_VOTES = 0.06
"""A share of a blob. Less is the fringe of the sheets already taken from it."""
VOTES_FOR_PERSPECTIVE = 50
"""Pixels of the locator. With fewer, a perspective would only fit their noise."""
VOTE_TOLERANCE = 0.35
"""In the locator's units, where a frame is 4 by 2: about one column."""
FRAME_OVER_VOTES = 3
"""A frame this many times as wide as its votes is a failed fit."""
# Which votes each trial of the robust fit takes, as shares of their number. They are spread
# evenly instead of drawn at random, so that every platform gives the same result.
_TRIALS = np.outer(np.arange(1, 65), [0.8191725, 0.6710436, 0.5497005]) % 1


@dataclass(frozen=True)
class Candidate:
    frame: Array
    voters: Array
    """The pixels that speak for it, which lie only on what shows of it."""
    certainty: float
    """How sure those votes are of a sheet, times the share of the frame that they fill."""

    @property
    def middle(self) -> Array:
        return np.asarray(self.voters.mean(0))


def candidates_in(output: Array) -> list[Candidate]:
    """Most votes first, from the locator's (height, width, 3) output."""
    found = []
    for blob in blobs(output[..., 0] > 0):
        pixels, votes = (blob[:, ::-1] + 0.5) * LOCATOR_STRIDE - 0.5, output[blob[:, 0], blob[:, 1]]
        for _ in range(SHEETS_PER_PICTURE):  # sheets that touch share a blob
            if len(pixels) < max(FEWEST_VOTES, len(blob) * LEFTOVER_VOTES):
                break
            frame, agrees = _fit(pixels, votes[:, 1:].astype(float))
            room = max(abs(signed_area(frame)) / LOCATOR_STRIDE**2, agrees.sum(), 1)
            certainty = float(sigmoid(votes[agrees, 0]).sum() / room)
            found.append(Candidate(frame, pixels[agrees | ~agrees.any()], certainty))
            if agrees.sum() < FEWEST_VOTES:
                break
            pixels, votes = pixels[~agrees], votes[~agrees]
    return sorted(found, key=lambda candidate: -len(candidate.voters))


def _fit(pixels: Array, places: Array) -> tuple[Array, Array]:
    """The frame that most pixels vote for, and which of them do."""
    middle, reach = pixels.mean(0), np.ptp(pixels, axis=0).max() + LOCATOR_STRIDE
    points = np.column_stack([(pixels - middle) / reach, np.ones(len(pixels))])
    affine = _best_affine(points, places, LOCATOR_STRIDE / reach)
    matrices = [affine]
    for _ in range(2):
        agrees = _agreeing(matrices[0], points, places)
        if agrees.sum() >= VOTES_FOR_PERSPECTIVE:
            matrices = [_homography(points[agrees], places[agrees]), affine]
    for matrix in matrices:
        if abs(np.linalg.det(matrix)) > 1e-9:
            frame = project(np.linalg.inv(matrix), (UNIT_SQUARE - 0.5) * LOCATOR_FRAME)
            plausible = is_convex(frame) and np.ptp(frame, axis=0).max() < FRAME_OVER_VOTES
            if plausible and signed_area(frame * reach) > LOCATOR_STRIDE**2:
                return frame * reach + middle, _agreeing(matrix, points, places, 1.5)
    return enclosing(pixels), np.ones(len(pixels), bool)


def _agreeing(matrix: Array, points: Array, places: Array, leeway: float = 1) -> Array:
    errors = project(matrix, points[:, :2]) - places
    return np.asarray(np.hypot(*errors.T) < leeway * VOTE_TOLERANCE)


def _best_affine(points: Array, places: Array, pixel: float) -> Array:
    """RANSAC. The votes come line by line, so those near in the list are mostly of one sheet."""
    starts, spans = _TRIALS[:, :1], np.resize([1, 0.4, 0.15], len(_TRIALS))[:, None]
    triples = ((starts + spans * _TRIALS * (0, 1, 1)) % 1 * len(points)).astype(int)
    triples = triples[np.abs(np.linalg.det(points[triples])) > 1e-6]
    agrees = np.ones(len(points), bool)
    if len(triples):
        fits = np.linalg.solve(points[triples], places[triples])
        along, down = (fits[..., n] @ points.T - places[:, n] for n in (0, 1))
        trials = along * along + down * down < VOTE_TOLERANCE**2
        # A frame stretched over the middles of several sheets has many votes, but is mostly empty.
        counts, shrinks = trials.sum(1), np.linalg.det(fits[:, :2]) * pixel**2
        agrees = trials[
            (counts * np.minimum(1, counts * shrinks / np.prod(LOCATOR_FRAME))).argmax()
        ]
    return np.vstack([_least_squares(points[agrees], places[agrees]).T, [0, 0, 1]])


def _homography(points: Array, places: Array) -> Array:
    terms = np.zeros((2, len(points), 8))
    terms[0, :, :3] = terms[1, :, 3:6] = points
    terms[..., 6:] = -places.T[..., None] * points[:, :2]
    return np.append(_least_squares(terms.reshape(-1, 8), places.T.ravel()), 1).reshape(3, 3)


def _least_squares(terms: Array, values: Array) -> Array:
    return np.linalg.solve(terms.T @ terms + 1e-9 * np.eye(terms.shape[1]), terms.T @ values)


def enclosing(pixels: Array) -> Array:
    """For votes that make no sense, as on a mirrored sheet: the blob's own rectangle."""
    x, y = (pixels - pixels.mean(0)).T
    angle = np.arctan2(2 * x @ y, x @ x - y @ y) / 2
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    turned = pixels @ axes.T
    low, high = turned.min(0) - LOCATOR_STRIDE / 4, turned.max(0) + LOCATOR_STRIDE / 4
    return np.asarray((low + UNIT_SQUARE * (high - low)) @ axes)
