"""A value while it is being fitted: the same sums as a bot's, over many positions at once."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from startable.engine.features import MAX_LOG_ODDS
from startable.engine.hooks.value import POINTS, Unit

Array = NDArray[Any]


@dataclass(frozen=True)
class Positions:
    """Rows of features. Every field has an item for each row, and the rows of one leaf lie together."""

    features: Any
    """A sparse matrix."""
    outcomes: Array
    targets: Array
    """What the value should be, by TD(λ)."""
    weights: Array
    games: Array
    """A number for the row's game."""
    opens_leaf: Array
    shared: Array
    """Whether the rows of this leaf are rivals' chances, which add up to 1."""

    def __len__(self) -> int:
        return len(self.outcomes)

    def only(self, chosen: Array) -> "Positions":
        return Positions(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @staticmethod
    def joined(parts: list["Positions"]) -> "Positions":
        rest = (np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Positions)[1:])
        return Positions(sparse.vstack([part.features for part in parts], format="csr"), *rest)


@dataclass(frozen=True)
class Model:
    predicts: Unit
    bias: float
    linear: Array
    inputs: Array
    """The hidden layer's weights, with a row for each feature and a column for each unit."""
    biases: Array
    outputs: Array
    sharpness: float = 1.0

    @staticmethod
    def of_linear(predicts: Unit, bias: float, linear: Array) -> "Model":
        return Model(predicts, bias, linear, np.zeros((len(linear), 0)), np.zeros(0), np.zeros(0))

    def raw(self, features: Any) -> Array:
        """Log-odds or points."""
        raw: Array = self.bias + (features @ self.linear.astype(np.float32)).astype(float)
        if self.outputs.size:
            raw += np.maximum(features @ self.inputs.astype(np.float32) + self.biases, 0) @ self.outputs
        return raw

    def values(self, positions: Positions, raw: Array | None = None) -> Array:
        raw = self.raw(positions.features) if raw is None else raw
        if self.predicts == POINTS:
            return raw
        chances = expit(np.maximum(raw, -MAX_LOG_ODDS))
        powers, leaves = chances**self.sharpness, np.cumsum(positions.opens_leaf) - 1
        values: Array = np.where(positions.shared, powers / np.bincount(leaves, powers)[leaves], chances)
        return values

    def rescaled(self, scale: float, shift: float) -> "Model":
        return replace(self, bias=self.bias * scale + shift, linear=self.linear * scale, outputs=self.outputs * scale)


def loss(predicts: Unit, positions: Positions, values: Array) -> float:
    """Against the outcomes: the log loss of chances, or the root of the mean squared error of points."""
    outcomes = positions.outcomes
    if predicts == POINTS:
        return float(np.sqrt(np.average((values - outcomes) ** 2, weights=positions.weights)))
    values = np.clip(values, 1e-9, 1 - 1e-9)
    return float(-np.average(outcomes * np.log(values) + (1 - outcomes) * np.log1p(-values), weights=positions.weights))
