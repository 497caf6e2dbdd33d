"""The cheapest cost of arriving at each side of each cell.

Costs are machine integers in attributes, which compiled code reads and writes without boxing them. That is most of
what makes greedy three times as fast as it is with lists of costs.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from startable.games.void.judgement.costs import UNREACHABLE, CardCost
from startable.games.void.rules.grid import CELLS, CENTRE, EAST, NORTH, SIZE, SOUTH, WEST

_NO_CELL: Final = -1


@mypyc_attr(acyclic=True)
class Sides:
    """A cost for each side of one cell."""

    def __init__(self) -> None:
        self.north: i64 = UNREACHABLE
        self.east: i64 = UNREACHABLE
        self.south: i64 = UNREACHABLE
        self.west: i64 = UNREACHABLE
        self.queued = False
        self.next_in_queue: i64 = _NO_CELL

    def at(self, side: i64) -> i64:
        return (
            self.north if side == NORTH else self.east if side == EAST else self.south if side == SOUTH else self.west
        )

    def cheapest(self) -> i64:
        return min(min(self.north, self.east), min(self.south, self.west))


def cost_through(before: Sides, card: CardCost, after: Sides) -> i64:
    """The cheapest way to arrive at a card by one side, cross it, and go on from another."""
    north = min(min(before.south + card.north_south, before.east + card.north_east), before.west + card.north_west)
    east = min(min(before.west + card.east_west, before.north + card.north_east), before.south + card.south_east)
    south = min(min(before.north + card.north_south, before.east + card.south_east), before.west + card.south_west)
    west = min(min(before.east + card.east_west, before.north + card.north_west), before.south + card.south_west)
    return min(min(north + after.north, east + after.east), min(south + after.south, west + after.west))


class Paths:
    """Give it starts, then `spread`. A card costs the same both ways, so it serves from a pawn and from the centre."""

    def __init__(self, card_costs: list[CardCost]) -> None:
        self._card_costs = card_costs
        self.cells = [Sides() for _ in range(CELLS)]
        self._first: i64 = _NO_CELL
        self._last: i64 = _NO_CELL

    def clear(self) -> None:
        for sides in self.cells:
            sides.north = sides.east = sides.south = sides.west = UNREACHABLE

    def start(self, cell: i64, side: i64, cost: i64) -> None:
        """Sets the cost of arriving at a side."""
        sides = self.cells[cell]
        if side == NORTH:
            sides.north = cost
        elif side == EAST:
            sides.east = cost
        elif side == SOUTH:
            sides.south = cost
        else:
            sides.west = cost
        self._enqueue(cell, sides)

    def spread(self) -> None:
        """Lowers costs outward until none falls (Bellman-Ford with a queue). No path crosses the centre."""
        while self._first != _NO_CELL:
            cell = self._dequeue()
            if cell != CENTRE:
                self._cross(cell)

    def cost_to_centre(self, closed: i64, onward: list[Sides], last_step: i64, most: i64) -> i64:
        """The cheapest cost of stepping on the centre without crossing `closed`, or `most` if that is less.

        `onward` has the costs to the centre with nothing closed. They show which cells are not worth spreading from.
        """
        while self._first != _NO_CELL:
            cell = self._dequeue()
            here = self.cells[cell]
            if cell == CENTRE:
                most = min(most, here.cheapest() + last_step)
            elif cell != closed and cost_through(here, self._card_costs[cell], onward[cell]) < most:
                self._cross(cell)
        return most

    def _cross(self, cell: i64) -> None:
        cells = self.cells
        here = cells[cell]
        card, column = self._card_costs[cell], cell % SIZE
        north, east, south, west = here.north, here.east, here.south, here.west
        if cell < CELLS - SIZE:
            cost = min(min(south + card.north_south, east + card.north_east), west + card.north_west)
            if cost < cells[cell + SIZE].south:
                self.start(cell + SIZE, SOUTH, cost)
        if column < SIZE - 1:
            cost = min(min(west + card.east_west, north + card.north_east), south + card.south_east)
            if cost < cells[cell + 1].west:
                self.start(cell + 1, WEST, cost)
        if cell >= SIZE:
            cost = min(min(north + card.north_south, east + card.south_east), west + card.south_west)
            if cost < cells[cell - SIZE].north:
                self.start(cell - SIZE, NORTH, cost)
        if column > 0:
            cost = min(min(east + card.east_west, north + card.north_west), south + card.south_west)
            if cost < cells[cell - 1].east:
                self.start(cell - 1, EAST, cost)

    def _dequeue(self) -> i64:
        cell = self._first
        sides = self.cells[cell]
        self._first, sides.queued = sides.next_in_queue, False
        return cell

    def _enqueue(self, cell: i64, sides: Sides) -> None:
        if sides.queued:
            return
        sides.queued, sides.next_in_queue = True, _NO_CELL
        if self._first == _NO_CELL:
            self._first = cell
        else:
            self.cells[self._last].next_in_queue = cell
        self._last = cell
