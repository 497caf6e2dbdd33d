"""The ways from every hex to each planet and home: the short one, the safe one, and those between."""

from typing import Final

from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET, PLANETS, Space

HOME: Final = PLANETS
"""Reynoldsworld, as a port after the six planets."""

DEEPER_IN_LIGHT: Final = 0.2
"""More light nebula costs another impact only if a new round begins in it."""
WORTH_A_DETOUR: Final = 0.3
_LONGEST_DETOUR: Final = 14


class Way:
    def __init__(self, steps: int, impacts: float) -> None:
        self.steps = steps
        self.impacts = impacts


def impacts_of_step(space: Space, start: int, end: int) -> float:
    terrain = space.terrain[end]
    if terrain == LIGHT:
        return DEEPER_IN_LIGHT if space.terrain[start] == LIGHT else 1.0
    return 1.0 if terrain == DARK else 0.0


class Charts:
    def __init__(self, space: Space) -> None:
        self.ports = [*space.planets, space.home]
        self.ways = [_ways_to(space, port) for port in self.ports]
        """By port, then by hex. Each way is longer and safer than the one before it."""


def _ways_to(space: Space, port: int) -> list[list[Way]]:
    """Other planets are avoided, because entering one would use up its visit."""
    ways: list[list[Way]] = [[] for _ in space.terrain]
    ways[port].append(Way(0, 0.0))
    frontier = [port]
    steps = 0
    while frontier:
        steps += 1
        found: dict[int, float] = {}
        for cell in frontier:
            if cell == port or space.planet_at[cell] == NO_PLANET:
                for start in space.exits[cell]:
                    impacts = ways[cell][-1].impacts + impacts_of_step(space, start, cell)
                    found[start] = min(impacts, found.get(start, impacts))
        frontier = []
        for start, impacts in found.items():
            known = ways[start]
            if not known or (
                impacts < known[-1].impacts - WORTH_A_DETOUR and steps <= known[0].steps + _LONGEST_DETOUR
            ):
                known.append(Way(steps, impacts))
                frontier.append(start)
    return ways
