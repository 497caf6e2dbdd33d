"""The greedy bot: rates each action of each kind of decision, as one member of the team."""

from collections.abc import Mapping

from startable.engine.hooks.value import Value
from startable.games.ether3d6.judgement import aims, flags, holding, placing
from startable.games.ether3d6.judgement.learned_value import LearnedSheetValue
from startable.games.ether3d6.judgement.mark_value import MarkRater
from startable.games.ether3d6.judgement.odds import rounds_left
from startable.games.ether3d6.judgement.plan import Goal, Plan, best_plan, open_goals
from startable.games.ether3d6.judgement.reach import within_reach
from startable.games.ether3d6.judgement.search import ITERATIONS, TakedownGuide, TakedownLookahead
from startable.games.ether3d6.judgement.sheet_value import PLAIN
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, REPLICATION, TECHNICIANS
from startable.games.ether3d6.rules.development import marking_technician
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.table import Table


class TakedownJudgement:
    def __init__(self, goal: Goal | None = None) -> None:
        self._goal = goal
        """A goal to keep to whatever the dice do, for comparing plans. Without one, greedy plans anew at each move."""

    @property
    def iterations(self) -> int:
        return ITERATIONS

    def lookahead(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> TakedownLookahead:
        return TakedownLookahead(self, PLAIN, world, seat, actions, wishes)

    def guided_by(self, value: Value) -> TakedownGuide:
        return TakedownGuide(self, LearnedSheetValue(value))

    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return _Ratings(world, seat, wishes.get(flags.SETTING, ""), self._goal).rate(actions)


class _Ratings:
    def __init__(self, table: Table, seat: int, flag: str, goal: Goal | None) -> None:
        self.table = table
        self.sheet = table.sheet
        self.pool = table.pool
        self.seat = seat
        self.flag = flag
        self.goal = goal
        self._marking_plan: Plan | None = None

    def rate(self, actions: list[str]) -> list[float]:
        phase = phase_of(self.table)
        if phase == "place":
            return self._rate_placements([moves.MOVES[action] for action in actions])
        if phase == "mark":
            return self._rate_marks(actions)
        if phase == "produce":
            return [aims.urgency(self.sheet, moves.MOVES[action].area, self.flag) for action in actions]
        best = moves.CONTINUE
        if phase == "roll":
            best = holding.steps(self.pool.hands[self.seat], self._dice_to_hold())[0]
        elif phase == "stabilise":
            best = moves.STABILISE if self._wants_stability() else moves.DECLINE
        elif phase == "review":
            best = moves.START_PRODUCTION if self._ready_to_produce() else moves.KEEP_IMPROVING
        return [float(action == best) for action in actions]

    def _plan(self, new_rows: int, free_marks: int) -> Plan:
        rounds, rows = rounds_left(self.table), len(self.sheet.stability) + new_rows
        goals = [self.goal] if self.goal else open_goals(self.sheet, rows, free_marks + TECHNICIANS * rounds)
        return best_plan(self.sheet, goals, rounds, rows, free_marks)

    def _plan_to_mark(self) -> Plan:
        """The plan if every technician marks in this round."""
        if self._marking_plan is None:
            self._marking_plan = self._plan(0, TECHNICIANS)
        return self._marking_plan

    def _rater(self, plan: Plan) -> MarkRater:
        rows = 0 if self.flag == flags.PRODUCTION else plan.goal.efficiency_rows
        return MarkRater(self.sheet, rows, self.flag, plan.pass_cost)

    def _wants_stability(self) -> bool:
        """Whether the next row is a better use of this round than three marks."""
        if not self.sheet.next_stability() or (self.goal and len(self.sheet.stability) >= self.goal.stability_rows):
            return False
        if self.flag == flags.STABILITY:
            return True
        if self.flag == flags.PRODUCTION:
            return not self.sheet.stability
        if flags.asks_for_marks(self.flag, self.sheet):
            return False
        return self._plan(1, 0).win_value >= self._plan_to_mark().win_value

    def _ready_to_produce(self) -> bool:
        """Whether to vote for production. Only its own flag counts: a person who wants to wait can veto it."""
        goal = self._plan(0, 0).goal
        done = self.sheet.efficiency_rows(), len(self.sheet.stability)
        return (goal.efficiency_rows, goal.stability_rows) <= done or self.flag == flags.PRODUCTION

    def _dice_to_hold(self) -> list[int]:
        table, sheet, pool, seat = self.table, self.sheet, self.pool, self.seat
        if table.stage == PRODUCTION:
            return holding.for_need(pool, seat, sheet.housing_need(aims.housing_to_try(sheet, pool, self.flag)))
        if table.stage != DEVELOPMENT:
            return holding.for_transfer(table, seat, self.flag)
        if self._wants_stability():
            return holding.for_need(pool, seat, sheet.stability_need())
        rater = self._rater(self._plan_to_mark())
        return holding.for_marks(pool, seat, rater.assign_marks(pool, table.turn_order()))

    def _rate_placements(self, placements: list[moves.Move]) -> list[float]:
        table, sheet, pool, seat = self.table, self.sheet, self.pool, self.seat
        if table.stage == REPLICATION:
            return placing.for_replication(sheet, placements)
        if table.stage == PRODUCTION:
            need = sheet.housing_need(aims.housing_to_try(sheet, pool, self.flag))
            return placing.for_housing(pool, seat, placements, need)
        if table.stage != DEVELOPMENT:
            return placing.for_transfer(table, seat, placements, self.flag)
        rater = self._rater(self._plan_to_mark())
        if within_reach(pool, sheet.stability_need()) and self._wants_stability():
            return placing.for_stability(table, seat, placements, rater)
        return placing.for_marks(pool, seat, placements, rater, rater.assign_marks(pool, table.turn_order()))

    def _rate_marks(self, actions: list[str]) -> list[float]:
        technician = marking_technician(self.table)
        rater = self._rater(self._plan(0, TECHNICIANS - self.table.turn_order().index(technician)))
        ratings: list[float] = []
        for action in actions:
            move = moves.MOVES[action]
            face = self.pool.shown(move.symbol, technician)
            ratings.append(rater.pass_worth if action == moves.PASS else rater.worth(move.area, move.symbol, face))
        return ratings
