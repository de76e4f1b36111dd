"""Reads the QR code of a sheet that sheetscan printed. It lies below the penalty boxes."""

import numpy as np

from sheetscan.rules.qr_label import Label, parse_label
from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.qr_reader import read_qr_codes
from sheetscan.vision.views import Pyramid, qr_view

WORTH_READING = 0.12
"""A share of ink. A code has a third or more all over, and writing has little in some parts."""
_NOISE = 10  # grey levels
_MIDDLE = np.s_[68:140:2, 68:140:2, 1]


def read_label(pyramid: Pyramid, penalties: Array) -> Label | None:
    """`penalties` are the poses of those boxes, if they were found."""
    if not len(penalties):
        return None
    view = qr_view(pyramid, penalties[-1])
    texts = read_qr_codes(view) if _share_of_ink(view) > WORTH_READING else ()
    return next(filter(None, map(parse_label, texts)), None)


def _share_of_ink(view: Array) -> float:
    """In the third emptiest ninth of the code's middle."""
    ninths = view[_MIDDLE].reshape(3, 12, 3, 12).swapaxes(1, 2).reshape(9, -1).astype(np.float32)
    ink, paper = np.sort(ninths.ravel())[[20, -20]]
    return float((paper - np.sort(ninths.mean(1))[-3]) / (paper - ink + _NOISE))
