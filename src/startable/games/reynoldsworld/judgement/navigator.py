"""For the search: what one ship can expect from each leg that it might fly next, without playing it out."""

from typing import Final

from startable.games.reynoldsworld.judgement.charts import HOME
from startable.games.reynoldsworld.judgement.damage import Attrition, covers
from startable.games.reynoldsworld.judgement.fuel import boosts_now, fuel_of
from startable.games.reynoldsworld.judgement.legs import Leg
from startable.games.reynoldsworld.judgement.timetable import Future, Outlook
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.ship import Ship
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.rules.table import NEVER, Sheet, Table

_STALE_CARGO: Final = 0.25
"""The share of a hold's worth that is lost if it comes home full, and so cannot take what the next planet wants."""


class Course:
    def __init__(self, worth: float, port: int, leg: Leg | None) -> None:
        self.worth = worth
        """The points of this delivery and of all later ones."""
        self.port = port
        self.leg = leg


ADRIFT: Final = Course(0.0, HOME, None)
"""Nothing more can be earned."""


def navigator_of(outlook: Outlook, table: Table, sheet: Sheet, ship: Ship) -> "Navigator":
    """For that sheet, if its ship were `ship`."""
    visited = 0
    for planet in range(PLANETS):
        if sheet.visits[planet].round != NEVER:
            visited |= 1 << planet
    return Navigator(outlook, table, ship, table.speed(sheet), visited)


class Navigator:
    def __init__(self, outlook: Outlook, table: Table, ship: Ship, speed: int, visited: int) -> None:
        box = table.box
        self._table = table
        self._race = outlook.race
        self._timetable = outlook.timetable(table, speed, ship.max_boost())
        self._bonuses = outlook.race.first_colony(table)
        self.drive = self._timetable.drive
        self.visited = visited
        self.fuel = fuel_of(box, ship)
        self.cover = covers(box, ship)
        self.holds = Attrition(self.cover, ship.working(ship.holds))
        self._colonists = Attrition(self.cover, ship.colonists)
        self._supplies = Attrition(self.cover, ship.supplies)
        self._loaded = ship.cargo() != 0
        self._reloaded = 1.0
        if self._loaded:
            self._reloaded -= _STALE_CARGO * hull.count(ship.cargo()) / hull.count(ship.working(ship.holds))

    def best_course(self, cell: int, round: int, impacts: float) -> Course:
        """For a ship that is on `cell` when that round ends, and has taken so many more impacts than it has now."""
        best = ADRIFT
        for port in range(HOME + 1):
            if self.calls_at(port):
                course = self.course_to(port, cell, round, self.fuel, impacts)
                if course.worth > best.worth:
                    best = course
        return best

    def calls_at(self, port: int) -> bool:
        """An empty ship has no business at a planet, unless it can found the first colony."""
        if port == HOME:
            return True
        return not self.visited >> port & 1 and (self._loaded or self._bonuses[self._table.round] > 0)

    def course_to(self, port: int, cell: int, round: int, fuel: int, impacts: float) -> Course:
        best = ADRIFT
        for leg in self.drive.legs(cell, port):
            arrival = round + leg.rounds
            if arrival > self._table.box.rounds:
                break
            if leg.boosts <= fuel:
                worth = self.worth_at(port, arrival, fuel, leg.boosts, leg.rounds, impacts + leg.impacts)
                if worth > best.worth:
                    best = Course(worth, port, leg)
        return best

    def worth_at(self, port: int, arrival: int, fuel: int, boosts: int, rounds: int, impacts: float) -> float:
        """Of arriving with the cargo that is aboard."""
        if port == HOME:
            future = self._timetable.after_leg(HOME, arrival, self.visited, fuel, boosts, rounds)
            return self._reloaded * self._price(future, impacts)
        future = self._timetable.after_leg(port, arrival, self.visited | 1 << port, fuel, boosts, rounds)
        colonists, supplies = self._colonists.after(impacts), self._supplies.after(impacts)
        points = self._race.points(self._table, port, arrival, colonists, supplies)
        return points + self._bonuses[arrival] + self._price(future, impacts)

    def best_trip(self, round: int) -> Course:
        """For a ship that loads whatever suits the trip at the end of that round."""
        table = self._table
        best = ADRIFT
        for planet in range(PLANETS):
            if self.visited >> planet & 1:
                continue
            for leg in self.drive.legs(table.box.space.home, planet):
                arrival = round + leg.rounds
                if arrival > table.box.rounds:
                    break
                if leg.boosts <= self.fuel:
                    worth = self._race.for_one_hold(table, planet, arrival) * self.holds.after(leg.impacts)
                    worth += self._bonuses[arrival] + self._price(self.after_trip(planet, round, leg), leg.impacts)
                    if worth > best.worth:
                        best = Course(worth, planet, leg)
        return best

    def after_trip(self, planet: int, round: int, leg: Leg) -> Future:
        visited = self.visited | 1 << planet
        return self._timetable.after_leg(planet, round + leg.rounds, visited, self.fuel, leg.boosts, leg.rounds)

    def first_move(self, leg: Leg) -> list[int]:
        """The hexes of a leg's first round."""
        most = self.drive.max_boost
        boosts = boosts_now(self._table.box.reactor_circles, self.fuel, leg.boosts, (leg.rounds - 1) * most, most)
        return leg.route.first(self.drive.speed + boosts)

    def _price(self, future: Future, impacts: float) -> float:
        return future.points * self.holds.after(impacts + future.exposure / future.points) if future.points else 0.0
