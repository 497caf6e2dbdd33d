"""Finds the routes from each hex to each port, and the trade-offs of rounds, boosts and impacts in flying them."""

from typing import Final

from startable.games.reynoldsworld.judgement.distances import FURTHER_LIGHT_IMPACTS, HOME, MIN_IMPACTS_SAVED
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET, Space

_MAX_DETOUR: Final = 9


class Route:
    """A chain of hexes to a port. Light nebula is counted apart, because it costs at most one impact a round."""

    def __init__(self, steps: int, dark: int, light: float, ahead: int, rest: "Route | None") -> None:
        self.steps = steps
        self.dark = dark
        self.light = light
        self.ahead = ahead
        """The next hex."""
        self.rest = rest

    def first(self, steps: int) -> list[int]:
        cells: list[int] = []
        route = self
        while route.rest is not None and len(cells) < steps:
            cells.append(route.ahead)
            route = route.rest
        return cells


class Leg:
    """A route, flown in so many rounds."""

    def __init__(self, route: Route, rounds: int, boosts: int) -> None:
        self.route = route
        self.rounds = rounds
        self.boosts = boosts
        self.impacts: float = rounds + route.dark + min(float(rounds), route.light)
        """The expected impacts, including each round's shared one."""


class RouteTable:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.ports = [*space.planets, space.home]
        self.routes = [_routes_to(space, port) for port in self.ports]
        """By port, then by hex, the shortest first."""
        self._leg_tables: dict[tuple[int, int], LegTable] = {}

    def leg_table(self, speed: int, max_boost: int) -> "LegTable":
        key = (speed, max_boost)
        if key not in self._leg_tables:
            self._leg_tables[key] = LegTable(self, speed, max_boost)
        return self._leg_tables[key]


class LegTable:
    """Caches the legs for ships of one speed and maximum boost."""

    def __init__(self, route_table: RouteTable, speed: int, max_boost: int) -> None:
        self._routes = route_table.routes
        self.speed = speed
        self.max_boost = max_boost
        self._legs: list[list[Leg] | None] = [None] * (len(route_table.space.terrain) * (HOME + 1))

    def legs(self, cell: int, port: int) -> list[Leg]:
        """The legs to a port, quickest first. None is beaten by another in rounds, boosts and impacts at once."""
        legs = self._legs[cell * (HOME + 1) + port]
        if legs is None:
            legs = self._legs[cell * (HOME + 1) + port] = self._unbeaten(self._routes[port][cell])
        return legs

    def _unbeaten(self, routes: list[Route]) -> list[Leg]:
        every: list[Leg] = []
        for route in routes:
            quickest = max(1, -(-route.steps // (self.speed + self.max_boost)))
            for rounds in range(quickest, -(-route.steps // self.speed) + 1):
                every.append(Leg(route, rounds, max(0, route.steps - rounds * self.speed)))
        legs: list[Leg] = []
        for leg in sorted(every, key=lambda leg: (leg.rounds, leg.boosts, leg.impacts)):
            if not any(other.boosts <= leg.boosts and other.impacts <= leg.impacts for other in legs):
                legs.append(leg)
        return legs


def _routes_to(space: Space, port: int) -> list[list[Route]]:
    """By hex, the routes to a port. They avoid other planets, because entering one would use up its visit."""
    routes: list[list[Route]] = [[] for _ in space.terrain]
    routes[port].append(Route(0, 0, 0.0, port, None))
    frontier = [(port, routes[port][0])]
    while frontier:
        longer = [(cell, _through(space, cell, rest)) for cell, rest in frontier]
        frontier = []
        for cell, route in sorted(longer, key=lambda entry: (entry[1].dark, entry[1].light)):
            for start in space.exits[cell]:
                if _worth_keeping(routes[start], route):
                    routes[start].append(route)
                    if space.planet_at[start] == NO_PLANET:
                        frontier.append((start, route))
    return routes


def _through(space: Space, cell: int, rest: Route) -> Route:
    light = rest.light
    if space.terrain[cell] == LIGHT:
        light += FURTHER_LIGHT_IMPACTS if space.terrain[rest.ahead] == LIGHT else 1.0
    return Route(rest.steps + 1, rest.dark + int(space.terrain[cell] == DARK), light, cell, rest)


def _worth_keeping(known: list[Route], route: Route) -> bool:
    for other in known:
        if other.dark <= route.dark and other.dark + other.light <= route.dark + route.light + MIN_IMPACTS_SAVED:
            return False
    return not known or route.steps <= known[0].steps + _MAX_DETOUR
