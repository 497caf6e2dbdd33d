"""Plans the rest of the game as trips from Reynoldsworld: which planets, in which order, and how hard to boost.

Worth is counted for one hold. The reserve is the reactors with no overload: a plan that needs an overloaded
one to last until a later leg too often strands the ship.
"""

from typing import Final

from startable.games.reynoldsworld.judgement.distances import HOME, Distance, Distances
from startable.games.reynoldsworld.judgement.greedy_prices import ExpectedPrices
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import PLANETS

_PLANETS_CONSIDERED: Final = 4
"""How many of the most promising planets are tried. A first trip tries all."""


class Leg:
    """One way to fly between two ports."""

    def __init__(self, rounds: int, reactors: int, impacts: float) -> None:
        self.rounds = rounds
        self.reactors = reactors
        self.impacts = impacts
        """The expected impacts, including each round's shared one."""


def legs(distances: list[Distance], speed: int, max_boost: int, circles: int) -> list[Leg]:
    """The safest leg for each number of rounds and of reactors."""
    found: list[Leg] = []
    for distance in distances:
        quickest = -(-distance.steps // (speed + max_boost))
        unboosted = -(-distance.steps // speed)
        for rounds in range(quickest, unboosted + 1):
            boosts = max(0, distance.steps - rounds * speed)
            reactors = -(-boosts // min(circles, max(1, max_boost)))
            found = [leg for leg in found if leg.rounds != rounds or leg.reactors != reactors]
            found.append(Leg(rounds, reactors, distance.impacts + rounds))
    return found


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

    def __init__(
        self, box: Box, distances: Distances, prices: ExpectedPrices, speed: int, max_boost: int, survival: float
    ) -> None:
        self._box = box
        self.prices = prices
        self.survival = survival
        """The share of the holds that outlasts one impact."""
        home, circles = distances.ports[HOME], box.reactor_circles
        self._outward = [legs(distances.to_port[planet][home], speed, max_boost, circles) for planet in range(PLANETS)]
        self._homeward = [
            legs(distances.to_port[HOME][distances.ports[planet]], speed, max_boost, circles)
            for planet in range(PLANETS)
        ]
        self._rates = [
            [prices.for_one_hold(planet, round, prices.best_fill(planet, round)) for round in range(box.rounds + 1)]
            for planet in range(PLANETS)
        ]
        self._by_promise = [planet for _, planet in sorted([(-self._promise(p), p) for p in range(PLANETS)])]
        self._cache: dict[int, Plan] = {}

    def _promise(self, planet: int) -> float:
        outward = self._outward[planet]
        effort = min([leg.rounds + leg.reactors + leg.impacts / 4 for leg in outward]) if outward else 1000.0
        return self._rates[planet][self._box.rounds // 2] / (effort + self._box.rounds)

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
        best = NO_PLAN
        considered = 0
        for planet in self._by_promise:
            if visited >> planet & 1:
                continue
            considered += 1
            if considered + visited.bit_count() > _PLANETS_CONSIDERED and considered > 2 and not holds:
                break
            for leg in self._outward[planet]:
                arrival = round + leg.rounds
                if arrival > self._box.rounds or leg.reactors > reserve:
                    continue
                then = self.from_planet(planet, arrival, visited | 1 << planet, reserve - leg.reactors)
                worth: float = (self._rates[planet][arrival] + then.worth) * self.survival**leg.impacts
                if holds:
                    worth += self.prices.first_colony(arrival) / holds
                if worth > best.worth:
                    best = Plan(worth, planet, arrival, leg.impacts, then)
        return best

    def from_planet(self, planet: int, round: int, visited: int, reserve: int) -> Plan:
        """The best plan for a ship that has emptied its holds there in that round."""
        if round + 2 > self._box.rounds:
            return NO_PLAN
        key = self._key(planet, round, visited, reserve)
        best = self._cache.get(key)
        if best is None:
            best = NO_PLAN
            for leg in self._homeward[planet]:
                if round + leg.rounds >= self._box.rounds or leg.reactors > reserve:
                    continue
                trip = self.from_home(round + leg.rounds, visited, reserve - leg.reactors)
                worth: float = trip.worth * self.survival**leg.impacts
                if worth > best.worth:
                    best = Plan(worth, trip.planet, trip.arrival, leg.impacts + trip.impacts, trip.then)
            self._cache[key] = best
        return best

    def _key(self, port: int, round: int, visited: int, reserve: int) -> int:
        return ((reserve << PLANETS | visited) * (HOME + 1) + port) * (self._box.rounds + 1) + round


class PlannerCache:
    """Caches the planners of one position, because a phase asks the same questions many times."""

    def __init__(self, box: Box, distances: Distances, prices: ExpectedPrices) -> None:
        self.box = box
        self.distances = distances
        self.prices = prices
        self._cache: dict[tuple[int, int, int], Planner] = {}

    def planner(self, speed: int, max_boost: int, survival: float) -> Planner:
        percent = max(1, int((1 - survival) * 100 + 0.5))
        key = (speed, max_boost, percent)
        if key not in self._cache:
            self._cache[key] = Planner(self.box, self.distances, self.prices, speed, max_boost, 1 - percent / 100)
        return self._cache[key]
