"""The texts of the QR codes in a small picture, read with ZXing's WebAssembly build."""

from collections.abc import Iterator

import browser_platform
import numpy as np

from sheetscan.vision.platform.imaging import Picture

_BLUR, _REACH = 2.5, 8


def read_qr_codes(picture: Picture) -> Iterator[str]:
    red, green, blue = np.moveaxis(picture.astype(np.float32), 2, 0)
    grey = 0.299 * red + 0.587 * green + 0.114 * blue
    yield from browser_platform.readQrCodes(_pixels(grey))
    # A code of two pixels a module needs sharpening.
    yield from browser_platform.readQrCodes(_pixels(2.5 * grey - 1.5 * _blurred(grey)))


def _pixels(grey: np.ndarray) -> Picture:
    return np.ascontiguousarray(grey.clip(0, 255) + 0.5, np.uint8)


def _blurred(grey: np.ndarray) -> np.ndarray:
    weights = np.exp(-0.5 * (np.arange(-_REACH, _REACH + 1, dtype=np.float32) / _BLUR) ** 2)
    for _ in range(2):
        padded = np.pad(grey, ((_REACH, _REACH), (0, 0)), "reflect")
        shifted = (padded[n : n + len(grey)] * w for n, w in enumerate(weights / weights.sum()))
        grey = np.transpose(sum(shifted))
    return grey
