"""Chances of the dice, and estimates of the time left and of stage 4, for both bots and the scene."""

import math
from typing import Final

from startable.games.ether3d6.rules import clock
from startable.games.ether3d6.rules.box import DICE_EACH, SIDES, SYMBOLS, TECHNICIANS
from startable.games.ether3d6.rules.production import MAJORITY
from startable.games.ether3d6.rules.table import Table

_TRANSFER_CHANCE: Final[list[float]] = [0.6, 0.75, 0.9, 0.97]
"""About how often stage 4 succeeds, by rerolls. This is why rerolls still count when production is hopeless."""
_LESSER_WIN: Final = 0.25
ROUND_COST: Final = 0.002
"""The share of value lost for each round, so that a team with time to spare does not waste it."""
DISCOUNT: Final = 1.0 - ROUND_COST
_MAX_ROUNDS: Final = 40


def at_least(successes: int, trials: int, chance: float) -> float:
    if chance >= 1.0:
        return float(trials >= successes)
    fewer, term = 0.0, math.pow(1.0 - chance, trials)
    for count in range(min(successes, trials + 1)):
        fewer += term
        term *= (trials - count) / (count + 1) * chance / (1.0 - chance)
    return 1.0 - fewer if trials >= successes else 0.0


def with_rerolls(chance: float, rerolls: int) -> float:
    return 1.0 - math.pow(1.0 - chance, 1 + rerolls)


def check_chance(value: int, rerolls: int) -> float:
    """The chance of passing one stability check."""
    return at_least(MAJORITY, TECHNICIANS, with_rerolls((SIDES + 1 - value) / SIDES, rerolls))


def row_chance(rerolls: int) -> float:
    """The chance that a round's dice show a stability row's value three times."""
    return at_least(SYMBOLS, TECHNICIANS * DICE_EACH, with_rerolls(1 / SIDES, rerolls))


def rounds_left(table: Table) -> int:
    """The rounds left after this one. On the real clock it is estimated from the team's pace so far."""
    if not table.box.real_clock:
        return min(_MAX_ROUNDS, clock.paced_rounds_left(table))
    now = clock.elapsed(table)
    pace = (now + clock.paced_seconds(table, 1)) / (clock.rounds_begun(table) + 1)
    return min(_MAX_ROUNDS, int((clock.period(table) - now) / pace))


def transfer_value(rerolls: int) -> float:
    """What a team that will not ship in time can still expect, where outcome 1 is worth 1."""
    return _LESSER_WIN * by_rerolls(_TRANSFER_CHANCE, rerolls)


def by_rerolls(chances: list[float], rerolls: int) -> float:
    return chances[min(rerolls, len(chances) - 1)]
