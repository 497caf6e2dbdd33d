"""Guides the search bot. It looks to the end of the round, and values the sheet there by its chance of winning.

What to hold is found by playouts. Once the dice are final nothing is left to chance, so the ways to use them are
tried directly.
"""

import sys
from collections.abc import Mapping
from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.engine.title import Judgement
from startable.games.ether3d6.judgement import dice_value, flags, holding, placing
from startable.games.ether3d6.judgement.mark_search import mark_search_for
from startable.games.ether3d6.judgement.sheet_value import SheetValue, WorkIfStarting, WorkIfWaiting, efficiency_goals
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, REPLICATION, SIDES, TRANSFER
from startable.games.ether3d6.rules.development import marking_technician
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.pool import Hand
from startable.games.ether3d6.rules.table import Table
from startable.kit.ratings import best_at_random

ITERATIONS: Final = 60

_MARKS: Final = 4
"""How many marks are tried for each technician, once the dice are final."""
_HEAD_START: Final = 0.01
"""The bonus that the usual hold starts with, in wins."""


class TakedownGuide:
    """The search, with one way to value a sheet. `judgement` decides what search cannot improve on."""

    def __init__(self, judgement: Judgement, value: SheetValue) -> None:
        self._judgement = judgement
        self._value = value

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> "TakedownLookahead":
        return TakedownLookahead(self._judgement, self._value, world, seat, actions, wishes)


class TakedownLookahead:
    """The search for one decision. Only a roll has several candidates, each a hold. Playouts stop at final dice."""

    def __init__(
        self,
        judgement: Judgement,
        value: SheetValue,
        table: Table,
        seat: int,
        actions: list[str],
        wishes: Mapping[str, str],
    ) -> None:
        self._table = table
        self._seat = seat
        self._dice_value = dice_value.DiceValue()
        self._holds: list[list[int]] = []
        """The dice that might be held, where there is a choice."""
        self._hand: Hand | None = None
        self._steps: list[str] = []
        """In a playout, what is left of the usual hold of that hand, the next step last."""
        self.max_playouts = sys.maxsize
        self.candidates: dict[Candidate, float]
        if not _can_improve(table, wishes.get(flags.SETTING, "")):
            self.candidates = {
                (best_at_random(actions, judgement.rate(table, seat, actions, wishes), table.chance),): 0.0
            }
        elif phase_of(table) == "roll":
            self._dice_value = _dice_value_for(value, table)
            self.candidates = self._ways_to_hold()
        else:
            self.candidates = {(_with_final_dice(value, table, seat, actions),): 0.0}

    def broader(self, breadth: int) -> dict[Candidate, float]:
        """Adds candidates: each hold with one die more, or one fewer."""
        dice = self._table.pool.hands[self._seat].dice()
        candidates = self._with_holds(
            self.candidates, [near for hold in self._holds for near in _neighbours(hold, dice)]
        )
        return {candidate: candidates[candidate] for candidate in list(candidates)[: len(self.candidates) * breadth]}

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if actions[-1] != moves.KEEP:
            return STOP
        hand = world.pool.hands[seat]
        if hand is not self._hand or not self._steps:
            self._hand = hand
            self._steps = holding.steps(hand, self._dice_value.usual_hold(world, seat))[::-1]
        return self._steps.pop()

    def value(self, world: Table) -> float:
        return self._dice_value.value(world)

    def _ways_to_hold(self) -> dict[Candidate, float]:
        table, hand = self._table, self._table.pool.hands[self._seat]
        usual = self._dice_value.usual_hold(table, self._seat)
        steps: Candidate = tuple(holding.steps(hand, usual))
        # Later rerolls go by rule: a bot with no memory could release a die on one search and hold it on the next.
        first_reroll = hand.rerolls == table.sheet.rerolls()
        keeps_people_waiting = table.box.real_clock and steps[0] == moves.KEEP
        if first_reroll and not keeps_people_waiting:
            self._holds = [usual, *self._dice_value.other_holds(table, self._seat)]
        return self._with_holds({steps: _HEAD_START}, self._holds[1:])

    def _with_holds(self, candidates: dict[Candidate, float], holds: list[list[int]]) -> dict[Candidate, float]:
        hand, more = self._table.pool.hands[self._seat], candidates.copy()
        for dice in holds:
            steps = holding.steps(hand, dice)
            if steps[-1] == moves.REROLL or not hand.held:
                more.setdefault(tuple(steps), 0.0)
        return more


def _neighbours(hold: list[int], dice: list[int]) -> list[list[int]]:
    more = [[*hold, face] for face in range(SIDES, 0, -1) if hold.count(face) < dice.count(face)]
    return more + [hold[:place] + hold[place + 1 :] for place in range(len(hold))]


def _can_improve(table: Table, flag: str) -> bool:
    """Whether search can beat greedy, which obeys a flag and is as good in stage 1 and at placing a transfer."""
    phase = phase_of(table)
    if phase == "read" or table.stage == REPLICATION or (table.stage == TRANSFER and phase == "place"):
        return False
    return not flags.stands(flag, table.stage, table.sheet)


def _with_final_dice(value: SheetValue, table: Table, seat: int, actions: list[str]) -> str:
    phase = phase_of(table)
    if phase == "place":
        ratings = _rate_placements(value, table, seat, [moves.MOVES[action] for action in actions])
        return best_at_random(actions, ratings, table.chance)
    if phase == "mark":
        return _best_mark(value, table)
    if phase == "stabilise":
        best = mark_search_for(value, table, table.turn_order()).best(table.pool, _MARKS)
        return moves.STABILISE if best.stabilises else moves.DECLINE
    if phase == "review":
        return moves.START_PRODUCTION if _ready_to_produce(value, table) else moves.KEEP_IMPROVING
    hardest_first = [moves.PRODUCE[housing] for housing in dice_value.Production(value, table).hardest_first]
    return next(action for action in hardest_first if action in actions)


def _rate_placements(value: SheetValue, table: Table, seat: int, placements: list[moves.Move]) -> list[float]:
    pool = table.pool
    if table.stage == PRODUCTION:
        production = dice_value.Production(value, table)
        return placing.for_housing(pool, seat, placements, production.needs[production.nearest(pool)])
    search = mark_search_for(value, table, table.turn_order())
    best = search.best(pool, _MARKS)
    if best.stabilises:
        return placing.for_stability(table, seat, placements, search.rater)
    return placing.for_marks(pool, seat, placements, search.rater, best.marks)


def _best_mark(value: SheetValue, table: Table) -> str:
    technician, order = marking_technician(table), table.turn_order()
    mark = mark_search_for(value, table, order[order.index(technician) :]).best(table.pool, _MARKS).marks[technician]
    return moves.PASS if mark is None else moves.MARK[mark.area][mark.symbol]


def _ready_to_produce(value: SheetValue, table: Table) -> bool:
    sheet, time = table.sheet, value.time_left(table)
    now = value.development(WorkIfStarting(sheet), time)
    return all(value.development(WorkIfWaiting(sheet, goal), time) <= now for goal in efficiency_goals(sheet))


def _dice_value_for(value: SheetValue, table: Table) -> dice_value.DiceValue:
    if table.stage == DEVELOPMENT:
        return dice_value.Development(value, table)
    return dice_value.Production(value, table) if table.stage == PRODUCTION else dice_value.Transfer(table)
