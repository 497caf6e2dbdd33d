"""Plans the rest of the game as trips from Reynoldsworld: which planets, in which order, and how hard to boost.

Worth is counted for one hold. Reactors are counted as a reserve of the boosts that can be relied on.
"""

from typing import Final

from startable.games.reynoldsworld.judgement.charts import HOME, Charts, Way
from startable.games.reynoldsworld.judgement.prospects import Prospects
from startable.games.reynoldsworld.rules.box import DIE_SIDES, Box
from startable.games.reynoldsworld.rules.space import PLANETS

_ROUNDS_TO_LAST: Final = 2
"""How many checks an overloaded reactor must pass before it is needed again."""
_PLANETS_CONSIDERED: Final = 4
_MOST_RESERVE: Final = 35


def dependable(box: Box, circles: int) -> int:
    """The boosts that a reactor with this many filled circles can be expected to give on a later leg."""
    lasts: float = (1 - circles / DIE_SIDES) ** _ROUNDS_TO_LAST
    return int((box.reactor_circles - circles) * lasts + 0.5)


class Leg:
    """One way to fly between two ports."""

    def __init__(self, rounds: int, boosts: int, impacts: float) -> None:
        self.rounds = rounds
        self.boosts = boosts
        self.impacts = impacts
        """The shared ones too."""


def legs(ways: list[Way], speed: int, max_boost: int) -> list[Leg]:
    found: list[Leg] = []
    for way in ways:
        quickest = -(-way.steps // (speed + max_boost))
        unboosted = -(-way.steps // speed)
        for rounds in range(quickest, unboosted + 1):
            boosts = max(0, way.steps - rounds * speed)
            found = [leg for leg in found if leg.rounds != rounds or leg.boosts != boosts]
            found.append(Leg(rounds, boosts, way.impacts + rounds))
    return found


class Plan:
    """The next delivery and all that follow it."""

    def __init__(self, worth: float, planet: int, arrival: int, impacts: float, then: "Plan | None") -> None:
        self.worth = worth
        self.planet = planet
        self.arrival = arrival
        self.impacts = impacts
        """On the way to that delivery."""
        self.then = then


NO_PLAN: Final = Plan(0.0, -1, 0, 0.0, None)


class Planner:
    """For ships of one speed, boost and toughness. `visited` is a set of planets, one bit each."""

    def __init__(
        self, box: Box, charts: Charts, prospects: Prospects, speed: int, max_boost: int, survival: float
    ) -> None:
        self._box = box
        self.prospects = prospects
        self.survival = survival
        """The share of the holds that outlasts one impact."""
        home = charts.ports[HOME]
        self._outward = [legs(charts.ways[planet][home], speed, max_boost) for planet in range(PLANETS)]
        self._homeward = [legs(charts.ways[HOME][charts.ports[planet]], speed, max_boost) for planet in range(PLANETS)]
        self._rates = [
            [
                prospects.for_one_hold(planet, round, prospects.best_fill(planet, round))
                for round in range(box.rounds + 1)
            ]
            for planet in range(PLANETS)
        ]
        self._spent = [self._reserve_spent(boosts) for boosts in range(_MOST_RESERVE + 1)]
        self._by_promise = [planet for _, planet in sorted([(-self._promise(p), p) for p in range(PLANETS)])]
        self._known: dict[int, Plan] = {}

    def _promise(self, planet: int) -> float:
        ways = self._outward[planet]
        effort = min([leg.rounds + (leg.boosts + leg.impacts) / 4 for leg in ways]) if ways else 1000.0
        return self._rates[planet][self._box.rounds // 2] / (effort + self._box.rounds)

    def _reserve_spent(self, boosts: int) -> int:
        """Reactors are used up one at a time."""
        circles = self._box.reactor_circles
        return (boosts // circles + 1) * circles - dependable(self._box, boosts % circles)

    def rate(self, plan: Plan) -> float:
        return self._rates[plan.planet][plan.arrival]

    def from_home(self, round: int, visited: int, reserve: int) -> Plan:
        """The best plan for a ship that loads at the end of that round."""
        key = self._key(HOME, round, visited, reserve)
        best = self._known.get(key)
        if best is None:
            best = self._known[key] = self.first_trip(round, visited, reserve, 0.0)
        return best

    def first_trip(self, round: int, visited: int, reserve: int, holds: float) -> Plan:
        """With `holds`, the First Colony bonus is shared among that many and counts too."""
        best = NO_PLAN
        reserve = min(reserve, _MOST_RESERVE)
        considered = 0
        for planet in self._by_promise:
            if visited >> planet & 1:
                continue
            considered += 1
            if considered + visited.bit_count() > _PLANETS_CONSIDERED and considered > 2 and not holds:
                break
            for leg in self._outward[planet]:
                arrival = round + leg.rounds
                if arrival > self._box.rounds or leg.boosts > reserve:
                    continue
                then = self.from_planet(planet, arrival, visited | 1 << planet, reserve - self._spent[leg.boosts])
                worth: float = (self._rates[planet][arrival] + then.worth) * self.survival**leg.impacts
                if holds:
                    worth += self.prospects.first_colony(arrival) / holds
                if worth > best.worth:
                    best = Plan(worth, planet, arrival, leg.impacts, then)
        return best

    def from_planet(self, planet: int, round: int, visited: int, reserve: int) -> Plan:
        """The best plan for a ship that has emptied its holds there in that round."""
        if round + 2 > self._box.rounds:
            return NO_PLAN
        reserve = max(0, min(reserve, _MOST_RESERVE))
        key = self._key(planet, round, visited, reserve)
        best = self._known.get(key)
        if best is None:
            best = NO_PLAN
            for leg in self._homeward[planet]:
                if round + leg.rounds >= self._box.rounds or leg.boosts > reserve:
                    continue
                trip = self.from_home(round + leg.rounds, visited, max(0, reserve - self._spent[leg.boosts]))
                worth: float = trip.worth * self.survival**leg.impacts
                if worth > best.worth:
                    best = Plan(worth, trip.planet, trip.arrival, leg.impacts + trip.impacts, trip.then)
            self._known[key] = best
        return best

    def _key(self, port: int, round: int, visited: int, reserve: int) -> int:
        return ((reserve << PLANETS | visited) * (HOME + 1) + port) * (self._box.rounds + 1) + round


class Planners:
    """The planners for one position, kept because a phase asks the same questions many times."""

    def __init__(self, box: Box, charts: Charts, prospects: Prospects) -> None:
        self.box = box
        self.charts = charts
        self.prospects = prospects
        self._made: dict[tuple[int, int, int], Planner] = {}

    def planner(self, speed: int, max_boost: int, survival: float) -> Planner:
        percent = max(1, int((1 - survival) * 100 + 0.5))
        key = (speed, max_boost, percent)
        if key not in self._made:
            self._made[key] = Planner(self.box, self.charts, self.prospects, speed, max_boost, 1 - percent / 100)
        return self._made[key]
