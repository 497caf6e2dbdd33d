"""The learned chance of outcome 1: the odds of `sheet_value`, averaged over the time that may be left, and calibrated.

Those odds are the only feature. Terms for what they omit, such as spare marks, narrow boxes and ranges yet to close,
did not lower the held-out loss, and the search lost by following their noise.
"""

import math
from typing import Final

from startable.engine.features import Names, Row
from startable.engine.hooks.value import Value
from startable.games.ether3d6.judgement import pace
from startable.games.ether3d6.judgement.sheet_value import DISCOUNT, SheetValue, Work, WorkToGoal, efficiency_goals
from startable.games.ether3d6.rules.box import PRODUCTION, TRANSFER
from startable.games.ether3d6.rules.table import Table

NAMES: Final = Names()
_LOG_ODDS: Final = NAMES.add("log-odds of finishing in time")

_LEAST_CHANCE: Final = 0.001
_CERTAIN: Final = 0.985
"""The odds charge for each round, so more time adds little to this."""


def describe(table: Table, row: Row) -> None:
    """Describes the start of a round, before its dice are looked at."""
    rounds = pace.rounds_with_this(table)
    _describe_chance(max([_chance(work, rounds) for work in _ways_to_win(table)], default=0.0), row)


def _ways_to_win(table: Table) -> list[Work]:
    sheet = table.sheet
    if table.stage == TRANSFER:
        return []
    if table.stage == PRODUCTION:
        return [Work(sheet, sum([1 << housing for housing in sheet.unproduced()]), sheet.rerolls())]
    return [WorkToGoal(sheet, goal) for goal in efficiency_goals(sheet)]


def _describe_chance(chance: float, row: Row) -> None:
    bounded = min(1.0 - _LEAST_CHANCE, max(_LEAST_CHANCE, chance))
    row.add(_LOG_ODDS, math.log(bounded / (1.0 - bounded)))


def _chance(work: Work, rounds: float) -> float:
    """The chance of finishing in time. On the real clock `rounds` is a guess, and every likely number counts."""
    if not work.sheet.box.real_clock:
        return _chance_within(work, int(rounds))
    spread, total, with_fewer = pace.spread(rounds), 0.0, 0.0
    for count in range(max(0, int(rounds - spread)), int(rounds + spread) + 1):
        chance = _chance_within(work, count)
        total += (chance - with_fewer) * pace.chance_of_playing(count, rounds)
        with_fewer = chance
        if chance > _CERTAIN:
            break
    return total


def _chance_within(work: Work, rounds: int) -> float:
    return work.chance(rounds) / _discount(work) if rounds >= work.least_rounds else 0.0


def _discount(work: Work) -> float:
    """What the odds charge for the rounds that cannot be avoided."""
    return math.pow(DISCOUNT, work.least_rounds)


class LearnedSheetValue(SheetValue):
    def __init__(self, value: Value) -> None:
        self._log_odds_of = value.of_row

    def rounds_left(self, table: Table) -> float:
        return pace.rounds_after_this(table)

    def winning(self, work: Work, rounds: float) -> float:
        chance = _chance(work, rounds)
        if chance <= 0.0 or not work.housings:
            return chance
        row = Row()
        _describe_chance(chance, row)
        # The logistic function, in a form that no weights can overflow.
        return _discount(work) * (1.0 + math.tanh(self._log_odds_of(row) / 2.0)) / 2.0
