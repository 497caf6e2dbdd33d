"""Whether a value means what it says: positions grouped by their rating, beside how they came out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from startable.engine.hooks.value import CHANCE, Unit
from startable.lab.stats.estimates import Estimate, Sums

_CHANCE_EDGES = np.arange(0.05, 1, 0.1)
"""So that one band holds the positions that are rated about 70%."""
_POINT_QUANTILES = (0.2, 0.4, 0.6, 0.8)


@dataclass(frozen=True)
class Band:
    rated: float
    """The mean rating of its positions."""
    outcome: Estimate
    """Their mean outcome. The interval allows for the positions of one game having one outcome."""
    games: int


def bands(predicts: Unit, values: NDArray[Any], outcomes: NDArray[Any], games: NDArray[Any]) -> list[Band]:
    """The arrays have an item for each rating. Bands with too few games for an interval are left out."""
    edges = _CHANCE_EDGES if predicts == CHANCE else np.quantile(values, _POINT_QUANTILES)
    places, found = np.digitize(values, edges), []
    for place in np.unique(places):
        inside, sums = places == place, Sums(predicts == CHANCE)
        game_of_row = np.unique(games[inside], return_inverse=True)[1]
        for total, count in zip(np.bincount(game_of_row, outcomes[inside]), np.bincount(game_of_row), strict=True):
            sums.add(float(total), int(count))
        if sums.deals > 1 and (estimate := sums.estimate()):
            found.append(Band(float(values[inside].mean()), estimate, sums.deals))
    return found
