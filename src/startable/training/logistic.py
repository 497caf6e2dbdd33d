"""Logistic regression on targets between 0 and 1.

scikit-learn's takes only classes. Giving it each row as won and as lost would double the time and the memory.
"""

from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from startable.training.model import Array

_MAX_STEPS = 150
_USUAL_CURVATURE = 0.2


def logistic_regression(features: Any, targets: Array, weights: Array, penalty: float, start: Array) -> Array:
    """The slopes and then the intercept with the least weighted log loss plus `penalty` / 2 times the slopes' squares.

    `features` is a sparse matrix of float32.
    """
    # L-BFGS works in units in which each weight is about as uncertain as the next, or rare features would be slow.
    spreads = np.append(features.power(2).T @ weights.astype(np.float32), weights.sum())
    units = 1 / np.sqrt(_USUAL_CURVATURE * spreads + penalty)

    def loss_and_gradient(point: Array) -> tuple[float, Array]:
        slopes, intercept = (point * units)[:-1], point[-1] * units[-1]
        log_odds = (features @ slopes.astype(np.float32)).astype(float) + intercept
        errors = weights * (expit(log_odds) - targets)
        loss = weights @ (np.logaddexp(0, log_odds) - targets * log_odds) + penalty / 2 * slopes @ slopes
        return loss, np.append(features.T @ errors.astype(np.float32) + penalty * slopes, errors.sum()) * units

    options = {"maxiter": _MAX_STEPS, "gtol": 0.01, "ftol": 1e-8}
    found: Array = minimize(loss_and_gradient, start / units, jac=True, method="L-BFGS-B", options=options).x * units
    return found
