"""Bold patterns for a table. They can blind the locator, or pass for a sheet's rows."""

import string

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect
from training.synth.materials import Materials
from training.synth.rng import Rng, grey

_SIDE = 640


def pattern(rng: Rng, materials: Materials) -> Array:
    """A square texture: striped cloth, plaid or a page of text."""
    kind = rng.pick({"stripes": 5, "plaid": 2, "text": 4})
    if kind == "text":
        return _text(rng, materials)
    stripes = _stripes(rng)
    return stripes if kind == "stripes" else stripes // 2 + stripes.swapaxes(0, 1) // 2


def _stripes(rng: Rng) -> Array:
    shades = rng.colour(100, 255), rng.colour(0, 70), *(rng.colour() for _ in range(4))
    count, usual = rng.choice([2, 2, 3, 4, 6]), rng.spread(5, 45)
    widths = np.resize([usual * rng.spread(0.35, 2) for _ in range(count)], _SIDE)
    widths *= np.exp(rng.normal(_SIDE) * rng.choice([0, 0.2, 0.5]))
    line = np.array(shades, np.uint8)[np.searchsorted(widths.cumsum(), range(_SIDE)) % count]
    return np.repeat(line[None], _SIDE, 0)


def _text(rng: Rng, materials: Materials) -> Array:
    """Columns of paragraphs, some in colour."""
    canvas = Canvas(np.full((_SIDE, _SIDE, 3), grey(rng.uniform(190, 255)), np.uint8), 1)
    font, line = rng.choice(rng.choice(materials.fonts)), rng.spread(9, 50)
    letters = rng.randint(14, 36)
    signs = string.ascii_lowercase + " " * 6 + string.digits * rng.choice([0, 0, 1, 6])
    width = letters * line * 0.42
    for x in np.arange(width / 2, _SIDE + width / 2, width * 1.1):
        ink = grey(20)
        for y in np.arange(line / 2, _SIDE, line):
            if rng.maybe(0.18):
                ink = rng.colour(0, 220) if rng.maybe(0.4) else grey(20)
            else:
                words = "".join(rng.choices(signs, k=letters))
                canvas.text(words, Rect(x, y, width, line * 0.75), font, ink)
    return canvas.pixels
