"""What a ship in flight can expect to earn, and how much of that depends on things going well."""

from typing import Final

from cachetools import LRUCache

from startable.games.reynoldsworld.judgement.search_estimates import NO_COURSE, Course, Estimator, estimator_for
from startable.games.reynoldsworld.judgement.search_futures import Forecast
from startable.games.reynoldsworld.judgement.search_legs import RouteTable
from startable.games.reynoldsworld.judgement.search_rivals import RivalArrivals
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import NO_PLANET
from startable.games.reynoldsworld.rules.table import NEVER, TRAVEL, Sheet, Table

_CACHE_SIZE: Final = 64
"""Enough for the sets of colonies that the playouts of one reviewed decision reach."""


class LeafForecasts:
    """Forecasts that read only the prices, the round and which planets are taken, so that many leaves share one."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._route_table: RouteTable | None = None
        self._cache: LRUCache[tuple[int, ...], Forecast] = LRUCache(_CACHE_SIZE)

    def of(self, table: Table) -> Forecast:
        taken = [int(round != NEVER) for round in table.founded]
        key = tuple(table.supply_rates + table.first_rates + taken + [table.round])
        forecast = self._cache.get(key)
        if forecast is None:
            if self._route_table is None:
                self._route_table = RouteTable(self._box)
            rivals = RivalArrivals(table, [(NO_PLANET, table.round)] * (table.players - 1))
            forecast = self._cache[key] = Forecast(table, self._route_table, rivals)
        return forecast


class Outlook:
    """For a launched ship that is about to move, or to load."""

    def __init__(self, forecast: Forecast, table: Table, sheet: Sheet) -> None:
        self._forecast = forecast
        self._table = table
        self._sheet = sheet
        self.loads = sheet.cell() == table.box.space.home and not sheet.ship.cargo()
        moving = table.phase == TRAVEL and not self.loads
        self.moved = table.round - int(moving)
        """The round after which its next leg begins."""
        self.impacts = -float(moving)
        """To add to a leg's, which count a shared impact that has already struck a ship about to move."""
        self.estimator = estimator_for(forecast, table, sheet, sheet.ship)
        self.course = self._best(self.estimator, self.moved)

    def loss_of_boosts(self, boosts: int) -> float:
        estimator, budget = self.estimator, self.estimator.budget
        if min(boosts, budget) == 0:
            return 0.0
        estimator.budget = max(0, budget - boosts)
        loss = self.course.worth - self._best(estimator, self.moved).worth
        estimator.budget = budget
        return loss

    def loss_of_a_tank(self) -> float:
        slower = self._sheet.ship.copy()
        if slower.max_boost() == 0:
            return 0.0
        slower.lost |= 1 << hull.topmost(slower.working(hull.TANK_ROW))
        estimator = estimator_for(self._forecast, self._table, self._sheet, slower)
        return self.course.worth - self._best(estimator, self.moved).worth

    def loss_of_a_round(self) -> float:
        return self.course.worth - self._best(self.estimator, self.moved + 1).worth

    def _best(self, estimator: Estimator, moved: int) -> Course:
        if moved >= self._table.box.rounds:
            return NO_COURSE
        if self.loads:
            return estimator.best_trip(moved)
        return estimator.best_course(self._sheet.cell(), moved, self.impacts)
