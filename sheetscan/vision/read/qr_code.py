"""Reads the QR code of a sheet that sheetscan printed. It lies below the penalty boxes."""

from sheetscan.rules.qr_label import Label, parse_label
from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.qr_reader import read_qr_codes
from sheetscan.vision.views import Pyramid, qr_view


def read_label(pyramid: Pyramid, penalties: Array) -> Label | None:
    """`penalties` are the poses of those boxes, if they were found."""
    texts = read_qr_codes(qr_view(pyramid, penalties[-1])) if len(penalties) else ()
    return next(filter(None, map(parse_label, texts)), None)
