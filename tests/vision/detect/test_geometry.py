from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetscan.vision.arrays import UNIT_SQUARE, contains, is_convex, project, quad_to_quad
from sheetscan.vision.detect.lattice import fit_lattice
from sheetscan.vision.detect.numbers import best_orders
from sheetscan.vision.detect.peaks import Peaks
from sheetscan.vision.detect.votes import candidates_in
from sheetscan.vision.outputs import LOCATOR_FRAME, LOCATOR_STRIDE
from sheetscan.vision.views import CANVAS_FRAME

FRAMES = st.lists(st.floats(-8, 8), min_size=8, max_size=8).map(
    lambda errors: CANVAS_FRAME + np.reshape(errors, (4, 2))
)


@given(FRAMES, FRAMES)
def test_a_homography_takes_corners_to_corners(source, target):
    assert project(quad_to_quad(source, target), source) == pytest.approx(target)
    assert is_convex(source)
    assert not is_convex(source[[0, 2, 1, 3]])
    assert contains(source, source.mean(0))
    assert not contains(source, 2 * source[0] - source.mean(0))


def peaks(centres, rows):
    count = len(rows)
    return Peaks(np.full(count, 0.9), centres, np.full((count, 2), 15), rows, np.zeros((count, 7)))


@given(FRAMES, st.sets(st.integers(0, 43), max_size=3), st.sampled_from([11, 15]), st.booleans())
def test_the_lattice_survives_a_poor_frame_and_missing_boxes(frame, missing, columns, has_locks):
    grid = np.stack(np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, 4)), -1)
    true = project(quad_to_quad(UNIT_SQUARE, frame), grid)
    numbers = peaks(true[:, :-1].reshape(-1, 2), np.repeat(range(4), columns))
    kept = [n for n in range(4 * columns) if n not in missing]
    lattice = fit_lattice(numbers[kept], peaks(true[:, -1], np.arange(4))[: 4 * has_locks])
    assert np.abs(lattice.centres - true).max() < 2
    assert ((~lattice.seen).sum(), lattice.has_locks) == (len(missing), has_locks)


@given(FRAMES, st.integers(0, 3))
def test_a_score_that_passes_for_one_row_s_lock_does_not_shear_the_lattice(frame, row):
    grid = np.stack(np.meshgrid(np.arange(13) / 11, np.linspace(0, 1, 4)), -1)
    true = project(quad_to_quad(UNIT_SQUARE, frame), grid)
    numbers = peaks(true[:, :11].reshape(-1, 2), np.repeat(range(4), 11))
    locks = peaks(true[range(4), 11 + (np.arange(4) == row)], np.arange(4))
    assert np.abs(fit_lattice(numbers, locks).centres - true[:, :12]).max() < 2


@given(FRAMES, st.integers(1, 6))
def test_sheets_that_touch_are_each_found(frame, count):
    frames = [frame * 0.5 + (0, 38 * n) for n in range(count)]
    pixels = (np.stack(np.meshgrid(np.arange(40), np.arange(40)), -1) + 0.5) * LOCATOR_STRIDE - 0.5
    output = np.full((40, 40, 3), -5.0)
    for each in frames:
        places = project(quad_to_quad(each, UNIT_SQUARE), pixels) - 0.5
        inside = (np.abs(places) < 0.55).all(-1)
        output[inside, 0], output[inside, 1:] = 5, places[inside] * LOCATOR_FRAME
    found = [candidate.frame for candidate in candidates_in(output)]
    for each in frames:
        assert min(np.abs(each - other).max() for other in found) < 12


@given(st.integers(0, 10**6))
def test_the_best_order_of_numbers_is_the_best_of_all(seed):
    fits = np.random.default_rng(seed).normal(size=(2, 5, 5))
    for row, order in zip(fits, best_orders(fits)[0], strict=True):
        assert tuple(order) == max(permutations(range(5)), key=lambda p: row[range(5), p].sum())


@given(st.integers(0, 10**6))
def test_boxes_that_lie_anyhow_give_no_lattice_or_one_with_a_frame(seed):
    rng = np.random.default_rng(seed)
    centres = rng.uniform(0, (320, rng.choice([0, 5, 224])), (44, 2))
    numbers = peaks(centres, rng.integers(0, 4, 44))
    lattice = fit_lattice(numbers, numbers[: rng.integers(5)])
    assert lattice is None or is_convex(lattice.frame)
