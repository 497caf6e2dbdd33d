"""The learned chance of outcome 1: the odds of `sheet_value`, averaged over the time that may be left, and calibrated.

The features only scale and shift those odds, and say nothing else of the sheet. Terms for what the odds omit, such as
spare marks and narrow boxes, predicted no better, and the search lost by following their noise.
"""

import math
from typing import Final

from startable.engine.features import Names, Row, chance_of
from startable.engine.hooks.value import Value
from startable.games.ether3d6.judgement import pace
from startable.games.ether3d6.judgement.odds import DISCOUNT
from startable.games.ether3d6.judgement.pace import TimeLeft
from startable.games.ether3d6.judgement.sheet_value import SheetValue, Work, WorkToGoal, efficiency_goals
from startable.games.ether3d6.rules.box import PRODUCTION, TRANSFER
from startable.games.ether3d6.rules.table import Table

NAMES: Final = Names()
_PACED_ODDS: Final = NAMES.add("paced clock/log-odds of finishing in time")
_REAL_ODDS: Final = NAMES.add("real clock/log-odds of finishing in time")
_REAL_CLOCK: Final = NAMES.add("real clock")
_DOUBT: Final = NAMES.add("real clock/doubt of the pace")
"""Without it, the chances are some points too low in the first rounds."""
_SHORTFALL: Final = NAMES.add("log-odds short of 1 in 5")
"""Below that, a team may give the full win up, and earn rerolls for the lesser one."""

_LEAST_CHANCE: Final = 0.001
_LONG_ODDS: Final = math.log(1 / 4)
_CERTAIN: Final = 0.985
"""The odds charge for each round, so more time adds little to this."""
_NEGLIGIBLE: Final = 0.002
"""A number of rounds is left out of the average if it is less likely than this to be reached, or not to be passed."""


def describe(table: Table, row: Row) -> None:
    """Describes the start of a round, before its dice are looked at."""
    time = pace.with_this_round(table)
    chance = max([_chance(work, time) for work in _ways_to_win(table)], default=0.0)
    _describe_chance(chance, table.box.real_clock, time, row)


def _ways_to_win(table: Table) -> list[Work]:
    sheet = table.sheet
    if table.stage == TRANSFER:
        return []
    if table.stage == PRODUCTION:
        return [Work(sheet, sum([1 << housing for housing in sheet.unproduced()]), sheet.rerolls())]
    return [WorkToGoal(sheet, goal) for goal in efficiency_goals(sheet)]


def _describe_chance(chance: float, real_clock: bool, time: TimeLeft, row: Row) -> None:
    bounded = min(1.0 - _LEAST_CHANCE, max(_LEAST_CHANCE, chance))
    log_odds = math.log(bounded / (1.0 - bounded))
    row.add(_REAL_ODDS if real_clock else _PACED_ODDS, log_odds)
    row.add(_SHORTFALL, max(0.0, _LONG_ODDS - log_odds))
    if real_clock:
        row.mark(_REAL_CLOCK)
        row.add(_DOUBT, time.doubt())


def _chance(work: Work, time: TimeLeft) -> float:
    """The chance of finishing in time. On the real clock, every likely number of rounds counts."""
    discount = _discount(work)
    if not work.sheet.box.real_clock:
        return work.chance(int(time.rounds)) / discount
    rounds, total, chance = work.least_rounds, 0.0, 0.0
    while time.chance_of_fitting(work.length(rounds + 1)) > 1.0 - _NEGLIGIBLE:
        rounds += 1
    while chance < _CERTAIN and (fits := time.chance_of_fitting(work.length(rounds))) > _NEGLIGIBLE:
        with_fewer, chance = chance, work.chance(rounds) / discount
        total += (chance - with_fewer) * fits
        rounds += 1
    return total


def _discount(work: Work) -> float:
    """What the odds charge for the rounds that cannot be avoided."""
    return math.pow(DISCOUNT, work.least_rounds)


class LearnedSheetValue(SheetValue):
    def __init__(self, value: Value) -> None:
        self._log_odds_of = value.of_row

    def time_left(self, table: Table) -> TimeLeft:
        return pace.after_this_round(table)

    def winning(self, work: Work, time: TimeLeft) -> float:
        chance = _chance(work, time)
        if chance <= 0.0 or not work.housings:
            return chance
        row = Row()
        _describe_chance(chance, work.sheet.box.real_clock, time, row)
        # The weights count the games in which a team gave up. As a reason to give up, they would fulfil themselves.
        return _discount(work) * max(chance, chance_of(self._log_odds_of(row)))
