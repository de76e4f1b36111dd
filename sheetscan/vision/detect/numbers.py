"""The order of a row's numbers. Each stands there once, which settles those under a cross."""

from functools import cache

import numpy as np

from sheetscan.vision.arrays import Array


@cache
def _subsets(count: int) -> list[tuple[Array, Array, Array]]:
    """For each size: the sets of numbers as bit masks, each one's members, and it without each."""
    masks = np.arange(1 << count)
    bits = (masks[:, None] >> np.arange(count) & 1).astype(bool)
    layers = []
    for size in range(1, count + 1):
        chosen = masks[bits.sum(1) == size]
        members = bits[chosen].nonzero()[1].reshape(-1, size)
        layers.append((chosen, members, chosen[:, None] ^ 1 << members))
    return layers


def best_orders(fits: Array) -> tuple[Array, Array]:
    """From (rows, places, numbers) log-likelihoods: each place's number, and each row's sum."""
    rows, count, _ = fits.shape
    best, last = np.zeros((1 << count, rows)), np.zeros((1 << count, rows), int)
    for place, (masks, members, without) in enumerate(_subsets(count)):
        options = best[without] + fits[:, place].T[members]
        best[masks], last[masks] = options.max(1), np.take_along_axis(members, options.argmax(1), 1)
    orders, left = np.empty((rows, count), int), np.full(rows, len(best) - 1)
    for place in reversed(range(count)):
        orders[:, place] = last[left, np.arange(rows)]
        left ^= 1 << orders[:, place]
    return orders, best[-1]


def swap_margins(fits: Array, orders: Array) -> Array:
    """(rows, places, places): how much worse each row fits with two of its numbers swapped."""
    moved = np.take_along_axis(fits, orders[:, None], 2)
    own = np.einsum("rii->ri", moved)
    return np.asarray(own[:, None] + own[..., None] - moved - moved.transpose(0, 2, 1))
