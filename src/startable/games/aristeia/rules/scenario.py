"""The scenario being played, with its board laid out, in the form that the rules read."""

from typing import Final

from startable.engine.errors import BadInput, unknown
from startable.games.aristeia import schema
from startable.games.aristeia.rules import dome, sight
from startable.kit.hexes import NO_CELL

OPEN: Final = -1
SHUT: Final = -2


class Entry:
    """Where characters come into the arena."""

    def __init__(self, entry: schema.Entry) -> None:
        self.zones: str = entry.zones
        self.centre = entry.centre
        self.beside = entry.beside
        self.most = entry.most


def _cells(places: tuple[tuple[int, int], ...], what: str) -> list[int]:
    cells = [dome.GRID.cell_at(place) for place in places]
    for place, cell in zip(places, cells, strict=True):
        if cell == NO_CELL:
            raise BadInput(f"{what}: {list(place)} is more than {dome.RADIUS} hexes from the centre.")
        if dome.site_at(cell) in dome.ZONES:
            raise BadInput(f"{what}: {list(place)} lies in zone {dome.SITE_NAMES[dome.site_at(cell)]}.")
    return cells


class Scenario:
    def __init__(self, key: str, content: schema.Content) -> None:
        if key not in content.scenarios:
            raise unknown("scenario", key, content.scenarios)
        scenario = content.scenarios[key]
        where = f"scenarios.{key}"
        if scenario.board not in content.boards:
            raise unknown(f"board in {where}:", scenario.board, content.boards)
        board = content.boards[scenario.board]
        self.id: str = key
        self.name = scenario.name
        self.has_ziggurats = board.ziggurats
        self.walls = sight.walls_of(_cells(board.blocked, f"boards.{scenario.board}.blocked"))
        self.obstacles = _cells(scenario.obstacles, f"{where}.obstacles")
        self.floor = [OPEN] * dome.CELLS
        for cell in self.walls.blocked + self.obstacles:
            self.floor[cell] = SHUT

        self.homes = {f"home {'+'.join(map(str, zones))}": list(zones) for zones in scenario.homes}
        """The zones that each action chooses."""
        self.rival_chooses_home = scenario.rival_home == "chosen"
        self.deploy = Entry(scenario.deploy)
        self.bench = Entry(scenario.bench)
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
        self.rounds = scenario.rounds
        self.goal = scenario.goal
        self.ends: str = scenario.ends
        self.bans = [name.casefold() for name in scenario.bans]
        self._check(where)

    def _check(self, where: str) -> None:
        if (self.sites == dome.ZIGGURATS or self.contest == "ziggurats") and not self.has_ziggurats:
            raise BadInput(f"{where} is played for ziggurats, but its board has none.")
        about_homes = self.contest in ("flags", "human-target") or any(
            entry.zones in ("home", "either-home") for entry in (self.deploy, self.bench)
        )
        if len(self.homes) < about_homes + self.rival_chooses_home:
            raise BadInput(f"{where}.homes lists too few zones for both teams to have a home.")
