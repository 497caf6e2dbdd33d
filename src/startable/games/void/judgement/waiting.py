"""Whether the policy goes on along its route, or keeps its energy for the next turn.

Energy keeps, up to the cap, while a card that was discovered or bored and not stepped on can be replaced. And a pawn
that stops with two ways on cannot be blocked by one card.
"""

from typing import Final

from startable.engine.features import Row
from startable.games.void.judgement.costs import MEAN_ROLL, ONE_ENERGY, blocks
from startable.games.void.judgement.formula import Formula, Sum
from startable.games.void.judgement.race import chance_to_afford, mean_after_roll
from startable.games.void.judgement.route import Route
from startable.games.void.rules import grid
from startable.games.void.rules.moves import Move
from startable.games.void.rules.table import Table

GOING_ON: Final = Formula(cases=4)
"""By an advance, a survey, a bore or a discovery."""
_ALWAYS: Final = GOING_ON.term("always", 0.84, -6.72, -1.81, 1.23)
_OVERFLOW: Final = GOING_ON.term("energy that the next roll would waste", 0.5, 1.13, -0.72, 1.08)
_FINISH_NOW: Final = GOING_ON.term("chance to finish this turn", 17.15, 11.99, 26.17, -2.62)
_FINISH_NEXT: Final = GOING_ON.term("chance to finish next turn", 0.56, 2.78, -3.42, 2.21)
_STEP: Final = GOING_ON.term("chance to step on the card", -0.45, 7.71, 0.55, 0.38)
_STEP_LATE: Final = GOING_ON.term("the same, near the centre", 3.8, -9.26, 2.7, 16.05)
_TWO_STEPS: Final = GOING_ON.term("chance to step on the one after", 6.12, 1.7, 17.92, 5.69)
_NEAR: Final = GOING_ON.term("near the centre", 2.78, -17.84, 3.17, -14.57)
_OUTSIDE: Final = GOING_ON.term("outside", 1.11, 0.0, 0.77, -0.11)
_BACK: Final = GOING_ON.term("the card is further from the centre", -8.95, 11.41, -14.31, -7.33)
_FORK_HERE: Final = GOING_ON.term("two ways on from here", -3.47, 0.24, -5.68, -6.5)
_FORK_THERE: Final = GOING_ON.term("two ways on from the card", -5.85, -0.05, -3.62, -1.19)
_KNOWN: Final = GOING_ON.term("the card is known", 2.78, 0.0, 3.17, 8.59)
_SUSPECT: Final = GOING_ON.term("a rival laid the card", 0.0, 12.7, 0.0, 10.81)
_TROUBLE: Final = GOING_ON.term("a block or a rival's card lies beyond", -3.62, 5.77, -4.24, 1.15)
_THREAT: Final = GOING_ON.term("a rival may finish", 1.91, 10.72, 3.9, 4.03)
_LAST_CHANCE: Final = GOING_ON.term("the same, and so may the player", 56.13, 36.15, 36.31, 60.84)

_ENERGY_A_STEP: Final = 4.0
"""A rough cost of a rival's route, which saves finding it."""
_INWARD: Final[list[int]] = [
    sum(
        1 << side
        for side in range(grid.SIDES)
        if grid.steps_to_centre(grid.beyond(cell, side)) < grid.steps_to_centre(cell)
    )
    for cell in range(grid.CELLS)
]
"""For each cell, the sides that face the centre."""


def could_wait(table: Table, seat: int, route: Route, move: Move) -> bool:
    """Whether the move pays for the route's first card, while there is room for more energy and a turn to use it."""
    if move.free or len(route.cells) < 2 or move.cell != route.cells[0]:
        return False
    return table.explorers[seat].energy < table.box.energy_cap and table.round != table.box.round_limit


def gain_of_going_on(table: Table, seat: int, route: Route, move: Move, row: Row | None = None) -> float:
    """In points of the chance to win an even game. It is only for a move that `could_wait`."""
    terms, me, cell = Sum(GOING_ON.columns[move.verb], row), table.explorers[seat], move.cell
    known, costs = table.known_to(seat), route.cost_map.card_costs
    is_known = grid.has(known, cell)
    after_roll = mean_after_roll(me.energy, table.box.energy_cap)
    finish_now = chance_to_afford(me.energy - route.cost / ONE_ENERGY, 0)
    spare = me.energy - 1 - costs[cell].across(route.sides[0]) / ONE_ENERGY
    step = float(spare >= 0) if is_known else chance_to_afford(2 * spare, 0)
    near = (me.progress() / (grid.STEPS_FROM_OUTSIDE - 2)) ** 2
    threat = _threat(table, seat)
    terms.add(_ALWAYS, 1.0)
    terms.add(_OVERFLOW, me.energy + MEAN_ROLL - after_roll)
    terms.add(_FINISH_NOW, finish_now)
    terms.add(_FINISH_NEXT, chance_to_afford(after_roll - route.cost / ONE_ENERGY, 2))
    terms.add(_STEP, step)
    terms.add(_STEP_LATE, step * near)
    terms.add(_TWO_STEPS, chance_to_afford(spare - costs[route.cells[1]].across(route.sides[1]) / ONE_ENERGY, 0))
    terms.add(_NEAR, near)
    terms.add(_OUTSIDE, float(me.cell == grid.OUTSIDE))
    terms.add(_BACK, float(grid.steps_to_centre(cell) > grid.steps_to_centre(me.cell)))
    terms.add(_FORK_HERE, near * (me.cell != grid.OUTSIDE and _forks(me.cell, table.exits_at(me.cell))))
    terms.add(_FORK_THERE, near * _forks(cell, table.exits_at(cell) if is_known else grid.ALL_EXITS))
    terms.add(_KNOWN, near * is_known)
    terms.add(_SUSPECT, near * (not grid.has(known | table.dealt, cell)))
    terms.add(_TROUBLE, near * _is_trouble(table, known, route.cells[1], route.sides[1]))
    terms.add(_THREAT, threat)
    terms.add(_LAST_CHANCE, threat * finish_now)
    return terms.total


def _forks(cell: int, exits: int) -> bool:
    """Whether two of a card's exits lead nearer to the centre."""
    return (exits & _INWARD[cell]).bit_count() > 1


def _is_trouble(table: Table, known: int, cell: int, sides: int) -> bool:
    return blocks(table.kind_at(cell), sides) if grid.has(known, cell) else not grid.has(table.dealt, cell)


def _threat(table: Table, seat: int) -> float:
    """Roughly, the best chance that a rival has to finish next turn."""
    most = 0.0
    for player, rival in enumerate(table.explorers):
        if player != seat:
            needed = _ENERGY_A_STEP * (grid.steps_to_centre(rival.cell) - 1) + 1
            most = max(most, chance_to_afford(min(rival.energy + MEAN_ROLL, table.box.energy_cap) - needed, 3))
    return most
