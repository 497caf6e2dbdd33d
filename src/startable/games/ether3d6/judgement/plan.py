"""How far to take efficiency and stability before production, given the rounds that are left."""

from functools import lru_cache
from typing import Final

from startable.games.ether3d6.judgement import odds
from startable.games.ether3d6.rules.box import HOUSINGS, TECHNICIANS
from startable.games.ether3d6.rules.sheet import Sheet

_MATCH_CHANCE: Final[list[float]] = [0.95, 0.995, 0.999]
"""About how often a round of production matches a housing, with no reroll, one, and more."""
_CERTAIN: Final = 0.9995


class Goal:
    """Where a team means to stop."""

    def __init__(self, efficiency_rows: int, stability_rows: int) -> None:
        self.efficiency_rows = efficiency_rows
        self.stability_rows = stability_rows


class Plan:
    def __init__(self, goal: Goal, win_value: float, pass_cost: float) -> None:
        self.goal = goal
        self.win_value = win_value
        """The chance of outcome 1, adjusted for the rounds used and for the chance of outcome 2."""
        self.pass_cost = pass_cost
        """What one wasted mark takes off that. It is 0 unless the marks would then need a further round."""


def open_goals(sheet: Sheet, stability_rows: int, most_marks: int) -> list[Goal]:
    """The goals of a team with that many stability rows, and time for `most_marks` in efficiency."""
    box, done = sheet.box, sheet.efficiency_rows()
    return [
        Goal(rows, height)
        for rows in range(done, len(box.efficiency) + 1)
        if rows == done or (box.rerolls[rows] > box.rerolls[rows - 1] and _boxes_below(sheet, rows) <= most_marks)
        for height in range(max(1, stability_rows), len(box.stability) + 1)
    ]


def best_plan(sheet: Sheet, goals: list[Goal], rounds: int, stability_rows: int, free_marks: int) -> Plan:
    """The best plan for a team with that many stability rows, `free_marks` to make now, and `rounds` to come."""
    research = sum(sheet.research_left(housing) for housing in range(HOUSINGS)) - free_marks
    values = [_goal_value(sheet, goal, rounds, stability_rows, research) for goal in goals]
    best = max(values)
    chosen = goals[values.index(best)]
    return Plan(chosen, best, best - _goal_value(sheet, chosen, rounds, stability_rows, research + 1))


def _boxes_below(sheet: Sheet, efficiency_rows: int) -> int:
    return sum(max(0, efficiency_rows - len(column)) for column in sheet.efficiency)


def _goal_value(sheet: Sheet, goal: Goal, rounds: int, stability_rows: int, research: int) -> float:
    box = sheet.box
    marking = (max(0, research + _boxes_below(sheet, goal.efficiency_rows)) + TECHNICIANS - 1) // TECHNICIANS
    rerolls, value = box.rerolls[goal.efficiency_rows], box.stability[goal.stability_rows - 1]
    return _win_value(rounds, marking, goal.stability_rows - stability_rows, rerolls, value)


@lru_cache(maxsize=1024)  # without it, this takes about a fifth of greedy's time
def _win_value(rounds: int, marking: int, rows: int, rerolls: int, value: int) -> float:
    """A plan's value. A round that gives no stability row is not lost while there are marks to make."""
    passing = odds.by_rerolls(_MATCH_CHANCE, rerolls) * odds.check_chance(value, rerolls)
    chance = odds.row_chance(rerolls)
    winning = before = 0.0
    for spent in range(marking + rows, rounds - HOUSINGS + 1):
        by_then = odds.at_least(rows, spent, chance)
        winning += (by_then - before) * odds.at_least(HOUSINGS, rounds - spent, passing)
        before = by_then
        if by_then > _CERTAIN:
            break
    length = max(marking + rows, rows / chance) + HOUSINGS / passing
    return winning * (1.0 - odds.ROUND_COST * length) + (1.0 - winning) * odds.transfer_value(rerolls)
