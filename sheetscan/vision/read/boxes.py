"""What each box shows, as probabilities."""

from dataclasses import dataclass, replace

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, sigmoid, softmax
from sheetscan.vision.decide import thresholds
from sheetscan.vision.platform import networks
from sheetscan.vision.views import Pyramid, box_views

_CORNERS = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
_BARE = [outputs.SIGNS.index(sign) for sign in ("nothing", "dot", "line")]


@dataclass(frozen=True)
class Measurements:
    """One entry a box; the last axis of each distribution follows its tuple in `outputs`."""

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

    def __add__(self, more: "Measurements") -> "Measurements":
        pairs = zip(vars(self).values(), vars(more).values(), strict=True)
        return Measurements(*map(np.concatenate, pairs))

    @property
    def visible(self) -> Array:
        return np.asarray((self.hidden < thresholds.HIDDEN) & ~self.outside)

    @property
    def bare(self) -> Array:
        """Whether no sign lies on the print."""
        return np.asarray(self.sign[:, _BARE].sum(1) > 0.5)

    @property
    def middles(self) -> Array:
        """(boxes, pixels, 3): a sample from inside each box."""
        return self.views[:, 12:-12:4, 12:-12:4].reshape(len(self.views), -1, 3)

    @property
    def numeral(self) -> Array:
        """How likely the print is a number, not a lock, a label or nothing."""
        return np.asarray(self.printed[:, 2:-1].sum(1))

    @property
    def legible(self) -> Array:
        return np.asarray(self.visible & (self.sign[:, outputs.SIGNS.index("filled")] < 0.5))


def read_boxes(pyramid: Pyramid, poses: Array) -> Measurements:
    """All boxes of one sheet, from their (n, 2, 3) poses."""
    views = box_views(pyramid, poses)
    output, context = networks.run("boxes", views=views)
    inner = poses[..., :2] @ _CORNERS * thresholds.BOX_MIDDLE / 2 + poses[..., 2:]
    x, y = inner.transpose(1, 0, 2)
    return Measurements(
        poses=poses,
        views=views,
        sign=softmax(output[:, outputs.READER_SIGN].astype(float)),
        additions=sigmoid(output[:, outputs.READER_ADDITIONS].astype(float)),
        pen=output[:, outputs.READER_PEN],
        hidden=sigmoid(output[:, outputs.READER_HIDDEN]),
        outside=((x < 0) | (y < 0) | (x > pyramid.width) | (y > pyramid.height)).any(1),
        blur=np.exp(output[:, outputs.READER_LOG_BLUR]) * outputs.READER_BLUR_UNIT,
        printed=softmax(output[:, outputs.READER_PRINTED]),
        colour=softmax(output[:, outputs.READER_COLOUR]),
        decoration=softmax(output[:, outputs.READER_DECORATION]),
        context=np.broadcast_to(context, (len(poses), len(context))),
    )


def with_print_read_closer(pyramid: Pyramid, seen: Measurements) -> Measurements:
    """Small print needs it, where no known order of numbers or rows helps."""
    looks = [seen] + [read_boxes(pyramid, seen.poses * (z, z, 1)) for z in thresholds.CLOSER_ZOOMS]
    printed, colour = (
        softmax(np.log(np.array(each) + thresholds.LEAST_LIKELY_NUMBER).mean(0))
        for each in ([look.printed for look in looks], [look.colour for look in looks])
    )
    return replace(seen, printed=printed, colour=colour)
