"""Tells the back of a sheet, as a duplex scanner saves it, from a page with print on it."""

from collections.abc import Sequence

import numpy as np

from sheetscan.rules.sheet import Sheet
from sheetscan.vision.arrays import Array, signed_area
from sheetscan.vision.page import Page

_SIDE = 1000
_WIDEST_PRINT = 16
"""In pixels at _SIDE, a power of two. What is wider is a shadow or the scanner's lid."""
_EDGE = 0.02
"""The share of each side that is left out, for the paper's own edge."""
_SPECKS = 0.003
"""The share of a page that dust, punched holes or a scribbled name may cover."""
_PAPER, _LEAST_PAPER = 150, 0.1
"""A scanner shows paper lighter than this, of 255, on at least this share of the page."""
_BARE, _FAINT = 0.1, 0.45
"""How much darker than the paper: nothing legible is paler, and no show-through is darker."""


def contrast_of(page: Page) -> float:
    """How much darker the print is than the paper around it, from 0 to 1."""
    pyramid = page.pyramid
    step = max(1, max(pyramid.width, pyramid.height) / _SIDE)
    width, height = (int(side * (1 - 2 * _EDGE) / step) for side in (pyramid.width, pyramid.height))
    if min(width, height) < 2 * _WIDEST_PRINT:
        return 1
    inside = np.array([[step, 0, _EDGE * pyramid.width], [0, step, _EDGE * pyramid.height]])
    red, green, blue = np.moveaxis(pyramid.view(inside, (width, height), step), 2, 0)
    shade = np.minimum(np.minimum(red, green), blue)  # so that yellow counts as print
    paper = 255 - _lightest_near(255 - _lightest_near(shade))
    if np.mean(paper > _PAPER) < _LEAST_PAPER:  # a dim photo, and no scan
        return 1
    reach = _WIDEST_PRINT - 1
    darker = (paper - shade[reach:-reach, reach:-reach]) / np.maximum(paper, np.float32(_PAPER))
    return float(np.quantile(darker, 1 - _SPECKS))


def _lightest_near(shade: Array) -> Array:
    reach = 1
    while reach < _WIDEST_PRINT:
        shade = np.maximum(shade[reach:], shade[:-reach])
        shade = np.maximum(shade[:, reach:], shade[:, :-reach])
        reach *= 2
    return shade


def is_bare(contrast: float) -> bool:
    return contrast < _BARE


def only_shows_through(contrast: float, sheets: Sequence[Sheet]) -> bool:
    """A faint page is a back unless a sheet on it reads the right way round."""
    return contrast < _FAINT and all(signed_area(np.array(s.corners)) < 0 for s in sheets)
