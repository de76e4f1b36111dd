"""Reads the QR code of a sheet that sheetscan printed. It lies below the penalty boxes."""

import cv2
import numpy as np
import zxingcpp

from sheetscan.label import Label, parse_label
from sheetscan.vision.arrays import Array
from sheetscan.vision.views import Pyramid

# In penalty boxes, from the centre of the last one.
_MIDDLE = np.array([-1.0, 2.5])
_REACH = 5.2
_SIDE = 208
_QR = zxingcpp.barcode_formats_from_str("QRCode")


def read_label(pyramid: Pyramid, last_penalty: Array) -> Label | None:
    axes = last_penalty[:, :2] * _REACH / _SIDE
    origin = last_penalty @ (*(_MIDDLE - _REACH / 2), 1)
    step = float(np.sqrt(abs(np.linalg.det(axes))))
    view = pyramid.view(np.column_stack([axes, origin]), (_SIDE, _SIDE), step)
    grey = cv2.cvtColor(view, cv2.COLOR_RGB2GRAY)
    for blur in (0, 2.5):  # a code of two pixels a module needs sharpening
        if blur:
            grey = cv2.addWeighted(grey, 2.5, cv2.GaussianBlur(grey, (0, 0), blur), -1.5, 0)
        for code in zxingcpp.read_barcodes(grey, _QR, try_rotate=False):
            if label := parse_label(code.text):
                return label
    return None
