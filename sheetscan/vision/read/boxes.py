"""What each box shows, as probabilities. Nothing is decided here."""

from dataclasses import dataclass

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.platform import networks
from sheetscan.vision.views import Pyramid, box_view

_INNER_CORNERS = np.array([[-0.3, 0.3, 0.3, -0.3], [-0.3, -0.3, 0.3, 0.3], [1, 1, 1, 1]])


@dataclass(frozen=True)
class Measurements:
    """One entry a box; the last axis of each distribution follows its tuple in `labels`."""

    poses: Array
    views: Array
    sign: Array
    additions: Array
    pen: Array
    hidden: Array
    outside: Array
    """Whether the picture's edge cuts into the box."""
    blur: Array
    """The deviation of the blur, in columns."""
    printed: Array
    colour: Array
    decoration: Array
    context: Array
    """What the reader made of the whole sheet: its print, its pen and its way of marking."""

    def __getitem__(self, which: Array | slice | list[int]) -> "Measurements":
        return Measurements(*(values[which] for values in vars(self).values()))

    @property
    def visible(self) -> Array:
        return np.asarray((self.hidden < 0.3) & ~self.outside)


def read_boxes(pyramid: Pyramid, poses: Array) -> Measurements:
    """All boxes of one sheet, from their (n, 2, 3) poses."""
    views = [box_view(pyramid, pose) for pose in poses]
    output, context = networks.run("boxes", views=np.stack(views))
    x, y = (poses @ _INNER_CORNERS).transpose(1, 0, 2)
    return Measurements(
        poses=poses,
        views=np.array(views),
        sign=softmax(output[:, outputs.READER_SIGN]),
        additions=sigmoid(output[:, outputs.READER_ADDITIONS]),
        pen=output[:, outputs.READER_PEN],
        hidden=sigmoid(output[:, outputs.READER_HIDDEN]),
        outside=((x < 0) | (y < 0) | (x > pyramid.width) | (y > pyramid.height)).any(1),
        blur=np.exp(output[:, outputs.READER_LOG_BLUR]) * outputs.READER_BLUR_UNIT,
        printed=softmax(output[:, outputs.READER_PRINTED]),
        colour=softmax(output[:, outputs.READER_COLOUR]),
        decoration=softmax(output[:, outputs.READER_DECORATION]),
        context=np.broadcast_to(context, (len(poses), len(context))),
    )
