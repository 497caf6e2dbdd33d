"""The scenario being played, with its board laid out, in the form that the rules read."""

from typing import Final

from startable.engine.errors import unknown
from startable.games.aristeia import schema
from startable.games.aristeia.rules import dome, sight

OPEN: Final = 254
SHUT: Final = 255
"""Both are more than the steps of any walk, so a copy of the floor can hold those."""


def _cells(places: tuple[tuple[int, int], ...]) -> list[int]:
    return [dome.GRID.cell_at(place) for place in places]


class Scenario:
    def __init__(self, key: str, content: schema.Content) -> None:
        if key not in content.scenarios:
            raise unknown("scenario", key, content.scenarios)
        scenario = content.scenarios[key]
        board = content.boards[scenario.board]
        self.id: str = key
        self.name = scenario.name
        self.has_ziggurats = board.ziggurats
        self.walls = sight.walls_of(tuple(_cells(board.blocked)))
        self.obstacles = _cells(scenario.obstacles)
        shut = self.walls.blocked + self.obstacles
        self.floor = bytes([SHUT if cell in shut else OPEN for cell in range(dome.CELLS)])

        self.homes = {f"home {'+'.join(map(str, zones))}": list(zones) for zones in scenario.homes}
        """The zones that each action chooses."""
        self.contested_zones = [zone for zone in dome.ZONES if not any(zone in home for home in scenario.homes)]
        self.rival_chooses_home = scenario.rival_home == "chosen"
        self.deploy = scenario.deploy
        self.bench = scenario.bench
        self.sites: list[int] = {"none": [], "zone": dome.ZONES, "ziggurat": dome.ZIGGURATS}[scenario.site]
        """Those among which the scoring one is chosen."""
        self.site_moves: str = scenario.site_moves
        self.scorch: str = scenario.scorch
        self.scorch_homes = scenario.scorch_homes
        self.contest: str = scenario.contest
        self.by_turn = scenario.by_turn
        self.runner_draw = scenario.runner_draw
        self.recovery_draw = scenario.recovery_draw
        self.reshuffle = scenario.reshuffle
        self.scoring: dict[str, int] = {way: points for way, points in scenario.scoring.items() if points}
        self.pays_for_frags = any(way.startswith("frag") for way in self.scoring)
        self.rounds = scenario.rounds
        self.goal = scenario.goal
        self.ends: str = scenario.ends
        self.bans = [name.casefold() for name in scenario.bans]

    def hexes_seen(self, origin: int, figures: list[int], nearest: int, farthest: int) -> tuple[list[int], list[int]]:
        """The open hexes in range that are in clear sight, and those in limited sight. `figures` block."""
        clear: list[int] = []
        limited: list[int] = []
        distances = dome.DISTANCES[origin]
        for cell in range(dome.CELLS):
            if nearest <= distances[cell] <= farthest and self.floor[cell] == OPEN:
                # No sight line touches a hex that is a detour of more than two steps.
                onward, longest = dome.DISTANCES[cell], distances[cell] + 2
                between = [figure for figure in figures if distances[figure] + onward[figure] <= longest]
                corners = self.walls.corners_seen(origin, cell, between)
                if corners == sight.CLEAR:
                    clear.append(cell)
                elif corners >= sight.LIMITED:
                    limited.append(cell)
        return clear, limited
