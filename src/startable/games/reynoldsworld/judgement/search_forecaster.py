"""Predicts where the rivals are heading, and caches the forecasts of the latest positions."""

from typing import Final

from cachetools import LRUCache

from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.search_design import BlueprintDesigner
from startable.games.reynoldsworld.judgement.search_estimates import estimator_for
from startable.games.reynoldsworld.judgement.search_futures import Forecast
from startable.games.reynoldsworld.judgement.search_legs import RouteTable
from startable.games.reynoldsworld.judgement.search_rivals import Heading, RivalArrivals
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.knowledge import known_sheet
from startable.games.reynoldsworld.rules.space import NO_PLANET
from startable.games.reynoldsworld.rules.table import BUILD, DELIVER, TRAVEL, Sheet, Table

_CACHE_SIZE: Final = 12


class Forecaster:
    def __init__(self, box: Box) -> None:
        self._route_table = RouteTable(box)
        self._cache: LRUCache[tuple[int, ...], tuple[Forecast, BlueprintDesigner]] = LRUCache(_CACHE_SIZE)

    def forecast(self, table: Table, seat: int) -> tuple[Forecast, BlueprintDesigner]:
        rivals = [known_sheet(table, other, seat) for other in range(table.players) if other != seat]
        return self._cached(table, [self._heading(table, rival) for rival in rivals])

    def _heading(self, table: Table, rival: Sheet) -> Heading:
        """The rival's next landing, if it flies as this bot would."""
        if not rival.launched():
            return NO_PLANET, max(table.round + 1, table.box.last_launch)
        estimator = estimator_for(self._cached(table, [])[0], table, rival, rival.ship)
        moved = table.round - 1 if table.phase in (BUILD, TRAVEL) else table.round
        if rival.cell() == table.box.space.home and not rival.ship.cargo():
            course = estimator.best_trip(moved)
        elif table.phase == DELIVER and table.box.space.planet_at[rival.cell()] != NO_PLANET:
            course = estimator.course_to(HOME, rival.cell(), moved, estimator.budget, 0.0)
        else:
            course = estimator.best_course(rival.cell(), moved, 0.0)
        if course.leg is None:
            return NO_PLANET, table.box.rounds + 1
        arrival = moved + course.leg.rounds
        return (NO_PLANET, arrival + 1) if course.port == HOME else (course.port, arrival)

    def _cached(self, table: Table, headings: list[Heading]) -> tuple[Forecast, BlueprintDesigner]:
        """The cached forecast and designer. The key is all that they read of the table, so no choice depends on it."""
        courses = [number for heading in headings for number in heading]
        key = tuple(table.supply_rates + table.first_rates + table.founded + [table.round] + courses)
        cached = self._cache.get(key)
        if cached is None:
            forecast = Forecast(table, self._route_table, RivalArrivals(table, headings))
            cached = self._cache[key] = (forecast, BlueprintDesigner(forecast))
        return cached
