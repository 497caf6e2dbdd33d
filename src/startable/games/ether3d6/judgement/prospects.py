"""What a sheet is worth with so many rounds to come. It is mostly the chance of winning from there."""

from typing import Final

from startable.games.ether3d6.judgement.matching import match_chance, supply_chance
from startable.games.ether3d6.judgement.plan import CERTAIN, HASTE, at_least, check_chance, consolation, row_chance
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, faces_between, has
from startable.games.ether3d6.rules.sheet import Sheet

_SETS: Final = 1 << HOUSINGS
"""A set of housings is a number with a bit for each."""
_A_ROUND_LATER: Final = 1.0 - HASTE


class Shipping:
    """The chance of shipping each set of housings in time, for a team that takes the hardest one that it can match."""

    def __init__(self, sheet: Sheet, rerolls: int, stability: int) -> None:
        self._check = check_chance(stability, rerolls)
        self._matches = [match_chance(sheet, housing, rerolls) for housing in range(HOUSINGS)]
        self.hardest_first = [housing for _, housing in sorted(zip(self._matches, range(HOUSINGS), strict=True))]
        self._by_rounds = [[1.0] + [0.0] * (_SETS - 1)]

    def chance(self, housings: int, rounds: int) -> float:
        while len(self._by_rounds) <= rounds:
            self._by_rounds.append(self._with_another_round(self._by_rounds[-1]))
        return self._by_rounds[max(0, rounds)][housings]

    def after_check(self, housings: int, checked: int, rounds: int) -> float:
        failed = self.chance(housings, rounds)
        return failed + self._check * (self.chance(housings ^ 1 << checked, rounds) - failed)

    def _with_another_round(self, later: list[float]) -> list[float]:
        chances = [1.0]
        for housings in range(1, _SETS):
            chance = idle = later[housings]
            unmatched = self._check
            for housing in self.hardest_first:
                if has(housings, housing):
                    match = self._matches[housing]
                    chance += unmatched * match * (later[housings ^ 1 << housing] - idle)
                    unmatched *= 1.0 - match
            chances.append(chance * _A_ROUND_LATER)
        return chances


class Goal:
    """How far to take the sheet before production."""

    def __init__(self, efficiency_rows: int, stability_rows: int) -> None:
        self.efficiency_rows = efficiency_rows
        self.stability_rows = stability_rows


def goals(sheet: Sheet) -> list[Goal]:
    """All that make sense, the least ambitious first."""
    box, done = sheet.box, sheet.efficiency_rows()
    return [
        Goal(rows, height)
        for rows in range(done, len(box.efficiency) + 1)
        if rows == done or box.rerolls[rows] > box.rerolls[rows - 1]
        for height in range(max(1, len(sheet.stability)), len(box.stability) + 1)
    ]


def development(sheet: Sheet, goal: Goal, rounds: int, free_marks: int = 0, free_rows: int = 0) -> float:
    """In stage 2, where outcome 1 is worth 1. The free marks and stability rows come before the `rounds`."""
    box = sheet.box
    rows = max(goal.efficiency_rows, sheet.efficiency_rows())
    height = max(goal.stability_rows, min(len(sheet.stability) + free_rows, len(box.stability)))
    marks = -free_marks
    for column in sheet.efficiency:
        marks += max(0, rows - len(column))
    if marks > TECHNICIANS * rounds:
        return 0.0
    for housing in range(HOUSINGS):
        marks += sheet.research_left(housing)
    rerolls, climb = box.rerolls[rows], max(0, height - len(sheet.stability) - free_rows)
    soonest = (max(0, marks) + TECHNICIANS - 1) // TECHNICIANS + climb
    if soonest + HOUSINGS > rounds:
        return consolation(rerolls)
    shipping = Shipping(sheet, rerolls, box.stability[height - 1])
    winning = before = 0.0
    for spent in range(soonest, rounds - HOUSINGS + 1):
        # A round that fails to give a stability row is not lost while there are marks to make.
        by_then = at_least(climb, spent, row_chance(rerolls))
        winning += (by_then - before) * (1.0 - HASTE * spent) * shipping.chance(_SETS - 1, rounds - spent)
        before = by_then
        if by_then > CERTAIN:
            break
    return winning + (1.0 - winning) * consolation(rerolls)


def transfer(sheet: Sheet, total: int, rounds: int) -> list[float]:
    """In stage 4, roughly the chance of finishing in time, by the number of symbols that are left."""
    high = faces_between(min(SIDES, total // TECHNICIANS), SIDES)
    reached = [supply_chance(n, n * TECHNICIANS, high, sheet.rerolls(), sheet.box.players) for n in range(SYMBOLS + 1)]
    chances = [1.0] + [0.0] * SYMBOLS
    for _ in range(rounds):
        later = chances.copy()
        for left in range(1, SYMBOLS + 1):
            gain = sum([reached[n] * (later[left - n] - later[left - n + 1]) for n in range(1, left + 1)])
            chances[left] = (later[left] + gain) * _A_ROUND_LATER
    return chances
