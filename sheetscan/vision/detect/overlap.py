"""Sheets that lie on each other: each printed box belongs to one of them."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import Array, distances
from sheetscan.vision.detect.confirm import Grid

MOST_COVERED = 0.3
"""A share of the numbers. With more of them under another sheet, a sheet is not read."""
NEARER = 3
"""Times. Penalty boxes that lie more evenly between two sheets are left to neither."""
UNDERNEATH, REACH = 3, 3
"""So many hidden numbers, within so many columns of a whole sheet, lie under that sheet."""


def set_apart(grids: list[Grid]) -> list[Grid]:
    """The grids that can be read, each aware of the others' boxes."""
    kept: list[Grid] = []
    for grid in sorted(grids, key=_fit, reverse=True):
        covered = _under(grid, [_numbers(other) for other in kept]).covered(grid.cells.poses)
        if covered.mean() <= MOST_COVERED * grid.convincing:
            kept.append(grid)
    return [_under(grid, _claims(grid, kept)) for grid in kept]


def _fit(grid: Grid) -> tuple[bool, float]:
    """A lattice that runs over two sheets has more numbers, but is not settled."""
    return grid.is_settled, grid.likeness * grid.cells.legible.sum() / grid.cells.legible.size


def _under(grid: Grid, centres: list[Array]) -> Grid:
    return replace(grid, foreign=np.vstack(centres)) if centres else grid


def _numbers(grid: Grid) -> Array:
    """Only clear ones: a lattice that runs under another sheet meets that one's small print."""
    clear = grid.cells.visible & (grid.cells.printed[:, 2:-1].max(1) > 0.5)
    return np.asarray(grid.cells.poses[clear, :, 2])


def _claims(grid: Grid, best_first: list[Grid]) -> list[Array]:
    """A box goes to the upper sheet. Else numbers go by their fit, and penalties by distance."""
    claims, better = [], True
    for other in best_first:
        better &= other is not grid
        if other is grid or _lies_on(grid, other):
            continue
        numbers, penalties = _numbers(other), other.penalty_poses[..., 2]
        is_own = replace(grid, foreign=_numbers(grid)).covered
        claims.append(numbers if better else numbers[~is_own(numbers[..., None])])
        if len(penalties) and (
            _lies_on(other, grid)
            or _distance(other, penalties) < NEARER * _distance(grid, penalties)
        ):
            claims.append(penalties[~is_own(penalties[..., None])])
    return claims


def _lies_on(upper: Grid, lower: Grid) -> bool:
    hidden = lower.cells.poses[~lower.cells.visible, :, 2]
    near = distances(hidden, upper.seen.poses[..., 2]).min(1) < REACH * upper.column
    return bool(upper.cells.visible.all() and near.sum() >= UNDERNEATH)


def _distance(grid: Grid, points: Array) -> float:
    return float(np.linalg.norm(grid.cells.poses[..., 2] - points.mean(0), axis=1).min())
