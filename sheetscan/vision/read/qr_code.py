"""Reads the QR code of a sheet that sheetscan printed. It lies below the penalty boxes."""

import numpy as np

from sheetscan.rules.qr_label import Label, parse_label
from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.qr_reader import read_qr_codes
from sheetscan.vision.views import Pyramid

# In penalty boxes, from the centre of the last one.
_MIDDLE = np.array([-1.0, 2.5])
_REACH = 5.2
_SIDE = 208


def read_label(pyramid: Pyramid, last_penalty: Array) -> Label | None:
    axes = last_penalty[:, :2] * _REACH / _SIDE
    origin = last_penalty @ (*(_MIDDLE - _REACH / 2), 1)
    step = float(np.sqrt(abs(np.linalg.det(axes))))
    view = pyramid.view(np.column_stack([axes, origin]), (_SIDE, _SIDE), step)
    return next(filter(None, map(parse_label, read_qr_codes(view))), None)
