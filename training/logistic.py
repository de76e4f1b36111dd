"""Logistic regression, for fitting the reader's few numbers to new weights."""

import numpy as np
from scipy.optimize import minimize

from sheetscan.vision.arrays import Array, sigmoid


def logistic_fit(
    terms: Array, truth: Array, odds: Array | float = 0, stiffness: float = 0
) -> Array:
    """The weights of (examples, n) terms that best correct the log `odds`.

    `stiffness` keeps weights that few examples speak for near 0.
    """

    def cost(weights: Array) -> tuple[float, Array]:
        guess = odds + terms @ weights
        error = np.logaddexp(0, guess).sum() - guess @ truth + stiffness * weights @ weights / 2
        return error, terms.T @ (sigmoid(guess) - truth) + stiffness * weights

    return np.asarray(minimize(cost, np.zeros(terms.shape[1]), jac=True).x)
