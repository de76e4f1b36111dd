"""Where sheets may lie in a picture, roughly and at any rotation."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad, signed_area
from sheetscan.vision.detect.votes import Candidate, candidates_in
from sheetscan.vision.outputs import LOCATOR_MULTIPLE
from sheetscan.vision.platform import networks
from sheetscan.vision.views import ZOOM_FRAME, ZOOM_SIZE, Pyramid


def locate(pyramid: Pyramid, side: int) -> list[Candidate]:
    """Largest first, from a look at the picture with `side` as its longer side."""
    step = max(pyramid.width, pyramid.height) / side
    width, height = (max(1, round(each / step)) for each in (pyramid.width, pyramid.height))
    to_picture = np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]])
    padded = width + -width % LOCATOR_MULTIPLE, height + -height % LOCATOR_MULTIPLE
    return _candidates(pyramid.view(to_picture[:2], padded, step), to_picture)


def relocate(pyramid: Pyramid, frame: Array) -> Candidate | None:
    """A better frame, from a closer look around a poor one. A mirrored frame stays mirrored."""
    width, height = np.ptp(ZOOM_FRAME, axis=0)
    along, down = frame[[1, 2]].mean(0) - frame[[0, 3]].mean(0), frame[3] - frame[0]
    along *= max(1, 2 * np.hypot(*down) / (np.hypot(*along) + 1e-6))
    across = np.array([-along[1], along[0]]) * np.sign(signed_area(frame) or 1) * height / width
    to_picture = quad_to_quad(ZOOM_FRAME, frame.mean(0) + (UNIT_SQUARE - 0.5) @ [along, across])
    step = float(np.hypot(*along)) / width
    for found in _candidates(pyramid.view(to_picture, ZOOM_SIZE, step), to_picture):
        if np.hypot(*(found.frame.mean(0) - frame.mean(0))) < height * step:
            return found
    return None


def _candidates(view: Array, to_picture: Array) -> list[Candidate]:
    (output,) = networks.run("locator", views=view[None])
    return [
        replace(c, frame=project(to_picture, c.frame), voters=project(to_picture, c.voters))
        for c in candidates_in(output[0])
    ]
