"""Evaluates weights that have a hidden layer. This is the only part of a bot that imports NumPy."""

import numpy as np

from startable.bots.weights import Weights
from startable.engine.features import Row


class Network:
    def __init__(self, weights: Weights, places: list[int]) -> None:
        """`places` has each of the game's features' place in `weights`, or -1 where they lack it."""
        units = weights.hidden
        columns = np.array([[*row, 0.0] for row in (weights.linear, *(unit.weights for unit in units))])
        self._matrix = np.ascontiguousarray(columns.T[places])
        # Each call of NumPy costs about a microsecond, so two are saved. The linear part is a unit with no floor,
        # and max(x + bias, 0) is taken as max(x, -bias) + bias, whose last term is a constant.
        self._floors = np.array([-np.inf, *(-unit.bias for unit in units)])
        self._outputs = np.array([1.0, *(unit.output for unit in units)])
        self._constant = weights.bias + sum(unit.bias * unit.output for unit in units)

    def of_row(self, row: Row) -> float:
        sums = np.dot(row.amounts, self._matrix.take(row.indices, 0))
        return float(np.maximum(sums, self._floors).dot(self._outputs)) + self._constant
