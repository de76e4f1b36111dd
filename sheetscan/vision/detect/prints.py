"""What is printed in each box, as probabilities."""

from dataclasses import dataclass, replace

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.platform import networks
from sheetscan.vision.views import BOX_CONTEXT, BOX_SIDE, Pyramid, box_views

BOX_MIDDLE = 0.6
"""The share of a box's side that must lie in the picture."""
HIDDEN = 0.35
"""From this probability on, something covers a box."""
BLUR = 0.058
"""Columns. From this blur on, thin strokes can vanish without a trace."""
LEAST_LIKELY = 0.02
"""A floor for probabilities: no single box may outvote the others, whatever happened to it."""
CLOSER = 0.85
"""Small print is also read in views that are smaller by steps of this: half the errors."""
_ZOOMS = CLOSER ** np.arange(0.5, 2.6, 0.5)
_CORNERS = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
_RIM = round(BOX_SIDE * (1 - 0.8 / BOX_CONTEXT) / 2)
_MIDDLE = np.arange(BOX_SIDE**2).reshape(BOX_SIDE, -1)[_RIM:-_RIM:3, _RIM:-_RIM:3].ravel()


@dataclass(frozen=True)
class Prints:
    """One entry a box; the last axis of each distribution follows its tuple in `outputs`."""

    poses: Array
    views: Array
    outside: Array
    """Whether the picture's edge cuts into the box."""
    visible: Array
    legible: Array
    """Visible, and not blotted out."""
    clean: Array
    """Whether the print lies bare."""
    blur: Array
    """The deviation of the blur, in columns."""
    printed: Array
    colour: Array
    decoration: Array

    def __getitem__(self, which: Array | slice | list[int]) -> "Prints":
        return Prints(*(values[which] for values in vars(self).values()))

    @property
    def middles(self) -> Array:
        """(boxes, pixels, 3): a sample from inside each box."""
        return self.views.reshape(len(self.views), -1, 3).take(_MIDDLE, 1)

    @property
    def ground(self) -> Array:
        """(boxes, 3): the median of each box's middle."""
        channels = np.sort(self.middles.transpose(0, 2, 1).astype(np.float32, order="C"))
        return np.asarray(channels[..., len(_MIDDLE) // 2], float)

    @property
    def numeral(self) -> Array:
        """How likely the print is a number, not a lock, a label or nothing."""
        return np.asarray(self.printed[:, 2:-1].sum(1))


def read_prints(pyramid: Pyramid, poses: Array) -> Prints:
    """All boxes of one sheet, from their (n, 2, 3) poses."""
    views = box_views(pyramid, poses)
    (output,) = networks.run("print", views=views)
    x, y = (poses[..., :2] @ _CORNERS * BOX_MIDDLE / 2 + poses[..., 2:]).transpose(1, 0, 2)
    outside = ((x < 0) | (y < 0) | (x > pyramid.width) | (y > pyramid.height)).any(1)
    visible = (sigmoid(output[:, outputs.PRINT_HIDDEN]) < HIDDEN) & ~outside
    return Prints(
        poses=poses,
        views=views,
        outside=outside,
        visible=visible,
        legible=visible & (output[:, outputs.PRINT_BLOTTED] < 0),
        clean=output[:, outputs.PRINT_CLEAN] > 0,
        blur=np.exp(output[:, outputs.PRINT_LOG_BLUR]) * outputs.PRINT_BLUR_UNIT,
        printed=softmax(output[:, outputs.PRINT_NUMBER]),
        colour=softmax(output[:, outputs.PRINT_COLOUR]),
        decoration=softmax(output[:, outputs.PRINT_DECORATION]),
    )


def read_closer(pyramid: Pyramid, seen: Prints) -> Prints:
    """Small print needs it, where no known order of numbers or rows helps."""
    looks = [seen, *(read_prints(pyramid, seen.poses * (z, z, 1)) for z in _ZOOMS)]
    printed, colour = (
        softmax(np.log(np.array(each) + LEAST_LIKELY**2).mean(0))
        for each in ([look.printed for look in looks], [look.colour for look in looks])
    )
    return replace(seen, printed=printed, colour=colour)
