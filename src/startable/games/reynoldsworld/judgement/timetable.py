"""For the search: the best run of later deliveries from each port, by round and by fuel."""

from typing import Final

from startable.games.reynoldsworld.judgement.charts import HOME
from startable.games.reynoldsworld.judgement.fuel import stays_warm
from startable.games.reynoldsworld.judgement.legs import Atlas, Drive
from startable.games.reynoldsworld.judgement.race import Race
from startable.games.reynoldsworld.rules import hull
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.rules.table import Table

_TOUGHNESS: Final = 0.8
"""About how many impacts empty a ship, for each square above its tanks."""
_PLANETS_CONSIDERED: Final = 3
"""The most promising ones, for a ship that has been to two."""


class Future:
    """Deliveries to come, summed up so that any ship can price them by its own attrition."""

    def __init__(self, points: float, exposure: float) -> None:
        self.points = points
        """For one hold that outlasts them all."""
        self.exposure = exposure
        """The sum of each delivery's points times the impacts before it."""


NO_FUTURE: Final = Future(0.0, 0.0)


class Timetable:
    """For ships of one drive. `visited` is a set of planets, one bit each."""

    def __init__(self, table: Table, atlas: Atlas, drive: Drive, rates: list[list[float]]) -> None:
        box = table.box
        self.drive = drive
        self._rounds = box.rounds
        self._circles = box.reactor_circles
        self._rates = rates
        self._loss = 1 / (_TOUGHNESS * hull.count(box.squares & ~hull.FOUNDATIONS))
        self._outward = [drive.legs(box.space.home, planet) for planet in range(PLANETS)]
        self._homeward = [drive.legs(atlas.ports[planet], HOME) for planet in range(PLANETS)]
        self._by_promise = [planet for _, planet in sorted([(-self._promise(p), p) for p in range(PLANETS)])]
        self._known: dict[int, Future] = {}

    def _promise(self, planet: int) -> float:
        efforts = [leg.impacts + leg.boosts / self._circles for leg in self._outward[planet]]
        return self._rates[planet][self._rounds] * (1 - self._loss * min(efforts)) if efforts else 0.0

    def after_leg(self, port: int, arrival: int, visited: int, fuel: int, boosts: int, rounds: int) -> Future:
        """For a ship that set out with `fuel`. The warm reactor may or may not have lasted."""
        if arrival + (1 if port == HOME else 2) > self._rounds:
            return NO_FUTURE
        left = max(0, fuel - boosts)
        lucky = self._from(port, arrival, visited, left)
        if left % self._circles == 0 or lucky is NO_FUTURE:
            return lucky
        unlucky = self._from(port, arrival, visited, left - left % self._circles)
        luck = stays_warm(self._circles, fuel, boosts, rounds)
        return Future(
            unlucky.points + luck * (lucky.points - unlucky.points),
            unlucky.exposure + luck * (lucky.exposure - unlucky.exposure),
        )

    def _from(self, port: int, round: int, visited: int, fuel: int) -> Future:
        key = ((fuel << PLANETS | visited) * (HOME + 1) + port) * (self._rounds + 1) + round
        future = self._known.get(key)
        if future is None:
            future = self._set_out(round, visited, fuel) if port == HOME else self._go_home(port, round, visited, fuel)
            self._known[key] = future
        return future

    def _set_out(self, round: int, visited: int, fuel: int) -> Future:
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
                if leg.boosts <= fuel:
                    then = self.after_leg(planet, arrival, visited | 1 << planet, fuel, leg.boosts, leg.rounds)
                    points = self._rates[planet][arrival] + then.points
                    exposure = then.exposure + points * leg.impacts
                    worth = self._worth(points, exposure)
                    if worth > most:
                        best, most = Future(points, exposure), worth
        return best

    def _go_home(self, planet: int, round: int, visited: int, fuel: int) -> Future:
        best, most = NO_FUTURE, 0.0
        for leg in self._homeward[planet]:
            if round + leg.rounds >= self._rounds:
                break
            if leg.boosts <= fuel:
                then = self.after_leg(HOME, round + leg.rounds, visited, fuel, leg.boosts, leg.rounds)
                exposure = then.exposure + then.points * leg.impacts
                worth = self._worth(then.points, exposure)
                if worth > most:
                    best, most = Future(then.points, exposure), worth
        return best

    def _worth(self, points: float, exposure: float) -> float:
        """A typical ship loses holds evenly, until few are left."""
        lost = self._loss * exposure
        return points - lost if 2 * lost <= points else points * points / (4 * lost)


class Outlook:
    """The race and the timetables of one position."""

    def __init__(self, table: Table, atlas: Atlas, race: Race) -> None:
        self.atlas = atlas
        self.race = race
        rounds = range(table.box.rounds + 1)
        self._rates = [[race.for_one_hold(table, planet, round) for round in rounds] for planet in range(PLANETS)]
        self._timetables: dict[int, Timetable] = {}

    def timetable(self, table: Table, speed: int, max_boost: int) -> Timetable:
        key = speed * (hull.COLUMNS + 1) + max_boost
        if key not in self._timetables:
            self._timetables[key] = Timetable(table, self.atlas, self.atlas.drive(speed, max_boost), self._rates)
        return self._timetables[key]
