"""Plans the rest of the game as trips from Reynoldsworld: which planets, in which order, and how hard to boost.

Worth is counted for one hold. The reserve is the reactors with no overload: a plan that needs an overloaded
one to last until a later leg too often strands the ship.
"""

import math
from typing import Final

from cachetools import LRUCache
from mypy_extensions import mypyc_attr

from startable.games.reynoldsworld.judgement.distances import HOME, Distance, Distances
from startable.games.reynoldsworld.judgement.greedy_prices import ExpectedPrices
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import PLANETS

_PLANETS_CONSIDERED: Final = 4
"""How many of the most promising planets are tried. A first trip tries all."""
_MAX_TIMETABLES: Final = 128


class Leg:
    """One way to fly between two ports."""

    def __init__(self, rounds: int, reactors: int, impacts: float, survival: float) -> None:
        self.rounds = rounds
        self.reactors = reactors
        self.impacts = impacts
        """The expected impacts, including each round's shared one."""
        self.surviving = math.pow(survival, impacts)
        """The share of the holds that outlasts them."""


def legs(distances: list[Distance], speed: int, max_boost: int, circles: int, survival: float) -> list[Leg]:
    """The safest leg for each number of rounds and of reactors."""
    found: list[Leg] = []
    for distance in distances:
        quickest = -(-distance.steps // (speed + max_boost))
        unboosted = -(-distance.steps // speed)
        for rounds in range(quickest, unboosted + 1):
            boosts = max(0, distance.steps - rounds * speed)
            reactors = -(-boosts // min(circles, max(1, max_boost)))
            found = [leg for leg in found if leg.rounds != rounds or leg.reactors != reactors]
            found.append(Leg(rounds, reactors, distance.impacts + rounds, survival))
    return found


class Timetable:
    """By planet, the legs out and home for ships of one speed, boost and survival rate. They hold for every game."""

    def __init__(self, box: Box, distances: Distances, speed: int, max_boost: int, survival: float) -> None:
        self.survival = survival
        ports, to_port, circles = distances.ports, distances.to_port, box.reactor_circles
        self.outward = [legs(to_port[n][ports[HOME]], speed, max_boost, circles, survival) for n in range(PLANETS)]
        self.homeward = [legs(to_port[HOME][ports[n]], speed, max_boost, circles, survival) for n in range(PLANETS)]
        self.efforts = [
            min([leg.rounds + leg.reactors + leg.impacts / 4 for leg in out]) if out else 1000.0 for out in self.outward
        ]
        """How hard each planet is to reach."""


class Timetables:
    """A map's timetables, made as they are needed."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.distances = Distances(box.space)
        self._cache: LRUCache[tuple[int, int, int], Timetable] = LRUCache(_MAX_TIMETABLES)

    def of(self, speed: int, max_boost: int, percent_lost: int) -> Timetable:
        key = (speed, max_boost, percent_lost)
        timetable = self._cache.get(key)
        if timetable is None:
            timetable = self._cache[key] = Timetable(self.box, self.distances, speed, max_boost, 1 - percent_lost / 100)
        return timetable


@mypyc_attr(acyclic=True)
class Plan:
    """The next delivery and all that follow it."""

    def __init__(self, worth: float, planet: int, arrival: int, impacts: float, then: "Plan | None") -> None:
        self.worth = worth
        self.planet = planet
        self.arrival = arrival
        self.impacts = impacts
        """The impacts on the way to that delivery."""
        self.then = then


NO_PLAN: Final = Plan(0.0, -1, 0, 0.0, None)


class Planner:
    """Plans for ships of one speed, boost and survival rate. `visited` is a set of planets, one bit each."""

    def __init__(self, box: Box, timetable: Timetable, prices: ExpectedPrices) -> None:
        self._box = box
        self._timetable = timetable
        self.prices = prices
        self.survival = timetable.survival
        """The share of the holds that outlasts one impact."""
        self._rates = prices.best_rates
        self._by_promise = [planet for _, planet in sorted([(-self._promise(p), p) for p in range(PLANETS)])]
        self._cache: dict[int, Plan] = {}

    def _promise(self, planet: int) -> float:
        return self._rates[planet][self._box.rounds // 2] / (self._timetable.efforts[planet] + self._box.rounds)

    def rate(self, plan: Plan) -> float:
        return self._rates[plan.planet][plan.arrival]

    def from_home(self, round: int, visited: int, reserve: int) -> Plan:
        """The best plan for a ship that loads at the end of that round."""
        key = self._key(HOME, round, visited, reserve)
        best = self._cache.get(key)
        if best is None:
            best = self._cache[key] = self.first_trip(round, visited, reserve, 0.0)
        return best

    def first_trip(self, round: int, visited: int, reserve: int, holds: float) -> Plan:
        """The best plan from Reynoldsworld. With `holds`, it counts the First Colony bonus, shared among that many."""
        best, best_planet, best_then = 0.0, 0, NO_PLAN
        best_leg: Leg | None = None
        considered, seen = 0, sum(visited >> planet & 1 for planet in range(PLANETS))
        for planet in self._by_promise:
            if visited >> planet & 1:
                continue
            considered += 1
            if considered + seen > _PLANETS_CONSIDERED and considered > 2 and not holds:
                break
            rates = self._rates[planet]
            for leg in self._timetable.outward[planet]:
                arrival = round + leg.rounds
                if arrival > self._box.rounds or leg.reactors > reserve:
                    continue
                then = self.from_planet(planet, arrival, visited | 1 << planet, reserve - leg.reactors)
                worth = (rates[arrival] + then.worth) * leg.surviving
                if holds:
                    worth += self.prices.first_colony(arrival) / holds
                if worth > best:
                    best, best_planet, best_leg, best_then = worth, planet, leg, then
        if best_leg is None:
            return NO_PLAN
        return Plan(best, best_planet, round + best_leg.rounds, best_leg.impacts, best_then)

    def from_planet(self, planet: int, round: int, visited: int, reserve: int) -> Plan:
        """The best plan for a ship that has emptied its holds there in that round."""
        if round + 2 > self._box.rounds:
            return NO_PLAN
        key = self._key(planet, round, visited, reserve)
        best = self._cache.get(key)
        if best is None:
            best = self._cache[key] = self._by_way_of_home(planet, round, visited, reserve)
        return best

    def _by_way_of_home(self, planet: int, round: int, visited: int, reserve: int) -> Plan:
        best, impacts, best_trip = 0.0, 0.0, NO_PLAN
        for leg in self._timetable.homeward[planet]:
            if round + leg.rounds < self._box.rounds and leg.reactors <= reserve:
                trip = self.from_home(round + leg.rounds, visited, reserve - leg.reactors)
                worth = trip.worth * leg.surviving
                if worth > best:
                    best, impacts, best_trip = worth, leg.impacts, trip
        if best_trip is NO_PLAN:
            return NO_PLAN
        return Plan(best, best_trip.planet, best_trip.arrival, impacts + best_trip.impacts, best_trip.then)

    def _key(self, port: int, round: int, visited: int, reserve: int) -> int:
        return ((reserve << PLANETS | visited) * (HOME + 1) + port) * (self._box.rounds + 1) + round


class PlannerCache:
    """Caches the planners of one set of prices, because a phase asks the same questions many times."""

    def __init__(self, timetables: Timetables, prices: ExpectedPrices) -> None:
        self._timetables = timetables
        self.box = timetables.box
        self.distances = timetables.distances
        self.prices = prices
        self._cache: dict[tuple[int, int, int], Planner] = {}

    def planner(self, speed: int, max_boost: int, survival: float) -> Planner:
        percent = max(1, int((1 - survival) * 100 + 0.5))
        key = (speed, max_boost, percent)
        if key not in self._cache:
            self._cache[key] = Planner(self.box, self._timetables.of(speed, max_boost, percent), self.prices)
        return self._cache[key]
