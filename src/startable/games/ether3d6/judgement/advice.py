"""Rates each action of each kind of decision, as one member of the team."""

from collections.abc import Mapping
from typing import Final

from startable.games.ether3d6.judgement import aims, flags
from startable.games.ether3d6.judgement.marking import Appraiser
from startable.games.ether3d6.judgement.plan import Plan, best_plan, rounds_left
from startable.games.ether3d6.judgement.reach import Reach
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.bench import EMPTY, Hand
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, REPLICATION, SIDES, TECHNICIANS
from startable.games.ether3d6.rules.knowledge import phase_of
from startable.games.ether3d6.rules.table import Table

_PLANNED: Final = 20.0
_GOOD_MARK: Final = 1.0


class Teammate:
    def rate(self, world: Table, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return _Turn(world, seat, wishes.get(flags.SETTING, "")).rate(actions)


class _Turn:
    def __init__(self, table: Table, seat: int, flag: str) -> None:
        self.table = table
        self.sheet = table.sheet
        self.bench = table.bench
        self.seat = seat
        self.flag = flag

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
            best = _toward(self.bench.hands[self.seat], self._dice_to_hold())
        elif phase == "stabilise":
            best = moves.STABILISE if self._wants_stability() else moves.DECLINE
        elif phase == "review":
            best = moves.START_PRODUCTION if self._ready_to_produce() else moves.KEEP_IMPROVING
        return [float(action == best) for action in actions]

    def _plan(self, new_rows: int, free_marks: int) -> Plan:
        return best_plan(self.table, rounds_left(self.table), len(self.sheet.stability) + new_rows, free_marks)

    def _appraiser(self, free_marks: int = TECHNICIANS) -> Appraiser:
        rows = 0 if self.flag == flags.PRODUCTION else self._plan(0, free_marks).efficiency_rows
        return Appraiser(self.sheet, rows, self.flag)

    def _wants_stability(self) -> bool:
        """Whether the next row is a better use of this round than three marks."""
        if not self.sheet.next_stability():
            return False
        if self.flag == flags.STABILITY:
            return True
        if self.flag == flags.PRODUCTION:
            return not self.sheet.stability
        if flags.asks_for_marks(self.flag, self.sheet):
            return False
        return self._plan(1, 0).prospect >= self._plan(0, TECHNICIANS).prospect

    def _ready_to_produce(self) -> bool:
        """A person who wants to go on improving has a veto of their own, so only the production flag counts here."""
        plan = self._plan(0, 0)
        finished = (plan.efficiency_rows, plan.stability_rows) <= (
            self.sheet.efficiency_rows(),
            len(self.sheet.stability),
        )
        return finished or self.flag == flags.PRODUCTION

    def _dice_to_hold(self) -> list[int]:
        stage, dice = self.table.stage, self.bench.hands[self.seat].dice()
        if stage == DEVELOPMENT:
            return self._dice_for_development(dice)
        if stage == PRODUCTION:
            need = self.sheet.housing_need(aims.housing_to_try(self.sheet, self.bench, self.flag))
            reach = Reach(self.bench, need, self.seat)
            return reach.needed_dice() if reach.shortfall() else dice
        return self._dice_for_transfer(dice)

    def _dice_for_development(self, dice: list[int]) -> list[int]:
        if self._wants_stability():
            reach = Reach(self.bench, self.sheet.stability_need(), self.seat)
            return reach.needed_dice() if reach.shortfall() else dice
        marks = self._appraiser().share_out(self.bench, self.table.turn_order())
        mine = [marks[technician] for technician in range(TECHNICIANS) if self.bench.owners[technician] == self.seat]
        good = [mark.face for mark in mine if mark is not None and mark.worth >= _GOOD_MARK]
        return dice if len(good) == len(mine) else good

    def _dice_for_transfer(self, dice: list[int]) -> list[int]:
        """Those that finish a symbol already, and any that is as high as the total asks of each die."""
        total = self.table.transfer_total
        way = aims.transfer_plan(self.sheet, self.bench, total, self.flag)
        if len(way) == TECHNICIANS * len(self.sheet.untransferred()):
            return dice
        held = [placement.face for placement in way if placement.seat == self.seat]
        for face in held:
            dice.remove(face)
        return held + [face for face in dice if face * TECHNICIANS >= min(total, SIDES * TECHNICIANS)]

    def _rate_placements(self, placements: list[moves.Move]) -> list[float]:
        sheet, stage = self.sheet, self.table.stage
        if stage == REPLICATION:
            return [float(move.face if sheet.replication_left(move.symbol) else -move.face) for move in placements]
        if stage == DEVELOPMENT:
            return self._rate_for_development(placements)
        if stage == PRODUCTION:
            need = sheet.housing_need(aims.housing_to_try(sheet, self.bench, self.flag))
            reach = Reach(self.bench, need, self.seat)
            # A die that fits is worth placing even if it is not needed: a teammate may not place theirs.
            return [
                (need.faces[move.symbol] >> move.face & 1) - _PLANNED * reach.shortfall_after(move.symbol, move.face)
                for move in placements
            ]
        way = aims.transfer_plan(sheet, self.bench, self.table.transfer_total, self.flag)
        planned = [(step.symbol, step.face) for step in way if step.seat == self.seat]
        return [_PLANNED if (move.symbol, move.face) in planned else float(move.face) for move in placements]

    def _rate_for_development(self, placements: list[moves.Move]) -> list[float]:
        appraiser = self._appraiser()
        ratings = [max(0.0, appraiser.best_mark(move.symbol, move.face).worth) for move in placements]
        if self._wants_stability():
            reach = Reach(self.bench, self.sheet.stability_need(), self.seat)
            if not reach.shortfall():
                face = self.sheet.next_stability()
                return [
                    rating + _PLANNED * (int(move.face == face) - 2 * reach.shortfall_after(move.symbol, move.face))
                    for move, rating in zip(placements, ratings, strict=True)
                ]
        marks = appraiser.share_out(self.bench, self.table.turn_order())
        for place, move in enumerate(placements):
            technician = self.bench.next_technician(self.seat, move.symbol)
            mark = marks[technician]
            if mark is not None and (mark.symbol, mark.face) == (move.symbol, move.face):
                ratings[place] += _PLANNED
            elif mark is not None and self.bench.shown(mark.symbol, technician) == EMPTY and mark.symbol == move.symbol:
                ratings[place] -= _PLANNED
        return ratings

    def _rate_marks(self, actions: list[str]) -> list[float]:
        technician = self.table.stack[-1].numbers[0]
        appraiser = self._appraiser(TECHNICIANS - self.table.turn_order().index(technician))
        ratings: list[float] = []
        for action in actions:
            move = moves.MOVES[action]
            face = self.bench.shown(move.symbol, technician)
            ratings.append(0.0 if action == moves.PASS else appraiser.worth(move.area, move.symbol, face))
        return ratings


def _toward(hand: Hand, wanted: list[int]) -> str:
    """The next action on the way to rerolling all but the `wanted` dice."""
    if len(wanted) == len(hand.dice()):
        return moves.KEEP
    for face in range(1, SIDES + 1):
        surplus = hand.held.count(face) + hand.kept.count(face) - wanted.count(face)
        if surplus < 0:
            return moves.HOLD[face]
        if surplus > 0 and face in hand.kept:
            return moves.RELEASE[face]
    return moves.REROLL if hand.loose else moves.KEEP
