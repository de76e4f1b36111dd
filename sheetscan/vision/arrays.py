"""The array type, and the geometry that every stage shares."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
_NEXT = np.array([1, 2, 3, 0])


def project(matrix: Array, points: Array) -> Array:
    """Points of shape (..., 2) through a 3 x 3 homography."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / (mapped[..., 2:] + 1e-15))  # never by zero


def quad_to_quad(source: Array, target: Array) -> Array:
    """The homography between two (4, 2) sets of corners."""
    return np.asarray(_from_unit_square(target) @ _adjugate(_from_unit_square(source)))


def _from_unit_square(quad: Array) -> Array:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = np.asarray(quad, float).tolist()
    across, down = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) or 1e-9
    g = (across * (y3 - y2) - down * (x3 - x2)) / area
    h = (down * (x1 - x2) - across * (y1 - y2)) / area
    rows = [x1 - x0 + g * x1, x3 - x0 + h * x3, x0], [y1 - y0 + g * y1, y3 - y0 + h * y3, y0]
    return np.array([*rows, [g, h, 1]])


def _adjugate(matrix: Array) -> Array:
    """The inverse where there is one, and no error where there is none."""
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()
    rows = [
        [e * i - f * h, c * h - b * i, b * f - c * e],
        [f * g - d * i, a * i - c * g, c * d - a * f],
        [d * h - e * g, b * g - a * h, a * e - b * d],
    ]
    return np.divide(rows, float(a * rows[0][0] + b * rows[1][0] + c * rows[2][0]) or 1)


def _turns(quad: Array, points: Array) -> Array:
    """For each side: positive where its point lies to the right of it."""
    sides, away = quad[_NEXT] - quad, points - quad
    return np.asarray(sides[:, 0] * away[:, 1] - sides[:, 1] * away[:, 0])


def signed_area(quad: Array) -> float:
    """Positive for corners that run clockwise on the screen."""
    return float(_turns(quad, quad[0]).sum()) / 2


def is_convex(quad: Array) -> bool:
    return bool(abs(np.sign(_turns(quad, quad[_NEXT][_NEXT])).sum()) == 4)


def contains(quad: Array, point: Array) -> bool:
    """For a convex quad."""
    return bool(abs(np.sign(_turns(quad, point)).sum()) == 4)


def distances(points: Array, others: Array) -> Array:
    """From each of (..., 2) points to each of (n, 2) others."""
    across, down = points[..., :1] - others[:, 0], points[..., 1:] - others[:, 1]
    return np.asarray(np.sqrt(across * across + down * down))


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def logit(probability: Array) -> Array:
    clipped = probability.astype(float).clip(1e-12, 1 - 1e-12)
    return np.asarray(np.log(clipped / (1 - clipped)))


def median(values: Array) -> Any:
    """Along the first axis. NumPy's own is slow on a few values, and slower to load."""
    ordered = np.sort(values, axis=0)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def blobs(mask: Array) -> Iterator[Array]:
    """The (row, column) of each connected area's pixels, put together from level runs."""
    edges = np.argwhere(np.diff(mask, axis=1, prepend=False, append=False))
    found: list[list[tuple[int, int, int]]] = []
    for y, start, _, end in edges.reshape(-1, 4).tolist():
        runs, apart = [(y, start, end)], []
        for blob in found:
            if any(row == y - 1 and left < end and start < right for row, left, right in blob):
                runs += blob
            else:
                apart.append(blob)
        found = [*apart, runs]
    for blob in found:
        rows, lefts, rights = np.array(sorted(blob)).T
        counts = rights - lefts
        columns = np.arange(counts.sum()) + (rights - counts.cumsum()).repeat(counts)
        yield np.column_stack([rows.repeat(counts), columns])
