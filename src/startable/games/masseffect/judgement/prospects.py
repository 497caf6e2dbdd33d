"""What a position is worth where learned weights fit: the chance of any victory, and a bonus for that of Paragon.

The first is learned, and the second is the plain odds. Near a sure win the learned chance hardly tells choices
apart, so the bonus also keeps the squad from dawdling.
"""

from typing import Final

from startable.engine.features import chance_of
from startable.engine.hooks.value import Value
from startable.games.masseffect.judgement import win_chance
from startable.games.masseffect.judgement.search import uncertainty
from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.box import SHEPARD, is_final
from startable.games.masseffect.rules.table import Table

_BONUS: Final = 0.15
"""What Paragon adds to a victory, which is worth 1."""
_BONUS_IN_A_FINAL: Final = 0.07
"""There its die is of no more use, and a defeat loses the campaign."""
_BONUS_WHEN_WISHED: Final = 4.0
_LEAST_LOG_ODDS: Final = 1.0
"""A squad that is worse off plays as if it had these odds. Weights from greedy's games would have it gamble."""


class Prospects:
    def __init__(self, value: Value, wish: str) -> None:
        self._value = value
        self._wish = wish
        self._optimism = 0.0

    def start_from(self, table: Table) -> tuple[float, float]:
        """Sets the optimism of the playouts from here. Returns the chance of Paragon, and a unit of log-odds' worth."""
        log_odds, paragon = self._value.raw(table, SHEPARD), self._paragon_chance(table)
        self._optimism = max(0.0, _LEAST_LOG_ODDS - log_odds)
        return paragon, uncertainty(chance_of(log_odds + self._optimism)) + self._bonus(table) * uncertainty(paragon)

    def of(self, table: Table) -> float:
        if table.outcome:
            return float(table.outcome in missions.VICTORIES) + self._bonus(table) * (table.outcome == missions.PARAGON)
        victory = chance_of(self._value.raw(table, SHEPARD) + self._optimism)
        return victory + self._bonus(table) * self._paragon_chance(table)

    def _bonus(self, table: Table) -> float:
        if self._wish:
            return _BONUS_WHEN_WISHED if self._wish == missions.PARAGON else 0.0
        return _BONUS_IN_A_FINAL if is_final(table.mission) else _BONUS

    def _paragon_chance(self, table: Table) -> float:
        """It is 0 where Paragon earns no bonus."""
        paragon = table.mission.paragon
        if paragon is None or not table.is_open(paragon) or not self._bonus(table):
            return 0.0
        return win_chance.of_victory(table, paragon)
