"""What each side of `vision/platform` has to do. This file runs natively and in the browser."""

import numpy as np

from sheetscan.vision.platform.imaging import jpeg, shrink, upright, warp
from sheetscan.vision.platform.qr_reader import read_qr_codes

_QR_ROWS = (
    *(0x1FCC7F, 0x105341, 0x175B5D, 0x17425D, 0x174F5D, 0x104641, 0x1FD57F),
    *(0x000800, 0x0ECF06, 0x0AB8F6, 0x0AEAA7, 0x192741, 0x054D38, 0x001D6B),
    *(0x1FCC78, 0x105355, 0x174B3C, 0x1750CE, 0x1755E8, 0x105A71, 0x1FC890),
)
"""The text SS1/C/Zoë, one bit a module."""


def _noise(*shape):
    return np.random.default_rng(1).integers(0, 256, shape, dtype=np.uint8)


def _differ_by(a, b):
    assert a.shape == b.shape
    return np.abs(a.astype(float) - b).max()


def check_a_shifted_view_is_black_beyond_the_edge():
    picture = _noise(6, 8, 3)
    view = warp(picture, np.array([[1.0, 0, -2], [0, 1, 1]]), (11, 7))
    assert view.dtype == np.uint8
    assert _differ_by(view, np.pad(picture[1:], ((0, 2), (2, 1), (0, 0)))) == 0


def check_a_view_blends_neighbours_and_fades_at_the_edge():
    picture = np.array([[0, 100], [40, 200]], np.uint8)[..., None].repeat(3, 2)
    view = warp(picture, np.array([[1, 0, 0.5], [0, 1, 0.5]]), (2, 2))
    assert view[..., 1].tolist() == [[85, 75], [60, 50]]


def check_halves_are_rounded_alike():
    """The networks run in 8 bits, where the least difference in a view can grow."""
    picture = np.array([[0, 1, 2, 3]] * 2, np.uint8)[..., None].repeat(3, 2)
    assert warp(picture, np.array([[1, 0, 0.5], [0, 1, 0]]), (3, 1))[0, :, 0].tolist() == [0, 2, 2]
    assert shrink(picture, (2, 1))[0, :, 0].tolist() == [1, 3]


def check_a_view_in_perspective():
    rows, columns = np.mgrid[:60, :80]
    ramps = np.dstack([3 * columns, 4 * rows, rows + columns]).astype(np.uint8)
    matrix = np.array([[1.2, 0.3, 4], [-0.1, 1.1, 9], [0.004, 0.002, 1]])
    x, y, depth = np.tensordot(matrix, [columns[:30, :40], rows[:30, :40], np.ones((30, 40))], 1)
    expected = np.dstack([3 * x, 4 * y, x + y]) / depth[..., None]
    assert _differ_by(warp(ramps, matrix, (40, 30)), expected) < 0.7


def check_views_of_a_part_and_of_a_grey_picture():
    for picture in (_noise(9, 9, 3)[1:7, ::2], _noise(6, 5)):
        assert _differ_by(warp(picture, np.eye(3), (5, 6)), picture) == 0


def check_a_view_of_fractions_is_not_rounded():
    view = warp(np.array([[0, 1, -2]], np.float32), np.array([[1, 0, 0.25], [0, 1, 0]]), (2, 1))
    assert (view.dtype, view.tolist()) == (np.float32, [[0.25, 0.25]])


def check_shrinking_takes_means():
    picture = _noise(12, 24, 3)
    for factor in (2, 3, 4):
        means = picture.reshape(12 // factor, factor, -1, factor, 3).mean((1, 3))
        assert _differ_by(shrink(picture, (24 // factor, 12 // factor)), means) <= 0.5
    means = picture.repeat(2, 0).repeat(2, 1).reshape(8, 3, 16, 3, 3).mean((1, 3))
    assert _differ_by(shrink(picture, (16, 8)), means) <= 0.5


def check_every_orientation():
    stored = np.array([[1, 2, 3], [4, 5, 6]], np.uint8)[..., None].repeat(3, 2)
    shown = ("123 456", "321 654", "654 321", "456 123")
    shown += ("14 25 36", "41 52 63", "63 52 41", "36 25 14")
    for orientation, expected in [(None, shown[0]), *enumerate(shown, 1)]:
        rows = upright(stored, orientation)[..., 0].tolist()
        assert " ".join("".join(map(str, row)) for row in rows) == expected


def check_a_jpeg_has_the_pictures_size_and_follows_the_quality():
    rough, fine = (jpeg(_noise(30, 50, 3), quality) for quality in (30, 90))
    frame = fine.index(b"\xff\xc0")
    assert (fine[:2], fine[frame + 5 : frame + 9]) == (b"\xff\xd8", bytes([0, 30, 0, 50]))
    assert len(rough) < 0.7 * len(fine)


def check_a_qr_code_is_read_at_every_turn():
    dark = np.array([[row >> bit & 1 for bit in range(21)][::-1] for row in _QR_ROWS])
    picture = (220 - 180 * np.pad(dark, 4)).astype(np.uint8).repeat(3, 0).repeat(3, 1)
    for turns in range(4):
        assert next(read_qr_codes(np.dstack([np.rot90(picture, turns)] * 3))) == "SS1/C/Zoë"
    assert list(read_qr_codes(_noise(80, 80, 3))) == []


CHECKS = {name[6:]: check for name, check in globals().items() if name.startswith("check_")}
