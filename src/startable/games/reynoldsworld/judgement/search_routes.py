"""Finds the routes from each hex to a port: the shortest, the safest and those between."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.reynoldsworld.judgement.distances import FURTHER_LIGHT_IMPACTS, MIN_IMPACTS_SAVED
from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET, Space

_MAX_DETOUR: Final = 9


@mypyc_attr(acyclic=True)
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

    def after(self, steps: int) -> "Route":
        route = self
        while route.rest is not None and steps > 0:
            route, steps = route.rest, steps - 1
        return route


def routes_to(space: Space, port: int) -> list[list[Route]]:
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
