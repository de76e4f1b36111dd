"""The pictures that the networks see. Training cuts its examples with this same code.

A *pose* is a (2, 3) matrix whose columns are a box's width vector, height vector and centre,
in picture pixels.
"""

import math
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import repeat

import numpy as np

from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad, signed_area
from sheetscan.vision.platform.imaging import shrink, warp

LARGEST_STEP = 1.6
"""Pixels. Sampling more sparsely would drop hairlines between the samples."""
FIELD_INSIDE = 0.7
"""The share of a field's sides that is clear of its outline."""
CANVAS_SIZE = (320, 224)
CANVAS_FRAME = np.array([[44, 44], [252, 44], [252, 116], [44, 116]], float)
WIDE_MARGIN = (64, 48)
ZOOM_SIZE = (320, 256)
ZOOM_FRAME = np.array([[70, 80], [250, 80], [250, 150], [70, 150]], float)
PATCH_SIZE, LONG_PATCH_SIZE = (160, 96), (256, 96)
BOX_SIDE = 32
CLOSE_SIZE = (64, 48)
TILE_SIZE = (32, 48)
WORD_HEIGHT = 32
WORD_WIDTHS = (64, 104, 168)
TOTAL_HEIGHT = 40
TOTAL_WIDTHS = (64, 128)

BOX_CONTEXT = 1.3
_CLOSE_CONTEXT = (1.955, 1.467)
TILE_CONTEXT = 1.7
_WIDEST_STEP = 1.9  # in box widths. Boxes that lie further apart get tiles of their own
_WORD_CONTEXT = 1.3
_WORD_MARGINS = 1.1  # left and right together, in the word's heights
_TOTAL_CONTEXT = 1.6
_TOTAL_MARGINS = 0.8  # left and right together, in the field's heights
_WIDE_TOTAL = 2.0
_GRAIN = 0.5 ** np.array([[12, 12, 5], [12, 12, 5], [24, 24, 16]])
"""A view's matrix is rounded to this: its last digits differ between platforms."""
_QR_MIDDLE, _QR_CONTEXT, _QR_SIDE = (-1.0, 2.5), 5.2, 208


class Pyramid:
    """A picture and its halvings, made when first needed."""

    def __init__(self, picture: Array) -> None:
        self.picture, self._levels = picture, [picture]
        self.height, self.width = picture.shape[:2]
        self.pixels_viewed = 0
        """A measure of the work so far that is the same on every machine."""

    def _level(self, index: int) -> Array:
        while len(self._levels) <= index:
            last = self._levels[-1]
            height, width = max(last.shape[0] // 2, 1), max(last.shape[1] // 2, 1)
            even = last[: 2 * height, : 2 * width]
            self._levels.append(shrink(even, (width, height)))
        return self._levels[index]

    @cached_property
    def checksum(self) -> int:
        """Of a sample of its pixels, which tells one photo from another."""
        step = max(1, min(self.width, self.height) // 100)
        return zlib.crc32(self.picture[::step, ::step].tobytes())

    def shows(self, points: Array) -> bool:
        return bool(((points >= 0) & (points <= (self.width, self.height))).all())

    def view(self, to_picture: Array, size: tuple[int, int], step: float) -> Array:
        """A view of `size` (width, height), whose pixels lie about `step` picture pixels apart.

        `to_picture` is a 2 x 3 or 3 x 3 matrix. Beyond the picture's edge the view is black.
        """
        return np.asarray(self.views(to_picture[None], size, np.array([step]))[0])

    def views(self, to_picture: Array, size: tuple[int, int], steps: Array) -> Array:
        """The same for many matrices at once."""
        self.pixels_viewed += len(to_picture) * size[0] * size[1]
        levels = np.ceil(np.log2(np.maximum(steps / LARGEST_STEP, 1)))
        scales = 0.5 ** levels[:, None, None]
        matrices = to_picture.astype(float)
        depths = matrices[:, 2:] if matrices.shape[1] == 3 else np.array([0, 0, 1])
        matrices[:, :2] = matrices[:, :2] * scales + (scales - 1) / 2 * depths
        if matrices.shape[1] == 3:
            matrices /= matrices[:, 2:, 2:]
        grain = _GRAIN[: matrices.shape[1]]
        matrices = (matrices / grain).round() * grain
        pictures = map(self._level, levels.astype(int).tolist())
        return np.array(list(map(warp, pictures, matrices, repeat(size))))


def canvas_view(pyramid: Pyramid, frame: Array) -> tuple[Array, Array]:
    """The sheet with its frame on CANVAS_FRAME, and the homography from canvas to picture."""
    to_picture = quad_to_quad(CANVAS_FRAME, frame)
    step = math.sqrt(abs(signed_area(frame)) / signed_area(CANVAS_FRAME))
    return pyramid.view(to_picture, CANVAS_SIZE, step), to_picture


def wide_view(pyramid: Pyramid, to_picture: Array) -> Array:
    """The canvas with WIDE_MARGIN more on every side."""
    left, top = WIDE_MARGIN
    step = math.sqrt(
        abs(signed_area(project(to_picture, CANVAS_FRAME))) / signed_area(CANVAS_FRAME)
    )
    size = CANVAS_SIZE[0] + 2 * left, CANVAS_SIZE[1] + 2 * top
    return pyramid.view(to_picture @ [[1, 0, -left], [0, 1, -top], [0, 0, 1]], size, step)


def patch_view(
    pyramid: Pyramid, to_picture: Array, centre: Array, size: tuple[int, int] = PATCH_SIZE
) -> tuple[Array, Array]:
    """The canvas around a point at twice the size, and the affine matrix back to the canvas."""
    left, top = centre - np.array(size) / 4
    to_canvas = np.array([[0.5, 0, left], [0, 0.5, top], [0, 0, 1]])
    step = math.sqrt(abs(signed_area(project(to_picture, centre + UNIT_SQUARE / 2))))
    return pyramid.view(to_picture @ to_canvas, size, step), to_canvas


def _around(
    pyramid: Pyramid, poses: Array, reach: tuple[float, float], size: tuple[int, int]
) -> Array:
    """Views for (n, 2, 3) poses; `reach` is how many boxes wide and high each is."""
    (width, height), (across, down) = size, (reach[0] / size[0], reach[1] / size[1])
    to_box = [
        [across, 0, -across * (width - 1) / 2],
        [0, down, -down * (height - 1) / 2],
        [0, 0, 1],
    ]
    return _sampled(pyramid, poses @ to_box, size)


def _sampled(pyramid: Pyramid, matrices: Array, size: tuple[int, int]) -> Array:
    areas = matrices[:, 0, 0] * matrices[:, 1, 1] - matrices[:, 0, 1] * matrices[:, 1, 0]
    return pyramid.views(matrices, size, np.sqrt(np.abs(areas)))


def box_views(pyramid: Pyramid, poses: Array) -> Array:
    """Each box with the frame or ring that may be printed around it."""
    return _around(pyramid, poses, (BOX_CONTEXT, BOX_CONTEXT), (BOX_SIDE, BOX_SIDE))


def close_view(pyramid: Pyramid, pose: Array) -> Array:
    """A box in more detail, and the near parts of its neighbours."""
    return np.asarray(_around(pyramid, pose[None], _CLOSE_CONTEXT, CLOSE_SIZE)[0])


def qr_view(pyramid: Pyramid, last_penalty: Array) -> Array:
    """Where our own sheets have their code."""
    pose = np.column_stack([last_penalty[:, :2], last_penalty @ (*_QR_MIDDLE, 1)])
    return np.asarray(_around(pyramid, pose[None], (_QR_CONTEXT,) * 2, (_QR_SIDE,) * 2)[0])


def label_pose(text: Array) -> Array:
    """The pose whose box view shows a row's printed name best."""
    width, height = np.hypot(*text[:, :2])
    return np.asarray(text * (0.8 * max(1, 2 * height / width), 1.7, 1))


def tiles_of(lines: list[Array]) -> tuple[Array, Array]:
    """The poses of the tiles that show these lines of boxes, and the tile that ends on each box.

    A tile reaches from the middle of one box to that of the next. Side by side they make a
    *ribbon*: the rows of the sheet, straightened box by box and laid end to end.
    """
    poses = np.concatenate(lines)
    widths, heights, centres = poses.transpose(2, 0, 1)
    steps, sides = np.diff(centres, axis=0), np.hypot(*widths.T)
    along = (steps * widths[1:]).sum(1) / sides[1:]
    joined = (along > 0.9 * np.hypot(*steps.T)) & (
        along < _WIDEST_STEP * np.maximum(sides[1:], sides[:-1])
    )
    joined[np.cumsum([len(line) for line in lines[:-1]], dtype=int) - 1] = False
    first, last = np.append(True, ~joined), np.append(~joined, True)
    # A lock's own height would put a seam through the number before it.
    heights = np.where((last & ~first)[:, None], np.roll(heights, 1, 0), heights)
    alone, still = 1.1 * widths, np.zeros((1, 2))
    after = np.where(last[:, None], alone, np.vstack([steps, still]))
    before = np.where(first[:, None], after, np.vstack([still, steps]))
    after = np.where(last[:, None], before, after)
    rising = np.where(first[:, None], heights, (heights + np.roll(heights, 1, 0)) / 2)
    places = np.arange(len(poses)) + np.cumsum(first) - 1
    tiles = np.empty((places[-1] + 2, 2, 3))
    tiles[places] = np.stack([before, rising * TILE_CONTEXT, centres - before / 2], -1)
    ends = np.stack([after, heights * TILE_CONTEXT, centres + after / 2], -1)
    tiles[places[last] + 1] = ends[last]
    return tiles, places


def ribbon_view(pyramid: Pyramid, tiles: Array) -> Array:
    views = _around(pyramid, tiles, (1, 1), TILE_SIZE)
    return np.asarray(views.swapaxes(0, 1).reshape(TILE_SIZE[1], -1, 3))


def word_view(pyramid: Pyramid, pose: Array) -> Array:
    """A written word, stretched to the nearest of WORD_WIDTHS."""
    aspect = float(_aspects(pose[None])[0])
    natural = (aspect + _WORD_MARGINS) * WORD_HEIGHT / _WORD_CONTEXT
    width = min(WORD_WIDTHS, key=lambda each: abs(math.log(each / natural)))
    reach = 1 + _WORD_MARGINS / aspect, _WORD_CONTEXT
    return np.asarray(_around(pyramid, pose[None], reach, (width, WORD_HEIGHT))[0])


def _aspects(poses: Array) -> Array:
    width, height = np.hypot(poses[:, 0, :2], poses[:, 1, :2]).T
    return np.asarray(width / height)


def total_views(pyramid: Pyramid, poses: Array) -> list[Array]:
    """Fields for handwritten numbers, with room for digits that spill over."""
    aspects, found = _aspects(poses), dict[int, Array]()
    roomy = poses.copy()
    roomy[..., 0] *= 1 + _TOTAL_MARGINS / aspects[:, None]
    for width, own in zip(
        TOTAL_WIDTHS, (aspects <= _WIDE_TOTAL, aspects > _WIDE_TOTAL), strict=True
    ):
        if own.any():
            views = _around(pyramid, roomy[own], (1, _TOTAL_CONTEXT), (width, TOTAL_HEIGHT))
            found |= zip(np.flatnonzero(own).tolist(), views, strict=True)
    return [found[n] for n in range(len(poses))]


def inside_fields(views: list[Array], poses: Array) -> Iterator[Array]:
    """Of each total view, the part that is clear of the field's outline."""
    top = round(TOTAL_HEIGHT * (1 - FIELD_INSIDE / _TOTAL_CONTEXT) / 2)
    shares = FIELD_INSIDE / (1 + _TOTAL_MARGINS / _aspects(poses))
    for view, share in zip(views, shares.tolist(), strict=True):
        left = int(view.shape[1] * (1 - share) / 2)
        yield view[top:-top, left:-left]
