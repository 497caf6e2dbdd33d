"""Estimates what one ship can earn from each leg that it might fly next, without playing it out."""

from typing import Final

from startable.games.reynoldsworld.judgement.damage import Attrition, chance_of_any, covers
from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.search_boosts import boost_budget
from startable.games.reynoldsworld.judgement.search_futures import Forecast, Future
from startable.games.reynoldsworld.judgement.search_legs import Leg
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.rules.table import HOLDS_TO_FOUND, NEVER, Sheet, Table

_RETURNED_CARGO_LOSS: Final = 0.25
"""The share of a hold's worth that is lost if it comes home full, and so cannot take what the next planet wants."""


class Course:
    def __init__(self, worth: float, port: int, leg: Leg | None) -> None:
        self.worth = worth
        """The points of this delivery and of all later ones."""
        self.port = port
        self.leg = leg


NO_COURSE: Final = Course(0.0, HOME, None)
"""The course of a ship that can earn nothing more."""


def estimator_for(forecast: Forecast, table: Table, sheet: Sheet, ship: Ship) -> "Estimator":
    """An estimator for that sheet, as if its ship were `ship`."""
    visited = 0
    for planet in range(PLANETS):
        if sheet.visits[planet].round != NEVER:
            visited |= 1 << planet
    return Estimator(forecast, table, ship, table.speed(sheet), visited)


class Estimator:
    def __init__(self, forecast: Forecast, table: Table, ship: Ship, speed: int, visited: int) -> None:
        box = table.box
        self._table = table
        self._ship = ship
        self._rivals = forecast.rivals
        self._futures = forecast.futures(table, speed, ship.max_boost())
        self.bonuses = forecast.rivals.first_colony(table)
        """By the round of the arrival, the First Colony bonus that a founder can expect."""
        self.leg_table = self._futures.leg_table
        self.visited = visited
        self.budget = boost_budget(box, ship)
        self.cover = covers(box, ship)
        self.holds = Attrition(self.cover, ship.working(ship.holds))
        self._colonists = Attrition(self.cover, ship.colonists)
        self._supplies = Attrition(self.cover, ship.supplies)
        self._loaded = ship.cargo() != 0
        self._reloaded = 1.0
        if self._loaded:
            self._reloaded -= _RETURNED_CARGO_LOSS * hull.count(ship.cargo()) / hull.count(ship.working(ship.holds))

    def best_course(self, cell: int, round: int, impacts: float) -> Course:
        """The best course from `cell` at the end of that round, after so many more impacts than the ship has now."""
        best = NO_COURSE
        for port in range(HOME + 1):
            if self.considers(port):
                course = self.course_to(port, cell, round, self.budget, impacts)
                if course.worth > best.worth:
                    best = course
        return best

    def considers(self, port: int) -> bool:
        """Whether a port is worth considering. For an empty ship, no planet is."""
        return port == HOME or (self._loaded and not self.visited >> port & 1)

    def course_to(self, port: int, cell: int, round: int, budget: int, impacts: float) -> Course:
        best = NO_COURSE
        for leg in self.leg_table.legs(cell, port):
            arrival = round + leg.rounds
            if arrival > self._table.box.rounds:
                break
            if leg.boosts <= budget:
                worth = self.worth_at(port, arrival, budget, leg, impacts + leg.impacts)
                if worth > best.worth:
                    best = Course(worth, port, leg)
        return best

    def worth_at(self, port: int, arrival: int, budget: int, leg: Leg, impacts: float) -> float:
        """The worth of arriving with the cargo that is aboard, and of all later deliveries."""
        if port == HOME:
            future = self._futures.after_leg(HOME, arrival, self.visited, budget, leg)
            return self._reloaded * self.price(future, impacts)
        future = self._futures.after_leg(port, arrival, self.visited | 1 << port, budget, leg)
        colonists, supplies = self._colonists.after(impacts), self._supplies.after(impacts)
        points = self._rivals.points(self._table, port, arrival, colonists, supplies)
        return points + self._bonus_for_cargo(arrival, impacts) + self.price(future, impacts)

    def _bonus_for_cargo(self, arrival: int, impacts: float) -> float:
        """The First Colony bonus, by the chance that both kinds of cargo last the way."""
        bonus, ship = self.bonuses[arrival], self._ship
        if bonus == 0:
            return 0.0
        colonists = chance_of_any(self.cover, ship.colonists, impacts)
        return bonus * colonists * chance_of_any(self.cover, ship.supplies, impacts)

    def best_trip(self, round: int) -> Course:
        """The best course from Reynoldsworld, for a ship that loads whatever suits it at the end of that round."""
        table = self._table
        best = NO_COURSE
        for planet in range(PLANETS):
            if self.visited >> planet & 1:
                continue
            for leg in self.leg_table.legs(table.box.space.home, planet):
                arrival = round + leg.rounds
                if arrival > table.box.rounds:
                    break
                if leg.boosts <= self.budget:
                    holds = self.holds.after(leg.impacts)
                    worth = self._rivals.for_one_hold(table, planet, arrival) * holds
                    worth += self.bonuses[arrival] * min(1.0, max(0.0, holds + 1 - HOLDS_TO_FOUND))
                    worth += self.price(self.after_trip(planet, round, leg), leg.impacts)
                    if worth > best.worth:
                        best = Course(worth, planet, leg)
        return best

    def after_trip(self, port: int, round: int, leg: Leg) -> Future:
        visited = self.visited if port == HOME else self.visited | 1 << port
        return self._futures.after_leg(port, round + leg.rounds, visited, self.budget, leg)

    def price(self, future: Future, impacts: float) -> float:
        """What a future is worth to this ship, if it begins after so many impacts."""
        return future.points * self.holds.after(impacts + future.exposure / future.points) if future.points else 0.0
