"""A pawn's cheapest way to the centre, and how a change to one card would alter its cost."""

from typing import Final

from startable.games.void.judgement.costs import ONE_ENERGY, UNREACHABLE, CardCost, CostMap
from startable.games.void.rules import grid
from startable.games.void.rules.grid import CENTRE, OUTSIDE, SIDES
from startable.games.void.rules.table import Explorer

_EDGES: Final = grid.CELLS * SIDES
_START_OVER: Final = 60
"""The extra cost of starting again from outside: the energy spent to get there, and the time lost."""


def _edge_beyond(edge: int) -> int:
    onward = grid.beyond(edge // SIDES, edge % SIDES)
    return OUTSIDE if onward == OUTSIDE else onward * SIDES + grid.opposite(edge % SIDES)


_FACING: Final[list[int]] = [_edge_beyond(edge) for edge in range(_EDGES)]
"""For each side of each cell, the side of the next cell that touches it."""
_CROSSINGS: Final[list[int]] = [1 << side | 1 << (side ^ other) for side in range(SIDES) for other in range(SIDES)]
"""At `side * SIDES + other`, the set of the two sides `side` and `side ^ other`."""


def _shortest_paths(card_costs: list[CardCost], costs: list[int], closed: int) -> list[int]:
    """Fills in `costs` with the cheapest cost of arriving at each side of each cell, never crossing `closed`.

    Crossing a card costs the same in both directions, so this serves from the pawn and from the centre.
    """
    queue: list[int] = []
    waiting = [False] * grid.CELLS
    for start in range(grid.CELLS):
        first = start * SIDES
        if costs[first] + costs[first + 1] + costs[first + 2] + costs[first + 3] < SIDES * UNREACHABLE:
            queue.append(start)
    head = 0
    while head < len(queue):
        cell = queue[head]
        head += 1
        waiting[cell] = False
        if cell == CENTRE or cell == closed:
            continue
        across = card_costs[cell]
        edge = cell * SIDES
        for side in range(SIDES):
            reached = _FACING[edge + side]
            if reached == OUTSIDE:
                continue
            # It came in by the side opposite, or by one of the two beside.
            row = side * SIDES
            cost = costs[edge + (side ^ 2)] + across[_CROSSINGS[row + 2]]
            turning = costs[edge + (side ^ 1)] + across[_CROSSINGS[row + 1]]
            if turning < cost:
                cost = turning
            turning = costs[edge + (side ^ 3)] + across[_CROSSINGS[row + 3]]
            if turning < cost:
                cost = turning
            if cost < costs[reached]:
                costs[reached] = cost
                if not waiting[reached >> 2]:
                    waiting[reached >> 2] = True
                    queue.append(reached >> 2)
    return costs


class Route:
    def __init__(self, cost_map: CostMap, explorer: Explorer, exits: int) -> None:
        self.cost_map = cost_map
        self._explorer = explorer
        self._exits = exits
        self._last_step = cost_map.box.advance_cost * ONE_ENERGY
        to_centre = [UNREACHABLE] * _EDGES
        for side in range(SIDES):
            to_centre[grid.beyond(CENTRE, side) * SIDES + grid.opposite(side)] = self._last_step
        self._to_centre = _shortest_paths(cost_map.card_costs, to_centre, OUTSIDE)
        """For each side of each cell, the cost of the rest of the way once a pawn leaves by it."""
        self._from_pawn: list[int] = []
        self._detours: dict[int, int] = {}

        self.cells: list[int] = []
        """The cards to cross, in order, ending with the centre. Empty if it is best to start over."""
        self.sides: list[int] = []
        """For each of them, the sides on which it needs exits."""
        self.cost = self._plan()

    def cost_from(self, cell: int, exits: int) -> int:
        """The cost for a pawn that stood on `cell`, if that card had those exits."""
        best = self._from_outside()[0] + _START_OVER
        for side in range(SIDES):
            if grid.has(exits, side):
                best = min(best, self._to_centre[cell * SIDES + side], self._stepping_back(cell, side))
        return best

    def cost_with(self, cell: int, card_cost: CardCost) -> int:
        """The cost if `cell` had that crossing cost."""
        if not self._from_pawn:
            self._from_pawn = _shortest_paths(self.cost_map.card_costs, self._departures(), OUTSIDE)
        best = self.cost_avoiding(cell)
        for entry in range(SIDES):
            before = self._from_pawn[cell * SIDES + entry]
            if before < best:
                best = min(best, before + self._best_exit(card_cost, cell, entry)[0])
        return best

    def cost_avoiding(self, cell: int) -> int:
        if cell not in self.cells:
            return self.cost
        if cell not in self._detours:
            costs = _shortest_paths(self.cost_map.card_costs, self._departures(), cell)
            self._detours[cell] = min(costs[CENTRE * SIDES : (CENTRE + 1) * SIDES]) + self._last_step
        return self._detours[cell]

    def _plan(self) -> int:
        here = self._explorer.cell
        cost, entry = self._from_outside()
        if here == OUTSIDE:
            self._follow(self._explorer.corner, entry)
            return cost
        cost = self.cost_from(here, self._exits)
        for side in range(SIDES):
            if grid.has(self._exits, side) and self._to_centre[here * SIDES + side] == cost:
                self._follow(grid.beyond(here, side), grid.opposite(side))
                return cost
        for side in range(SIDES):
            if grid.has(self._exits, side) and self._stepping_back(here, side) == cost:
                self.cells.append(grid.beyond(here, side))
                self.sides.append(1 << grid.opposite(side))
                self._follow(here, side)
                return cost
        return cost

    def _follow(self, cell: int, entry: int) -> None:
        while cell != CENTRE:
            side = self._best_exit(self.cost_map.card_costs[cell], cell, entry)[1]
            self.cells.append(cell)
            self.sides.append(1 << entry | 1 << side)
            cell, entry = grid.beyond(cell, side), grid.opposite(side)
        self.cells.append(CENTRE)
        self.sides.append(1 << entry)

    def _best_exit(self, card_cost: CardCost, cell: int, entry: int) -> tuple[int, int]:
        """The cost from entering a card to the centre, and the side to leave it by."""
        best, best_side = UNREACHABLE, entry
        for side in range(SIDES):
            if side != entry:
                cost = card_cost[1 << entry | 1 << side] + self._to_centre[cell * SIDES + side]
                if cost < best:
                    best, best_side = cost, side
        return best, best_side

    def _from_outside(self) -> tuple[int, int]:
        """The cost from outside, and the side of the corner card to enter by."""
        corner = self._explorer.corner
        best, best_entry = UNREACHABLE, 0
        for entry in range(SIDES):
            if grid.has(grid.OUTER_EXITS[corner], entry):
                cost = self._best_exit(self.cost_map.card_costs[corner], corner, entry)[0]
                if cost < best:
                    best, best_entry = cost, entry
        return best, best_entry

    def _stepping_back(self, cell: int, side: int) -> int:
        """The cost of stepping off a card, boring it and returning, since nobody can bore the card that they are on."""
        neighbour = grid.beyond(cell, side)
        if neighbour == OUTSIDE or neighbour == CENTRE:
            return UNREACHABLE
        card_costs = self.cost_map.card_costs
        return card_costs[neighbour][1 << grid.opposite(side)] + self._best_exit(card_costs[cell], cell, side)[0]

    def _departures(self) -> list[int]:
        costs = [UNREACHABLE] * _EDGES
        here, corner = self._explorer.cell, self._explorer.corner
        for side in range(SIDES):
            if grid.has(grid.OUTER_EXITS[corner], side):
                costs[corner * SIDES + side] = 0 if here == OUTSIDE else _START_OVER
            if grid.has(self._exits, side) and grid.beyond(here, side) != OUTSIDE:
                neighbour = grid.beyond(here, side)
                costs[neighbour * SIDES + grid.opposite(side)] = 0
                costs[here * SIDES + side] = self.cost_map.card_costs[neighbour][1 << grid.opposite(side)]
        return costs
