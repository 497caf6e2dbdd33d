"""Guides the search. It looks to the end of the round, and works out the chance of winning from the sheet there.

What to hold is found by playouts. Once the dice are final nothing is left to chance, so the ways to use them are
tried directly.
"""

import sys
from typing import Final

from startable.engine.chance import DEAL
from startable.engine.foresight import STOP, Line, Study
from startable.games.ether3d6.judgement import flags, holding, placing, prospects, stakes
from startable.games.ether3d6.judgement.allotment import allotter_for
from startable.games.ether3d6.judgement.plan import rounds_left
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.bench import Hand
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, REPLICATION, TRANSFER
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.table import Table

ITERATIONS: Final = 60
_BREADTH: Final = 4
"""How many marks are tried for each technician, once the dice are final."""
_HEAD_START: Final = 0.01
"""Of the usual hold, in wins."""


def can_improve(table: Table, flag: str) -> bool:
    """On the plain ratings. They do as a flag asks, and are as good as any in stage 1 and for placing a transfer."""
    phase = phase_of(table)
    if phase == "read" or table.stage == REPLICATION or (table.stage == TRANSFER and phase == "place"):
        return False
    return not flags.stands(flag, table.stage, table.sheet)


def study(table: Table, seat: int, actions: list[str]) -> Study:
    phase = phase_of(table)
    if phase == "roll":
        return _Holds(table, seat)
    if phase == "place":
        return settle(table, actions, _rate_placements(table, seat, [moves.MOVES[action] for action in actions]))
    if phase == "mark":
        return _Settled(_best_mark(table))
    if phase == "stabilise":
        best = allotter_for(table, table.turn_order()).best(table.bench, _BREADTH)
        return _Settled(moves.STABILISE if best.stabilises else moves.DECLINE)
    if phase == "review":
        return _Settled(moves.START_PRODUCTION if _ready_to_produce(table) else moves.KEEP_IMPROVING)
    hardest_first = [moves.PRODUCE[housing] for housing in stakes.Production(table).hardest_first]
    return _Settled(next(action for action in hardest_first if action in actions))


def settle(table: Table, actions: list[str], ratings: list[float]) -> Study:
    """On a best-rated action, drawn by lot so that rivals in stage 1 cannot foresee it. The table is resampled."""
    highest = max(ratings)
    best = [action for place, action in enumerate(actions) if ratings[place] == highest]
    return _Settled(best[table.chance.between(DEAL, 0, len(best) - 1)])


def _rate_placements(table: Table, seat: int, placements: list[moves.Move]) -> list[float]:
    bench = table.bench
    if table.stage == PRODUCTION:
        production = stakes.Production(table)
        return placing.for_housing(bench, seat, placements, production.needs[production.nearest(bench)])
    allotter = allotter_for(table, table.turn_order())
    best = allotter.best(bench, _BREADTH)
    if best.stabilises:
        return placing.for_stability(table, seat, placements, allotter.appraiser)
    return placing.for_marks(bench, seat, placements, allotter.appraiser, best.marks)


def _best_mark(table: Table) -> str:
    technician, order = table.stack[-1].numbers[0], table.turn_order()
    mark = allotter_for(table, order[order.index(technician) :]).best(table.bench, _BREADTH).marks[technician]
    return moves.PASS if mark is None else moves.MARK[mark.area][mark.symbol]


def _ready_to_produce(table: Table) -> bool:
    sheet, rounds = table.sheet, rounds_left(table)
    now = prospects.starting_now(sheet, rounds)
    return all(prospects.development(sheet, goal, rounds) <= now for goal in prospects.efficiency_goals(sheet))


class _Settled:
    """A decision that needs no playouts."""

    def __init__(self, action: str) -> None:
        self.lines: dict[Line, float] = {(action,): 0.0}
        self.most_playouts = 1

    def follow(self, world: Table, seat: int, actions: list[str]) -> str:
        return STOP

    def value(self, world: Table) -> float:
        return 0.0


class _Holds:
    """Each line holds some dice and rerolls the rest. A playout ends when everyone's dice are final."""

    def __init__(self, table: Table, seat: int) -> None:
        self.most_playouts = sys.maxsize
        self._stakes = _stakes_of(table)
        self._hand: Hand | None = None
        self._steps: list[str] = []
        """What is left of the usual hold of that hand, the next step last."""
        hand = table.bench.hands[seat]
        usual = holding.steps(hand, self._stakes.usual_hold(table, seat))
        self.lines: dict[Line, float] = {tuple(usual): _HEAD_START}
        # Later rerolls go by rule: a bot with no memory could release a die on one search and hold it on the next.
        first_reroll = hand.rerolls == table.sheet.rerolls()
        keeps_people_waiting = table.box.real_clock and usual == [moves.KEEP]
        if first_reroll and not keeps_people_waiting:
            for dice in self._stakes.other_holds(table, seat):
                steps = holding.steps(hand, dice)
                if steps[-1] == moves.REROLL or not hand.held:
                    self.lines.setdefault(tuple(steps), 0.0)

    def follow(self, world: Table, seat: int, actions: list[str]) -> str:
        if actions[-1] != moves.KEEP:
            return STOP
        hand = world.bench.hands[seat]
        if hand is not self._hand or not self._steps:
            self._hand = hand
            self._steps = holding.steps(hand, self._stakes.usual_hold(world, seat))[::-1]
        return self._steps.pop()

    def value(self, world: Table) -> float:
        return self._stakes.value(world)


def _stakes_of(table: Table) -> stakes.Stakes:
    if table.stage == DEVELOPMENT:
        return stakes.Development(table)
    return stakes.Production(table) if table.stage == PRODUCTION else stakes.Transfer(table)
