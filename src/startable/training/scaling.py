"""Brings features to one scale for fitting, and weights back to the features' own."""

from typing import Any

import numpy as np
from scipy import sparse

from startable.engine.errors import StartableError
from startable.training.model import Array

_MIN_ROWS = 5
"""A feature that shows in fewer rows keeps a weight of 0."""
_MIN_SPREAD = 0.1
"""As a share of a feature's size, so that one which hardly ever changes is not blown up."""


class Scaling:
    """A feature that most rows have is standardized. A rarer one stays sparse, and is about 1 where it shows.

    So a penalty holds a rare feature's weight nearer to 0.
    """

    def __init__(self, features: Any) -> None:
        rows, self._size = features.shape
        amounts = features.data.astype(float)
        counts, sums, squares = (np.bincount(features.indices, by, self._size) for by in (None, amounts, amounts**2))
        dense = counts > rows / 2
        self._dense, self._sparse = np.flatnonzero(dense), np.flatnonzero(~dense & (counts >= _MIN_ROWS))
        self._used = np.concatenate([self._dense, self._sparse])
        if not self._used.size:
            raise StartableError("The game's features are zero in nearly all of these positions.")
        self._means = np.where(dense, sums / rows, 0)
        sizes = np.sqrt(squares / np.maximum(counts, 1))
        spreads = np.sqrt(np.maximum(squares / rows - self._means**2, 0))
        self._scales = np.maximum(np.where(dense, np.maximum(spreads, _MIN_SPREAD * sizes), sizes), 1e-6)

    def apply(self, features: Any) -> Any:
        centred = features[:, self._dense].toarray() - self._means[self._dense].astype(np.float32)
        scaled = sparse.hstack([sparse.csr_matrix(centred), features[:, self._sparse]], format="csr")
        scaled.data /= self._scales[self._used].astype(np.float32)[scaled.indices]
        return scaled

    def undo(self, weights: Array, biases: Array) -> tuple[Array, Array]:
        """`weights` has a row for each scaled feature, and a column for each of `biases`."""
        own = np.zeros((self._size, weights.shape[1]))
        own[self._used] = weights / self._scales[self._used, None]
        return own, biases - self._means @ own
