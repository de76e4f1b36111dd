"""The texts of the QR codes in a small picture."""

from collections.abc import Iterator

import cv2
import zxingcpp

from sheetscan.vision.platform.imaging import Picture


def read_qr_codes(picture: Picture) -> Iterator[str]:
    # Not a global: one that outlives a frozen collector makes nanobind report leaks on exit.
    qr = zxingcpp.barcode_formats_from_str("QRCode")
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    yield from (code.text for code in zxingcpp.read_barcodes(grey, qr, try_rotate=False))
    # A code of two pixels a module needs sharpening.
    sharp = cv2.addWeighted(grey, 2.5, cv2.GaussianBlur(grey, (0, 0), 2.5), -1.5, 0)
    yield from (code.text for code in zxingcpp.read_barcodes(sharp, qr, try_rotate=False))
