"""Sheets that lie on each other: each printed box belongs to one of them."""

from dataclasses import replace

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.confirm import Grid

MOST_COVERED = 0.3
"""A share of the numbers. With more of them under another sheet, a sheet is not read."""
NEARER = 1.5
"""Times. Penalty boxes that lie about as near to two sheets are left to neither."""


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
    """A number goes to the grid that fits better, and penalty boxes to the nearer one."""
    claims, better = [], True
    for other in best_first:
        if other is grid:
            better = False
            continue
        numbers, penalties = _numbers(other), other.penalty_poses[..., 2]
        if not better:
            numbers = numbers[~_under(other, [_numbers(grid)]).covered(numbers[..., None])]
        claims.append(numbers)
        if len(penalties) and _distance(other, penalties) < NEARER * _distance(grid, penalties):
            claims.append(penalties)
    return claims


def _distance(grid: Grid, points: Array) -> float:
    return float(np.linalg.norm(grid.cells.poses[..., 2] - points.mean(0), axis=1).min())
