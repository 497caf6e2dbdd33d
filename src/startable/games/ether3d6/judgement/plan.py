"""How far to take efficiency and stability before production, given the rounds that are left."""

from typing import Final

from startable.games.ether3d6.judgement import odds
from startable.games.ether3d6.rules.box import HOUSINGS, TECHNICIANS
from startable.games.ether3d6.rules.table import Table

_MATCH_CHANCE: Final[list[float]] = [0.95, 0.995, 0.999]
"""About how often a round of production matches a housing, with no reroll, one, and more."""
_CERTAIN: Final = 0.9995


class Plan:
    def __init__(self, efficiency_rows: int, stability_rows: int, win_value: float) -> None:
        self.efficiency_rows = efficiency_rows
        self.stability_rows = stability_rows
        self.win_value = win_value
        """The chance of outcome 1, adjusted for the rounds used and for the chance of outcome 2."""


def best_plan(table: Table, rounds: int, stability_rows: int, free_marks: int) -> Plan:
    """The best plan for a team with that many stability rows, `free_marks` to make now, and `rounds` to come."""
    box, sheet = table.box, table.sheet
    research = sum([sheet.research_left(housing) for housing in range(HOUSINGS)])
    best = Plan(0, 1, -1.0)
    done = sheet.efficiency_rows()
    for rows in range(done, len(box.efficiency) + 1):
        rerolls = box.rerolls[rows]
        boxes = sum([max(0, rows - len(column)) for column in sheet.efficiency])
        if rows > done and (rerolls == box.rerolls[rows - 1] or boxes > free_marks + TECHNICIANS * rounds):
            continue
        marking = (max(0, research + boxes - free_marks) + TECHNICIANS - 1) // TECHNICIANS
        for height in range(max(1, stability_rows), len(box.stability) + 1):
            win_value = _win_value(rounds, marking, height - stability_rows, rerolls, box.stability[height - 1])
            if win_value > best.win_value:
                best = Plan(rows, height, win_value)
    return best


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
