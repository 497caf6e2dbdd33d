"""The hexes and impacts from every hex to each port, by the shortest route, the safest and those between."""

from typing import Final

from startable.games.reynoldsworld.rules.space import DARK, LIGHT, NO_PLANET, PLANETS, Space

HOME: Final = PLANETS
"""Reynoldsworld's number as a port. The planets are 0 to 5."""

FURTHER_LIGHT_IMPACTS: Final = 0.2
"""The impacts expected from each further light hex, which strikes only if a new round begins in the nebula."""
MIN_IMPACTS_SAVED: Final = 0.3
_MAX_DETOUR: Final = 14


class Distance:
    def __init__(self, steps: int, impacts: float) -> None:
        self.steps = steps
        self.impacts = impacts


def impacts_of_step(space: Space, start: int, end: int) -> float:
    terrain = space.terrain[end]
    if terrain == LIGHT:
        return FURTHER_LIGHT_IMPACTS if space.terrain[start] == LIGHT else 1.0
    return 1.0 if terrain == DARK else 0.0


class Distances:
    def __init__(self, space: Space) -> None:
        self.ports = [*space.planets, space.home]
        self.to_port = [_distances_to(space, port) for port in self.ports]
        """By port, then by hex. Each distance is longer and safer than the one before it."""


def _distances_to(space: Space, port: int) -> list[list[Distance]]:
    """By hex, the distances to a port. They avoid other planets, because entering one would use up its visit."""
    by_hex: list[list[Distance]] = [[] for _ in space.terrain]
    by_hex[port].append(Distance(0, 0.0))
    frontier = [port]
    steps = 0
    while frontier:
        steps += 1
        found: dict[int, float] = {}
        for cell in frontier:
            if cell == port or space.planet_at[cell] == NO_PLANET:
                for start in space.exits[cell]:
                    impacts = by_hex[cell][-1].impacts + impacts_of_step(space, start, cell)
                    found[start] = min(impacts, found.get(start, impacts))
        frontier = []
        for start, impacts in found.items():
            known = by_hex[start]
            if not known or (impacts < known[-1].impacts - MIN_IMPACTS_SAVED and steps <= known[0].steps + _MAX_DETOUR):
                known.append(Distance(steps, impacts))
                frontier.append(start)
    return by_hex
