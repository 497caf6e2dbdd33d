"""Divides routes into rounds, for the trade-offs of rounds, boosts and impacts in flying them.

Light nebula strikes once a round, so where each move ends decides the impacts. A boost can cross a whole belt at once.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.reynoldsworld.judgement.distances import HOME
from startable.games.reynoldsworld.judgement.search_boosts import boosts_now
from startable.games.reynoldsworld.judgement.search_routes import Route, routes_to
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import DARK, LIGHT

_RANK_BITS: Final = 10


@mypyc_attr(acyclic=True)
class Leg:
    """A route, divided into one move for each round."""

    def __init__(self, route: Route, opening: int, rounds: int, boosts: int, impacts: int, checks: int) -> None:
        self.route = route
        self.opening = opening
        """The hexes of the first move."""
        self.rounds = rounds
        self.boosts = boosts
        """The circles that it uses up. Those of a reactor that is left warm on the way count as lost."""
        self.impacts = impacts
        """With each round's shared one."""
        self.checks = checks
        """The reactor checks from its last boost on."""

    def rank(self) -> int:
        """A sort key: quickest, thriftiest, safest, with the latest boosts, and with the longest first move."""
        rank = (self.rounds << _RANK_BITS | self.boosts) << _RANK_BITS | self.impacts
        return ((rank << _RANK_BITS | self.checks) << _RANK_BITS) - self.opening


class RouteTable:
    def __init__(self, box: Box) -> None:
        self._box = box
        self.ports = [*box.space.planets, box.space.home]
        self.routes = [routes_to(box.space, port) for port in self.ports]
        """By port, then by hex, the shortest first."""
        self._leg_tables: dict[tuple[int, int], LegTable] = {}

    def leg_table(self, speed: int, max_boost: int) -> "LegTable":
        key = (speed, max_boost)
        if key not in self._leg_tables:
            self._leg_tables[key] = LegTable(self._box, self.routes, speed, max_boost)
        return self._leg_tables[key]


class LegTable:
    """Caches the legs for ships of one speed and maximum boost."""

    def __init__(self, box: Box, routes: list[list[list[Route]]], speed: int, max_boost: int) -> None:
        self._terrain = box.space.terrain
        self._circles = box.reactor_circles
        self._rounds = box.rounds
        self._routes = routes
        self.speed = speed
        self.max_boost = max_boost
        self._by_start: list[list[Leg] | None] = [None] * (len(self._terrain) * (HOME + 1))
        self._by_route: dict[Route, list[Leg]] = {}

    def legs(self, cell: int, port: int) -> list[Leg]:
        """The legs to a port, quickest first. None is beaten by another in rounds, boosts and impacts at once."""
        legs = self._by_start[cell * (HOME + 1) + port]
        if legs is None:
            legs = _unbeaten([leg for route in self._routes[port][cell] for leg in self._along(route) if leg.rounds])
            self._by_start[cell * (HOME + 1) + port] = legs
        return legs

    def first_move(self, leg: Leg, budget: int) -> list[int]:
        """The hexes of a leg's first round. It spends a warm reactor before that can melt, if that costs no impact."""
        later = (leg.rounds - 1) * self.max_boost
        boosts = boosts_now(self._circles, budget, leg.boosts, later, self.max_boost)
        cells = leg.route.first(self.speed + boosts)
        spare = leg.impacts - self._impacts(leg.route, len(cells))
        for rest in self._along(leg.route.after(len(cells))):
            if rest.rounds < leg.rounds and rest.boosts <= leg.boosts - boosts and rest.impacts <= spare:
                return cells
        return leg.route.first(leg.opening)

    def _along(self, route: Route) -> list[Leg]:
        legs = self._by_route.get(route)
        if legs is None:
            every = [] if route.steps else [Leg(route, 0, 0, 0, 0, 0)]
            for opening in range(1, min(route.steps, self.speed + self.max_boost) + 1):
                boosts, impacts = max(0, opening - self.speed), self._impacts(route, opening)
                for rest in self._along(route.after(opening)):
                    if rest.rounds < self._rounds:
                        spent = boosts + (-boosts % self._circles if rest.boosts else 0) + rest.boosts
                        checks = rest.checks if rest.boosts else rest.rounds + 1
                        every.append(Leg(route, opening, rest.rounds + 1, spent, impacts + rest.impacts, checks))
            legs = self._by_route[route] = _unbeaten(every)
        return legs

    def _impacts(self, route: Route, steps: int) -> int:
        """Of a round that flies the route's first hexes."""
        light = dark = 0
        for _ in range(steps):
            light |= int(self._terrain[route.ahead] == LIGHT)
            dark += int(self._terrain[route.ahead] == DARK)
            route = route.after(1)
        return 1 + light + dark


def _unbeaten(every: list[Leg]) -> list[Leg]:
    legs: list[Leg] = []
    for leg in sorted(every, key=Leg.rank):
        if not any(other.boosts <= leg.boosts and other.impacts <= leg.impacts for other in legs):
            legs.append(leg)
    return legs
