"""What each box shows, as probabilities. Nothing is decided here."""

from dataclasses import dataclass

import numpy as np

from sheetscan.vision import labels, networks, thresholds
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.views import Pyramid, box_view

_INNER_CORNERS = np.array([[-0.3, 0.3, 0.3, -0.3], [-0.3, -0.3, 0.3, 0.3], [1, 1, 1, 1]])
# Mirrored, and a little nearer or further: width and height factors of a pose.
_OTHER_VIEWS = np.array(
    [[-0.92, 0.92, 1], [0.92, -0.92, 1], [-1, -1, 1], [-1.06, 1.06, 1], [0.88, 0.88, 1]]
)
_MOST_SECOND_LOOKS = 30


@dataclass(frozen=True)
class Measurements:
    """One entry a box; the last axis of each distribution follows its tuple in `labels`."""

    poses: Array
    views: Array
    state: Array
    hidden: Array
    outside: Array
    """Whether the picture's edge cuts into the box."""
    blur: Array
    """The deviation of the blur, in columns."""
    printed: Array
    colour: Array
    decoration: Array

    def __getitem__(self, which: Array | slice | list[int]) -> "Measurements":
        return Measurements(*(values[which] for values in vars(self).values()))

    @property
    def visible(self) -> Array:
        return np.asarray((self.hidden < 0.3) & ~self.outside)


def measure(pyramid: Pyramid, poses: Array) -> Measurements:
    """All boxes of one sheet, from their (n, 2, 3) poses."""
    views = [box_view(pyramid, pose) for pose in poses]
    output, context = networks.read_boxes(views)
    state = softmax(output[:, labels.READER_STATE])
    unsure = np.nonzero(state.max(1) < thresholds.SECOND_LOOK)[0]
    if 0 < len(unsure) <= _MOST_SECOND_LOOKS:
        state[unsure] = _second_look(pyramid, poses[unsure], context, state[unsure])
    x, y = (poses @ _INNER_CORNERS).transpose(1, 0, 2)
    return Measurements(
        poses=poses,
        views=np.array(views),
        state=state,
        hidden=sigmoid(output[:, labels.READER_HIDDEN]),
        outside=((x < 0) | (y < 0) | (x > pyramid.width) | (y > pyramid.height)).any(1),
        blur=np.exp(output[:, labels.READER_LOG_BLUR]) * labels.READER_BLUR_UNIT,
        printed=softmax(output[:, labels.READER_PRINTED]),
        colour=softmax(output[:, labels.READER_COLOUR]),
        decoration=softmax(output[:, labels.READER_DECORATION]),
    )


def _second_look(pyramid: Pyramid, poses: Array, context: Array, first: Array) -> Array:
    """The mean over several views. A misreading seldom survives a mirror."""
    views = [box_view(pyramid, pose * change) for change in _OTHER_VIEWS for pose in poses]
    states = softmax(networks.read_boxes(views, context)[0][:, labels.READER_STATE])
    return np.asarray(np.vstack([first[None], states.reshape(-1, *first.shape)]).mean(0))
