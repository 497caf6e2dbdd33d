"""A pawn's cheapest way to the centre, and how a change to one card would alter its cost."""

from typing import Final

from mypy_extensions import i64

from startable.games.void.judgement.costs import ONE_ENERGY, UNREACHABLE, CardCost, CostMap
from startable.games.void.judgement.paths import Paths, cost_through
from startable.games.void.rules import grid
from startable.games.void.rules.grid import CENTRE, OUTSIDE, SIDES
from startable.games.void.rules.table import Explorer

_START_OVER: Final = 60
"""The extra cost of starting again from outside: the energy spent to get there, and the time lost."""


class Route:
    def __init__(self, cost_map: CostMap, explorer: Explorer, exits: int) -> None:
        self.cost_map = cost_map
        self._explorer = explorer
        self._exits = exits
        self._last_step = cost_map.box.advance_cost * ONE_ENERGY
        paths = Paths(cost_map.card_costs)
        for side in range(SIDES):
            paths.start(grid.beyond(CENTRE, side), grid.opposite(side), self._last_step)
        paths.spread()
        self._to_centre = paths.cells
        """For each side of each cell, the cost of the rest of the way once a pawn leaves by it."""
        self._from_pawn: Paths | None = None
        self._detour_paths: Paths | None = None
        self._detours: dict[int, int] = {}

        self.cells: list[int] = []
        """The cards to cross, in order, ending with the centre. Empty if it is best to start over."""
        self.sides: list[int] = []
        """For each of them, the sides on which it needs exits."""
        self.cell_set = 0
        self.cost = 0
        self._plan()

    def crosses(self, cell: int) -> bool:
        return grid.has(self.cell_set, cell)

    def cost_from(self, cell: int, exits: int) -> int:
        """The cost for a pawn that stood on `cell`, if that card had those exits."""
        best = self._from_outside()[0] + _START_OVER
        for side in range(SIDES):
            if grid.has(exits, side):
                best = min(best, int(min(self._to_centre[cell].at(side), self._stepping_back(cell, side))))
        return best

    def cost_with(self, cell: int, card_cost: CardCost) -> int:
        """The cost if `cell` had that crossing cost."""
        return min(self.cost_through(cell, card_cost), self.cost_avoiding(cell))

    def cost_through(self, cell: int, card_cost: CardCost) -> int:
        """The same, for a pawn that had to cross it."""
        if self._from_pawn is None:
            self._from_pawn = self._started(Paths(self.cost_map.card_costs))
            self._from_pawn.spread()
        return cost_through(self._from_pawn.cells[cell], card_cost, self._to_centre[cell])

    def slack(self, cell: int) -> int:
        """What it would add to go by way of `cell`."""
        return self.cost_through(cell, self.cost_map.card_costs[cell]) - self.cost

    def cost_avoiding(self, cell: int) -> int:
        if not self.crosses(cell):
            return self.cost
        if cell not in self._detours:
            self._detours[cell] = self._cost_round(cell, UNREACHABLE + self._last_step)
        return self._detours[cell]

    def detour(self, cell: int, most: int) -> int:
        """What it adds to go round a cell of the route, up to `most`."""
        return self._cost_round(cell, self.cost + most) - self.cost

    def _cost_round(self, cell: int, most: int) -> int:
        paths = self._detour_paths = self._detour_paths or Paths(self.cost_map.card_costs)
        paths.clear()
        return self._started(paths).cost_to_centre(cell, self._to_centre, self._last_step, most)

    def _plan(self) -> None:
        here = self._explorer.cell
        if here == OUTSIDE:
            self.cost, entry = self._from_outside()
            self._follow(self._explorer.corner, entry)
            return
        self.cost = self.cost_from(here, self._exits)
        for side in range(SIDES):
            if grid.has(self._exits, side) and self._to_centre[here].at(side) == self.cost:
                self._follow(grid.beyond(here, side), grid.opposite(side))
                return
        for side in range(SIDES):
            if grid.has(self._exits, side) and self._stepping_back(here, side) == self.cost:
                self._add(grid.beyond(here, side), 1 << grid.opposite(side))
                self._follow(here, side)
                return

    def _follow(self, cell: int, entry: int) -> None:
        while cell != CENTRE:
            side: int = self._best_exit(cell, entry)[1]
            self._add(cell, 1 << entry | 1 << side)
            cell, entry = grid.beyond(cell, side), grid.opposite(side)
        self._add(CENTRE, 1 << entry)

    def _add(self, cell: int, sides: int) -> None:
        self.cells.append(cell)
        self.sides.append(sides)
        self.cell_set |= 1 << cell

    def _best_exit(self, cell: int, entry: i64) -> tuple[i64, i64]:
        """The cost from entering a card to the centre, and the side to leave it by."""
        card_cost, onward = self.cost_map.card_costs[cell], self._to_centre[cell]
        best: i64 = UNREACHABLE
        best_side = entry
        side: i64
        for side in range(SIDES):
            if side != entry:
                cost = card_cost.across(1 << entry | 1 << side) + onward.at(side)
                if cost < best:
                    best, best_side = cost, side
        return best, best_side

    def _from_outside(self) -> tuple[int, int]:
        """The cost from outside, and the side of the corner card to enter by."""
        corner = self._explorer.corner
        best, best_entry = UNREACHABLE, 0
        for entry in range(SIDES):
            if grid.has(grid.OUTER_EXITS[corner], entry):
                cost: int = self._best_exit(corner, entry)[0]
                if cost < best:
                    best, best_entry = cost, entry
        return best, best_entry

    def _stepping_back(self, cell: int, side: int) -> i64:
        """The cost of stepping off a card, boring it and returning, since nobody can bore the card that they are on."""
        neighbour = grid.beyond(cell, side)
        if neighbour == OUTSIDE or neighbour == CENTRE:
            return UNREACHABLE
        return self.cost_map.card_costs[neighbour].across(1 << grid.opposite(side)) + self._best_exit(cell, side)[0]

    def _started(self, paths: Paths) -> Paths:
        """Gives `paths` each way in which the pawn can set out."""
        here, corner = self._explorer.cell, self._explorer.corner
        for side in range(SIDES):
            if grid.has(grid.OUTER_EXITS[corner], side):
                paths.start(corner, side, 0 if here == OUTSIDE else _START_OVER)
            if grid.has(self._exits, side) and grid.beyond(here, side) != OUTSIDE:
                neighbour = grid.beyond(here, side)
                paths.start(neighbour, grid.opposite(side), 0)
                paths.start(here, side, self.cost_map.card_costs[neighbour].across(1 << grid.opposite(side)))
        return paths
