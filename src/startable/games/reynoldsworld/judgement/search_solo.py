"""A lone player's playouts, which are worth the final score."""

from startable.engine.hooks.search import STOP
from startable.games.reynoldsworld.judgement.search import ReynoldsworldLookahead
from startable.games.reynoldsworld.judgement.search_estimates import estimator_for
from startable.games.reynoldsworld.judgement.search_futures import NO_FUTURE
from startable.games.reynoldsworld.rules.table import LOAD, Table


class SoloLookahead(ReynoldsworldLookahead):
    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        return STOP if self._last_trip(world) is not None else self.pilot.action(world, seat, actions)

    def value(self, world: Table) -> float:
        return world.score(world.sheets[self._seat]) + (self._last_trip(world) or 0.0)

    def _last_trip(self, table: Table) -> float | None:
        """The worth of the last trip, if the ship is about to load for it. The estimate is close, and has no dice."""
        sheet = table.sheets[self._seat]
        if table.ending is not None or table.phase != LOAD or sheet.ship.cargo():
            return None
        estimator = estimator_for(self.pilot.forecast, table, sheet, sheet.ship)
        trip = estimator.best_trip(table.round)
        last = trip.leg is None or estimator.after_trip(trip.port, table.round, trip.leg) is NO_FUTURE
        return trip.worth if last else None
