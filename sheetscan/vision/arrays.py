"""The array type, and the geometry that every stage shares."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


def project(matrix: Array, points: Array) -> Array:
    """Points of shape (..., 2) through a 3 x 3 homography."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    depth = mapped[..., 2:]
    return np.asarray(mapped[..., :2] / np.where(np.abs(depth) < 1e-9, 1e-9, depth))


def quad_to_quad(source: Array, target: Array) -> Array:
    """The homography between two (4, 2) sets of corners."""
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def signed_area(quad: Array) -> float:
    """Positive for corners that run clockwise on the screen."""
    return float(cv2.contourArea(quad.astype(np.float32), oriented=True))


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def median(values: Array) -> Any:
    """Along the first axis. NumPy's own is slow on a few values, and slower to load."""
    ordered = np.sort(values, axis=0)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
