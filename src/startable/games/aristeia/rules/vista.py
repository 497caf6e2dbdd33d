"""Sight of a whole range at once."""

from startable.games.aristeia.rules import dome, sight
from startable.games.aristeia.rules.scenario import OPEN, Scenario


def hexes_seen(
    scenario: Scenario, origin: int, figures: list[int], nearest: int, farthest: int
) -> tuple[list[int], list[int]]:
    """The open hexes in range that are in clear sight, and those in limited sight. `figures` block."""
    clear: list[int] = []
    limited: list[int] = []
    distances = dome.DISTANCES[origin]
    for cell in range(dome.CELLS):
        if nearest <= distances[cell] <= farthest and scenario.floor[cell] == OPEN:
            # No line of the look touches a hex that is a detour of more than two steps.
            onward, longest = dome.DISTANCES[cell], distances[cell] + 2
            between = [figure for figure in figures if distances[figure] + onward[figure] <= longest]
            corners = scenario.walls.corners_seen(origin, cell, between)
            if corners == sight.CLEAR:
                clear.append(cell)
            elif corners >= sight.LIMITED:
                limited.append(cell)
    return clear, limited
