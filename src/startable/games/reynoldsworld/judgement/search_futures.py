"""Works out the best run of later deliveries from each port, by round and by boost budget."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.search_boosts import warm_survival
from startable.games.reynoldsworld.judgement.search_legs import Leg, LegTable, RouteTable
from startable.games.reynoldsworld.judgement.search_rivals import RivalArrivals
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.rules.table import Table

_IMPACTS_A_DECK_SQUARE: Final = 0.8
"""About how many impacts empty a ship, for each square above its tanks."""
_PLANETS_CONSIDERED: Final = 3
"""How many of the most promising planets are tried, once a ship has visited two."""


@mypyc_attr(acyclic=True)
class Future:
    """Deliveries to come, summed up so that any ship can price them by its own attrition."""

    def __init__(self, points: float, exposure: float) -> None:
        self.points = points
        """The points of one hold that outlasts all the deliveries."""
        self.exposure = exposure
        """The sum of each delivery's points times the impacts before it."""


NO_FUTURE: Final = Future(0.0, 0.0)


class FutureTable:
    """Caches the futures of ships of one speed and maximum boost. `visited` is a set of planets, one bit each."""

    def __init__(self, table: Table, route_table: RouteTable, leg_table: LegTable, rates: list[list[float]]) -> None:
        box = table.box
        self.leg_table = leg_table
        self._rounds = box.rounds
        self._circles = box.reactor_circles
        self._rates = rates
        self._loss = 1 / (_IMPACTS_A_DECK_SQUARE * hull.count(box.squares & ~hull.FOUNDATIONS))
        self._outward = [leg_table.legs(box.space.home, planet) for planet in range(PLANETS)]
        self._homeward = [leg_table.legs(route_table.ports[planet], HOME) for planet in range(PLANETS)]
        self._by_promise = [planet for _, planet in sorted([(-self._promise(p), p) for p in range(PLANETS)])]
        self._cache: dict[int, Future] = {}

    def _promise(self, planet: int) -> float:
        efforts = [leg.impacts + leg.boosts / self._circles for leg in self._outward[planet]]
        return self._rates[planet][self._rounds] * (1 - self._loss * min(efforts)) if efforts else 0.0

    def after_leg(self, port: int, arrival: int, visited: int, budget: int, leg: Leg) -> Future:
        """The future after a leg begun with `budget`, averaged over whether the warm reactor lasts."""
        if arrival + (1 if port == HOME else 2) > self._rounds:
            return NO_FUTURE
        left = max(0, budget - leg.boosts)
        kept = self._from(port, arrival, visited, left)
        if left % self._circles == 0 or kept is NO_FUTURE:
            return kept
        melted = self._from(port, arrival, visited, left - left % self._circles)
        chance = warm_survival(self._circles, left, leg.rounds if leg.boosts < budget % self._circles else leg.checks)
        return Future(
            melted.points + chance * (kept.points - melted.points),
            melted.exposure + chance * (kept.exposure - melted.exposure),
        )

    def _from(self, port: int, round: int, visited: int, budget: int) -> Future:
        key = ((budget << PLANETS | visited) * (HOME + 1) + port) * (self._rounds + 1) + round
        future = self._cache.get(key)
        if future is None:
            future = (
                self._set_out(round, visited, budget) if port == HOME else self._go_home(port, round, visited, budget)
            )
            self._cache[key] = future
        return future

    def _set_out(self, round: int, visited: int, budget: int) -> Future:
        best, most = NO_FUTURE, 0.0
        planets = _PLANETS_CONSIDERED if visited & visited - 1 else PLANETS
        for planet in self._by_promise:
            if visited >> planet & 1 or planets == 0:
                continue
            planets -= 1
            for leg in self._outward[planet]:
                arrival = round + leg.rounds
                if arrival > self._rounds:
                    break
                if leg.boosts <= budget:
                    then = self.after_leg(planet, arrival, visited | 1 << planet, budget, leg)
                    points = self._rates[planet][arrival] + then.points
                    exposure = then.exposure + points * leg.impacts
                    worth = self._worth(points, exposure)
                    if worth > most:
                        best, most = Future(points, exposure), worth
        return best

    def _go_home(self, planet: int, round: int, visited: int, budget: int) -> Future:
        best, most = NO_FUTURE, 0.0
        for leg in self._homeward[planet]:
            if round + leg.rounds >= self._rounds:
                break
            if leg.boosts <= budget:
                then = self.after_leg(HOME, round + leg.rounds, visited, budget, leg)
                exposure = then.exposure + then.points * leg.impacts
                worth = self._worth(then.points, exposure)
                if worth > most:
                    best, most = Future(then.points, exposure), worth
        return best

    def _worth(self, points: float, exposure: float) -> float:
        """A future's points for a typical ship, which loses holds evenly until few are left."""
        lost = self._loss * exposure
        return points - lost if 2 * lost <= points else points * points / (4 * lost)


class Forecast:
    """What all estimates in one position share: the routes, the rivals' arrivals and the futures."""

    def __init__(self, table: Table, route_table: RouteTable, rivals: RivalArrivals) -> None:
        self.route_table = route_table
        self.rivals = rivals
        rounds = range(table.box.rounds + 1)
        self._rates = [[rivals.for_one_hold(table, planet, round) for round in rounds] for planet in range(PLANETS)]
        self._futures: dict[int, FutureTable] = {}

    def futures(self, table: Table, speed: int, max_boost: int) -> FutureTable:
        key = speed * (hull.COLUMNS + 1) + max_boost
        if key not in self._futures:
            self._futures[key] = FutureTable(
                table, self.route_table, self.route_table.leg_table(speed, max_boost), self._rates
            )
        return self._futures[key]
