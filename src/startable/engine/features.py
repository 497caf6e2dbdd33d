"""The numbers that a learned value reads: their names, and one position's amounts."""

import math
from collections.abc import Iterable
from typing import Final

MAX_LOG_ODDS: Final = 30.0
"""A chance is never below that of minus this, so rivals' chances can always be divided by their sum."""


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -MAX_LOG_ODDS)))


class Names:
    """Gives each feature an index. Weights are matched to features by name, so the order is free."""

    def __init__(self) -> None:
        self.indices: dict[str, int] = {}

    def add(self, name: str) -> int:
        if name in self.indices:
            raise ValueError(f"Two features are called {name!r}.")
        index = self.indices[name] = len(self.indices)
        return index

    def block(self, name: str, *axes: Iterable[object]) -> int:
        """Adds a feature for each combination of labels, the last axis fastest. Returns the first one's index."""
        first, paths = len(self.indices), [name]
        for axis in axes:
            labels = list(axis)
            paths = [f"{path}/{label}" for path in paths for label in labels]
        for path in paths:
            self.add(path)
        return first


class Row:
    """The features of one position that are not zero. Amounts under the same index add up."""

    def __init__(self) -> None:
        self.indices: list[int] = []
        self.amounts: list[float] = []

    def add(self, index: int, amount: float) -> None:
        if amount != 0.0:
            self.indices.append(index)
            self.amounts.append(amount)

    def mark(self, index: int) -> None:
        """Adds 1."""
        self.indices.append(index)
        self.amounts.append(1.0)

    def extend(self, first: int, amounts: list[float]) -> None:
        """Adds to the features from `first` on."""
        for place in range(len(amounts)):
            self.add(first + place, amounts[place])

    def dot(self, weights: list[float]) -> float:
        total = 0.0
        for place in range(len(self.indices)):
            total += weights[self.indices[place]] * self.amounts[place]
        return total
