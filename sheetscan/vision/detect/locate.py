"""Where sheets may lie in a picture, roughly and at any rotation."""

import cv2
import numpy as np

from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad, signed_area
from sheetscan.vision.outputs import LOCATOR_STRIDE
from sheetscan.vision.platform import networks
from sheetscan.vision.views import Pyramid

GLANCE_SIDE = 320

_MULTIPLE = 64
_FEWEST_PIXELS = 6
_ENOUGH_FOR_PERSPECTIVE = 50
_TOLERANCE = 0.35
_FRAME_UNITS = np.array([4, 2])
_ZOOM_SIZE = (320, 256)
_ZOOM_FRAME = np.array([[70, 80], [250, 80], [250, 150], [70, 150]], float)


def locate(pyramid: Pyramid, side: int = GLANCE_SIDE) -> list[Array]:
    """Rough frames, largest first, from a look at the picture with `side` as its longer side."""
    step = max(pyramid.width, pyramid.height) / side
    size = max(1, round(pyramid.width / step)), max(1, round(pyramid.height / step))
    to_picture = np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]])
    view = pyramid.view(to_picture[:2], size, step)
    padded = np.pad(view, ((0, -size[1] % _MULTIPLE), (0, -size[0] % _MULTIPLE), (0, 0)))
    return [project(to_picture, frame) for frame in _frames(padded)]


def relocate(pyramid: Pyramid, frame: Array) -> Array | None:
    """A better frame, from a closer look around a poor one. A mirrored frame stays mirrored."""
    along, down = frame[[1, 2]].mean(0) - frame[[0, 3]].mean(0), frame[3] - frame[0]
    across = np.array([-along[1], along[0]]) * np.sign(signed_area(frame) or 1)
    along, across = (
        v * max(1, 2 * np.hypot(*down) / (np.hypot(*along) + 1e-6)) for v in (along, across)
    )
    upright = frame.mean(0) + (UNIT_SQUARE - 0.5) @ np.array([along, across * 70 / 180])
    to_picture = quad_to_quad(_ZOOM_FRAME, upright)
    view = pyramid.view(to_picture, _ZOOM_SIZE, float(np.hypot(*along)) / 180)
    middle = _ZOOM_FRAME.mean(0)
    near = [found for found in _frames(view) if np.hypot(*(found.mean(0) - middle)) < 70]
    return project(to_picture, near[0]) if near else None


def _frames(view: Array) -> list[Array]:
    output = networks.run("locator", views=view[None])[0][0]
    count, blobs = cv2.connectedComponents((output[..., 0] > 0).astype(np.uint8), connectivity=4)
    found: list[tuple[int, Array]] = []
    for blob in range(1, count):
        rows, columns = np.nonzero(blobs == blob)
        pixels = (np.column_stack([columns, rows]) + 0.5) * LOCATOR_STRIDE - 0.5
        places = output[rows, columns, 1:]
        fewest = max(_FEWEST_PIXELS, len(pixels) // 5)
        while len(pixels) >= fewest:  # sheets that touch share a blob
            frame, agrees = _fit(pixels, places)
            found.append((int(agrees.sum()), frame))
            if agrees.sum() < fewest:
                break
            pixels, places = pixels[~agrees], places[~agrees]
    return [frame for _, frame in sorted(found, key=lambda entry: -entry[0])]


def _fit(pixels: Array, places: Array) -> tuple[Array, Array]:
    """The frame that most pixels vote for, and which of them do."""
    corners = (UNIT_SQUARE - 0.5) * _FRAME_UNITS
    affine, _ = cv2.estimateAffine2D(pixels, places.astype(float), ransacReprojThreshold=_TOLERANCE)
    matrices = [] if affine is None else [np.vstack([affine, [0, 0, 1]])]
    if len(pixels) >= _ENOUGH_FOR_PERSPECTIVE:
        matrices.insert(0, cv2.findHomography(pixels, places, cv2.RANSAC, _TOLERANCE)[0])
    reach = 3 * (np.ptp(pixels, axis=0).max() + LOCATOR_STRIDE)
    for matrix in matrices:
        if matrix is not None and abs(np.linalg.det(matrix)) > 1e-9:
            frame = project(np.linalg.inv(matrix), corners)
            convex = cv2.isContourConvex(frame.astype(np.float32))
            if convex and np.ptp(frame, axis=0).max() < reach and signed_area(frame) > 100:
                error = np.linalg.norm(project(matrix, pixels) - places, axis=1)
                return frame, error < 1.5 * _TOLERANCE
    return _enclosing(pixels), np.ones(len(pixels), bool)


def _enclosing(pixels: Array) -> Array:
    """For votes that make no sense, as on a mirrored sheet: the blob's own rectangle."""
    centre, size, angle = cv2.minAreaRect(pixels.astype(np.float32))
    frame: Array = cv2.boxPoints((centre, (size[0] + 4, size[1] + 4), angle)).astype(float)
    frame = frame if signed_area(frame) > 0 else frame[::-1]
    lying = np.hypot(*(frame[1] - frame[0])) >= np.hypot(*(frame[2] - frame[1]))
    return frame if lying else np.roll(frame, 1, axis=0)
