"""Reads the QR code of a sheet that sheetscan printed. It lies below the penalty boxes."""

import numpy as np

from sheetscan.rules.qr_label import Label, parse_label
from sheetscan.vision.arrays import Array
from sheetscan.vision.page import Page
from sheetscan.vision.platform.qr_reader import read_qr_codes
from sheetscan.vision.views import Pyramid, qr_view

WORTH_READING, WORTH_MORE_PIXELS = 0.12, 0.28
"""Shares of ink. A code has a third or more all over, and writing has little in some parts."""
_NOISE = 10  # grey levels
_MIDDLE = np.s_[68:140:2, 68:140:2, 1]


def read_label(page: Page, pyramid: Pyramid, penalties: Array) -> Label | None:
    """`penalties` are the poses of those boxes in `pyramid`, if they were found."""
    if not len(penalties):
        return None
    view = qr_view(pyramid, penalties[-1])
    share = _share_of_ink(view)
    label = _label_in(view) if share > WORTH_READING else None
    if label or share < WORTH_MORE_PIXELS or not page.is_small(pyramid):
        return label
    return _label_in(qr_view(page.pyramid, 2 * penalties[-1] + (0, 0, 0.5)))


def _share_of_ink(view: Array) -> float:
    """In the third emptiest ninth of the code's middle."""
    ninths = view[_MIDDLE].reshape(3, 12, 3, 12).swapaxes(1, 2).reshape(9, -1).astype(np.float32)
    ink, paper = np.sort(ninths.ravel())[[20, -20]]
    if np.sort(np.ptp(ninths, axis=1))[2] < (paper - ink) / 3:  # a shadow, or the table
        return 0
    return float((paper - np.sort(ninths.mean(1))[-3]) / (paper - ink + _NOISE))


def _label_in(view: Array) -> Label | None:
    return next(filter(None, map(parse_label, read_qr_codes(view))), None)
