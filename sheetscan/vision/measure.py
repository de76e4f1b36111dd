"""What each box shows, as probabilities. Nothing is decided here."""

from dataclasses import dataclass

import numpy as np

from sheetscan.vision import labels, networks, thresholds
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.views import Pyramid, box_view

_INNER_CORNERS = np.array([[-0.3, 0.3, 0.3, -0.3], [-0.3, -0.3, 0.3, 0.3], [1, 1, 1, 1]])
# As it is, then mirrored or a little nearer: width and height factors of a pose.
_VIEWS = np.array(
    [[1, 1, 1], [-0.92, 0.92, 1], [0.92, -0.92, 1], [-1, -1, 1], [-1.06, 1.06, 1], [0.88, 0.88, 1]]
)
_MOST_SECOND_LOOKS = 20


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
    output, context = networks.glance_at_boxes(views)
    state = softmax(output[:, labels.READER_STATE])
    maybe_hidden = sigmoid(output[:, labels.READER_HIDDEN]) > thresholds.HIDDEN / 3
    unsure = (state.max(1) < thresholds.SECOND_LOOK) | maybe_hidden
    if unsure.any():
        output[unsure], state[unsure] = _second_look(pyramid, poses[unsure], context)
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


def _second_look(pyramid: Pyramid, poses: Array, context: Array) -> tuple[Array, Array]:
    """Exact outputs, and the mean state of several views: few misreadings survive a mirror."""
    changes = _VIEWS if len(poses) <= _MOST_SECOND_LOOKS else _VIEWS[:1]
    views = [box_view(pyramid, pose * change) for change in changes for pose in poses]
    outputs = networks.study_boxes(views, context).reshape(len(changes), len(poses), -1)
    return outputs[0], softmax(outputs[..., labels.READER_STATE]).mean(0)
