"""What a round's dice are worth in each timed stage, and which of them might be held to make it more."""

from typing import Final

from startable.games.ether3d6.judgement import aims, holding, sheet_value
from startable.games.ether3d6.judgement.mark_search import mark_search_for
from startable.games.ether3d6.judgement.match_odds import match_chance
from startable.games.ether3d6.judgement.odds import check_chance, rounds_left
from startable.games.ether3d6.judgement.production_odds import hardest_first
from startable.games.ether3d6.judgement.reach import Reach, within_reach
from startable.games.ether3d6.judgement.sheet_value import SheetValue
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, TECHNICIANS
from startable.games.ether3d6.rules.pool import DicePool
from startable.games.ether3d6.rules.table import Table

_QUICK_BREADTH: Final = 2
_NEGLIGIBLE: Final = 0.0005


class DiceValue:
    def value(self, table: Table) -> float:
        """The value of the dice as they lie, if the team places them as well as it can."""
        raise NotImplementedError

    def usual_hold(self, table: Table, seat: int) -> list[int]:
        """The dice that a seat holds by rule of thumb."""
        raise NotImplementedError

    def other_holds(self, table: Table, seat: int) -> list[list[int]]:
        raise NotImplementedError


class Development(DiceValue):
    def __init__(self, value: SheetValue, table: Table) -> None:
        self._search = mark_search_for(value, table, table.turn_order())

    def value(self, table: Table) -> float:
        return self._search.best(table.pool, _QUICK_BREADTH).value()

    def usual_hold(self, table: Table, seat: int) -> list[int]:
        if self._search.wants_stability:
            return holding.for_need(table.pool, seat, table.sheet.stability_need())
        return holding.for_marks(table.pool, seat, self._search.best(table.pool, 1).marks)

    def other_holds(self, table: Table, seat: int) -> list[list[int]]:
        pool = table.pool
        best = self._search.best(pool, _QUICK_BREADTH)
        if best.stabilises:
            return [pool.hands[seat].dice()]
        for_marks = holding.good_marks(pool, seat, best.marks)
        if not self._search.wants_stability:
            return [for_marks, []]
        for_row = Reach(pool, table.sheet.stability_need(), seat).needed_dice()
        return [_both(for_row, for_marks), for_marks]


class Production(DiceValue):
    def __init__(self, value: SheetValue, table: Table) -> None:
        sheet, time = table.sheet, value.time_left(table)
        left = sheet.unproduced()
        chances = [match_chance(sheet, housing, sheet.rerolls()) for housing in range(HOUSINGS)]
        self.hardest_first = [housing for housing in hardest_first(chances) if housing in left]
        self.needs = [sheet.housing_need(housing) for housing in self.hardest_first]
        as_set, check = sum([1 << housing for housing in left]), check_chance(sheet.stability_value(), sheet.rerolls())
        self._unmatched = idle = value.production(sheet, as_set, time)
        self._values = [
            idle + check * (value.production(sheet, as_set ^ 1 << housing, time) - idle)
            for housing in self.hardest_first
        ]

    def nearest(self, pool: DicePool) -> int:
        """Which of `needs` lacks the fewest dice: the hardest one that is met, or else the easiest of the nearest."""
        nearest, fewest = 0, TECHNICIANS * SIDES
        for place, need in enumerate(self.needs):
            shortfall = Reach(pool, need, 0).shortfall()
            if not shortfall:
                return place
            if shortfall <= fewest:
                nearest, fewest = place, shortfall
        return nearest

    def value(self, table: Table) -> float:
        for place, need in enumerate(self.needs):
            if within_reach(table.pool, need):
                return self._values[place]
        return self._unmatched

    def usual_hold(self, table: Table, seat: int) -> list[int]:
        return holding.for_need(table.pool, seat, self.needs[self.nearest(table.pool)])

    def other_holds(self, table: Table, seat: int) -> list[list[int]]:
        """Two holds for each housing worth more than the dice give now: with the nearest as a fallback, and without."""
        pool, enough = table.pool, self.value(table) + _NEGLIGIBLE
        fallback = Reach(pool, self.needs[self.nearest(pool)], seat).needed_dice()
        holds: list[list[int]] = []
        for place, need in enumerate(self.needs):
            if self._values[place] > enough:
                dice = Reach(pool, need, seat).needed_dice()
                holds.extend([_both(dice, fallback), dice])
        return holds


class Transfer(DiceValue):
    def __init__(self, table: Table) -> None:
        self._chances = sheet_value.transfer(table.sheet, table.transfer_total, rounds_left(table))

    def value(self, table: Table) -> float:
        return self._chances[_symbols_left(table)]

    def usual_hold(self, table: Table, seat: int) -> list[int]:
        return holding.for_transfer(table, seat, "")

    def other_holds(self, table: Table, seat: int) -> list[list[int]]:
        """The seat's highest dice: one fewer than usual, or one more. Where only sixes will do, there is no choice."""
        if not _symbols_left(table) or table.transfer_total >= TECHNICIANS * SIDES:
            return []
        dice, usual = table.pool.hands[seat].dice()[::-1], len(self.usual_hold(table, seat))
        return [dice[:count] for count in (usual, usual - 1, usual + 1) if 0 <= count <= len(dice)]


def _symbols_left(table: Table) -> int:
    placements = aims.transfer_plan(table.sheet, table.pool, table.transfer_total, "")
    return len(table.sheet.untransferred()) - len(placements) // TECHNICIANS


def _both(one: list[int], other: list[int]) -> list[int]:
    """The fewest dice that include each of two holds."""
    return [face for face in range(1, SIDES + 1) for _ in range(max(one.count(face), other.count(face)))]
