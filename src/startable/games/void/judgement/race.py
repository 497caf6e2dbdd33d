"""Who is ahead, and how much a change to one card would help one seat against the rest."""

import math
from typing import Final

from startable.games.void.judgement.costs import MEAN_ROLL, ONE_ENERGY, CostMap, CostModel
from startable.games.void.judgement.route import Route
from startable.games.void.rules import grid, moves
from startable.games.void.rules.box import DIE_SIDES, exits_of
from startable.games.void.rules.table import Table

_RIVAL_SCALE: Final = 35.0
"""The scale of the soft minimum: a rival this much further behind has 1/e of the weight."""
_SPOILING_CHANCE: Final = 0.5
"""That a quarter turn of a card that a rival laid on its own route makes the rival bore it back."""
_BASE_UNCERTAINTY: Final = 1.5
_CARD_UNCERTAINTY: Final = 0.5
"""The uncertainty of a roll and a route's cost, in energy, and what each unknown card adds to it."""


def mean_after_roll(energy: int, cap: int) -> float:
    if energy + 2 * DIE_SIDES <= cap:
        return float(energy + MEAN_ROLL)
    total = 0
    for roll in range(2, 2 * DIE_SIDES + 1):
        total += (DIE_SIDES - abs(roll - MEAN_ROLL)) * min(energy + roll, cap)
    return total / (DIE_SIDES * DIE_SIDES)


def chance_to_afford(spare: float, unknown: int) -> float:
    """That the energy is enough, when `spare` is expected to be left after a route with that many unknown cards."""
    return 1 / (1 + math.exp(min(50.0, -spare / (_BASE_UNCERTAINTY + _CARD_UNCERTAINTY * unknown))))


def route_of(model: CostModel, table: Table, seat: int, player: int) -> Route:
    explorer = table.explorers[player]
    return Route(CostMap(model, table, seat, player), explorer, table.exits_at(explorer.cell))


class Race:
    def __init__(self, model: CostModel, table: Table, seat: int, own_route: Route | None = None) -> None:
        """`own_route` saves finding the seat's route again."""
        self._table = table
        self._seat = seat
        self._distance_discount = model.style.distance_discount
        self.routes = [
            own_route if player == seat and own_route is not None else route_of(model, table, seat, player)
            for player in range(table.players)
        ]
        self._shortfalls = [self._shortfall(player, float(route.cost)) for player, route in enumerate(self.routes)]
        self._standing = self._lead(self._shortfalls)
        self._cells_that_matter = table.occupied
        for route in self.routes:
            self._cells_that_matter |= route.cell_set
        for cell in table.explorers[seat].neighbours():
            self._cells_that_matter |= 1 << cell

    def matters(self, cell: int) -> bool:
        """Whether the cell is on somebody's route, under a pawn, or beside the seat's."""
        return grid.has(self._cells_that_matter, cell)

    def share(self, rival: int) -> float:
        """How much a rival counts in the seat's lead. The rivals' shares add up to 1."""
        if len(self.routes) == 2:
            return 1.0
        return math.exp((self._standing + self._shortfalls[self._seat] - self._shortfalls[rival]) / _RIVAL_SCALE)

    def gain(self, cell: int, card: int, face_up: bool) -> float:
        """How much further ahead the seat would be with that card in that cell."""
        shortfalls = [0.0] * len(self.routes)
        for player, route in enumerate(self.routes):
            explorer = self._table.explorers[player]
            if explorer.cell == cell:
                cost = route.cost_from(cell, exits_of(card))
            else:
                cost = route.cost_with(cell, route.cost_map.cost_at(cell, card, face_up))
            change = (cost - route.cost) * (1 - self._distance_discount * explorer.steps_to(cell))
            shortfalls[player] = self._shortfall(player, route.cost + change)
        return self._lead(shortfalls) - self._standing

    def bore_gain(self, move: moves.Move) -> float:
        """How much further ahead a bore would put the seat, by what it knows of the card."""
        table, cell = self._table, move.cell
        if grid.has(table.known_to(self._seat), cell):
            return self.gain(cell, table.bored(move), not move.quarters)
        if move.quarters == 1 and not self.routes[self._seat].crosses(cell):
            for player, rival in enumerate(table.explorers):
                if grid.has(rival.laid, cell) and self.routes[player].crosses(cell):
                    return _SPOILING_CHANCE * table.box.bore_cost * ONE_ENERGY
        return 0.0

    def _shortfall(self, player: int, cost: float) -> float:
        """The energy that a player would still have to find after the next roll, for a route of that cost."""
        table = self._table
        return cost - ONE_ENERGY * min(table.explorers[player].energy + MEAN_ROLL, table.box.energy_cap)

    def _lead(self, shortfalls: list[float]) -> float:
        """The seat's lead over a soft minimum of its rivals."""
        seat = self._seat
        if len(shortfalls) == 2:
            return shortfalls[1 - seat] - shortfalls[seat]
        nearest, weight = math.inf, 0.0
        for player, shortfall in enumerate(shortfalls):
            if player != seat:
                nearest = min(nearest, shortfall)
        for player, shortfall in enumerate(shortfalls):
            if player != seat:
                weight += math.exp((nearest - shortfall) / _RIVAL_SCALE)
        return nearest - _RIVAL_SCALE * math.log(weight) - shortfalls[seat]
