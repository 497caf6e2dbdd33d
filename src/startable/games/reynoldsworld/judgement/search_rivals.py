"""Estimates when each planet will be taken, from where the rivals are heading, and so what cargo will earn there."""

from typing import Final

from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT
from startable.games.reynoldsworld.rules.space import NO_PLANET, PLANETS
from startable.games.reynoldsworld.rules.table import NEVER, Table

_FOLLOWS_PREDICTION: Final = 0.7
"""The chance that a rival lands where and when this bot would in its place."""
_LANDINGS_A_ROUND: Final = 0.4
"""How often a rival lands when its course is unknown."""
_PRICE_EXPONENT: Final = 4
"""Such a rival chooses among the planets in proportion to this power of their prices."""
_ROUND_TRIP: Final = 3

Heading = tuple[int, int]
"""A rival's next planet and the round of its arrival, or NO_PLANET and the first round in which it may land."""


class RivalArrivals:
    def __init__(self, table: Table, headings: list[Heading]) -> None:
        box = table.box
        self._landings = [[0.0] * PLANETS for _ in range(box.rounds + 1)]
        """By round and planet, the chance that somebody else lands."""
        if table.players == 1:
            for round in range(max(table.round, FIRST_FLIGHT), box.rounds + 1):
                self._landings[round] = [1 / box.rival_die] * PLANETS
        for planet, round in headings:
            self._expect(table, planet, round)

    def _expect(self, table: Table, target: int, arrival: int) -> None:
        weights = [float(_best_price(table, planet) ** _PRICE_EXPONENT) for planet in range(PLANETS)]
        for round in range(arrival, table.box.rounds + 1):
            for planet in range(PLANETS):
                chance = _LANDINGS_A_ROUND * weights[planet] / sum(weights)
                if target != NO_PLANET and round < arrival + _ROUND_TRIP:
                    chance = (
                        _FOLLOWS_PREDICTION
                        if (planet, round) == (target, arrival)
                        else chance * (1 - _FOLLOWS_PREDICTION)
                    )
                self._landings[round][planet] += (1 - self._landings[round][planet]) * chance

    def points(self, table: Table, planet: int, arrival: int, colonists: float, supplies: float) -> float:
        first = 0.0
        if table.founded[planet] == NEVER:
            first = 1.0
            for round in range(table.round, arrival):
                first *= 1 - self._landings[round][planet]
        for_colonists = first * min(colonists, supplies) * table.first_rates[planet]
        for_colonists += (1 - first) * colonists * table.later_rate(planet)
        return for_colonists + supplies * table.supply_rates[planet]

    def for_one_hold(self, table: Table, planet: int, arrival: int) -> float:
        """The points that one hold earns with the best cargo: all of one kind, or half of each."""
        pure = max(float(table.supply_rates[planet]), self.points(table, planet, arrival, 1.0, 0.0))
        return max(pure, self.points(table, planet, arrival, 0.5, 0.5))

    def first_colony(self, table: Table) -> list[float]:
        """By the round of the arrival, the bonus that can be expected."""
        bonuses = [0.0] * (table.box.rounds + 1)
        if table.first_colony_round() == NEVER:
            unfounded = 1.0
            for round in range(table.round, table.box.rounds + 1):
                bonuses[round] = unfounded * table.box.first_colony[round]
                unfounded *= max(0.0, 1 - sum(self._landings[round], 0.0))
        return bonuses


def _best_price(table: Table, planet: int) -> int:
    """The most that two holds can earn there."""
    return table.supply_rates[planet] + max(table.supply_rates[planet], table.first_rates[planet])
