"""What cargo is likely to earn at each planet, given who may get there first."""

import math
from typing import Final

from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.rules.table import NEVER, Table

_RIVAL_CLAIMS: Final = 0.07
"""The chance that one other player takes a given planet in a round."""
_RIVAL_FOUNDS: Final = 0.3
"""The chance that one other player founds the first colony in a round."""

EVENLY: Final = 0
COLONISTS: Final = 1
SUPPLIES: Final = 2
"""The ways to fill a ship, in the order of `moves.FILLS`."""


def race_begins(table: Table) -> int:
    """The first round, from this one on, in which a rival may arrive at a planet."""
    return max(table.round, FIRST_FLIGHT if table.players == 1 else FIRST_FLIGHT + 1)


class ExpectedPrices:
    def __init__(self, table: Table) -> None:
        box = table.box
        self._supply = table.supply_rates
        self._first = table.first_rates
        self._later = [table.later_rate(planet) for planet in range(PLANETS)]
        self._founded = table.founded.copy()
        if table.players == 1:
            stays_open = 1 - 1 / box.rival_die
            stays_unfounded = 1 - PLANETS / box.rival_die
        else:
            stays_open = (1 - _RIVAL_CLAIMS) ** (table.players - 1)
            stays_unfounded = (1 - _RIVAL_FOUNDS) ** (table.players - 1)
        raced = [max(0, arrival - race_begins(table)) for arrival in range(box.rounds + 1)]
        self._still_open = [math.pow(stays_open, rounds) for rounds in raced]
        """By the round of arrival, the chance that a planet with no colony yet still has none."""
        bonus = box.first_colony if table.first_colony_round() == NEVER else [0] * len(raced)
        self._bonus = [bonus[arrival] * math.pow(stays_unfounded, rounds) for arrival, rounds in enumerate(raced)]
        self.best_rates = [
            [self.for_one_hold(planet, round, self.best_fill(planet, round)) for round in range(box.rounds + 1)]
            for planet in range(PLANETS)
        ]
        """By planet and round of arrival, what one hold earns with the best fill."""

    def first_colony(self, arrival: int) -> float:
        return self._bonus[arrival]

    def points(self, planet: int, arrival: int, colonists: float, supplies: float) -> float:
        first = self._still_open[arrival] if self._founded[planet] == NEVER else 0.0
        for_colonists = first * min(colonists, supplies) * self._first[planet]
        for_colonists += (1 - first) * colonists * self._later[planet]
        return for_colonists + supplies * self._supply[planet]

    def for_one_hold(self, planet: int, arrival: int, fill: int) -> float:
        colonists = 0.5 if fill == EVENLY else 1.0 if fill == COLONISTS else 0.0
        return self.points(planet, arrival, colonists, 1 - colonists)

    def best_fill(self, planet: int, arrival: int) -> int:
        worth = [self.for_one_hold(planet, arrival, fill) for fill in (EVENLY, COLONISTS, SUPPLIES)]
        return worth.index(max(worth))
