"""Where a character wants to stand, in each scenario. All values are roughly in Victory Points."""

from typing import Final

from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.scenario import OPEN, Scenario
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

FAR: Final = 26
_ADJACENT_SHARE: Final = 0.6
"""The share of a goal's prize that standing next to it earns."""
_DELIVERY: Final = 6.0
"""The prize for taking a flag or the counter where it scores."""


class Distances:
    """Walking distances on one board, worked out when first needed."""

    def __init__(self, scenario: Scenario) -> None:
        self._floor = scenario.floor
        self._known: list[bytes | None] = [None] * (dome.CELLS + len(dome.SITE_CELLS))

    def to_site(self, site: int) -> bytes:
        steps = self._known[dome.CELLS + site]
        if steps is None:
            steps = self._known[dome.CELLS + site] = self._steps(dome.SITE_CELLS[site])
        return steps

    def to_side_of(self, cell: int) -> bytes:
        steps = self._known[cell]
        if steps is None:
            steps = self._known[cell] = self._steps([cell, *dome.NEIGHBOURS[cell]])
        return steps

    def _steps(self, cells: list[int]) -> bytes:
        steps = bytearray([FAR] * dome.CELLS)
        queue = [cell for cell in cells if self._floor[cell] == OPEN]
        for cell in queue:
            steps[cell] = 0
        for cell in queue:
            for onward in dome.NEIGHBOURS[cell]:
                if self._floor[onward] == OPEN and steps[onward] > steps[cell] + 1:
                    steps[onward] = steps[cell] + 1
                    queue.append(onward)
        return bytes(steps)


class Goal:
    def __init__(self, steps: bytes, prize: float) -> None:
        self.steps = steps
        self.prize = prize

    def value_at(self, cell: int) -> float:
        steps = self.steps[cell]
        return self.prize * _ADJACENT_SHARE * (FAR - steps) / FAR if steps else self.prize


def goals_of(table: Table, distances: Distances, fighter: Fighter) -> list[Goal]:
    contest = table.scenario.contest
    if contest == "zones":
        return [Goal(distances.to_site(z), _zone_prize(table, fighter, z)) for z in table.scenario.contested_zones]
    if contest == "ziggurats":
        return [Goal(distances.to_site(site), _ziggurat_prize(table, fighter, site)) for site in dome.ZIGGURATS]
    if contest == "flags":
        return _flag_goals(table, distances, fighter)
    if contest == "human-target":
        return [target_goal(table, distances, fighter)]
    if table.site == dome.NO_SITE:
        return []
    ways = table.scenario.scoring
    stake = max(max(ways.get("majority", 0), ways.get("runner-alone", 0)), 2 * ways.get("presence", 0))
    return [Goal(distances.to_site(table.site), 1.5 * stake)]


def _others_on(table: Table, fighter: Fighter, site: int) -> tuple[int, int]:
    """How many allies and enemies stand there."""
    allies = enemies = 0
    for other in table.cast:
        if other is not fighter and dome.site_at(other.cell) == site:
            allies += other.seat == fighter.seat
            enemies += other.seat != fighter.seat
    return allies, enemies


def _zone_prize(table: Table, fighter: Fighter, zone: int) -> float:
    allies, enemies = _others_on(table, fighter, zone)
    if allies > enemies:
        prize = 0.8
    elif allies + 1 < enemies:
        prize = 1.2
    elif enemies:
        prize = 3.0
    else:
        owner = table.owners[zone]
        prize = 0.9 if owner == fighter.seat else 3.6 if owner == 1 - fighter.seat else 2.8
    return prize * 1.4 if zone == dome.CENTRE else prize


def _ziggurat_prize(table: Table, fighter: Fighter, site: int) -> float:
    allies, enemies = _others_on(table, fighter, site)
    if allies or enemies or table.owners[site] == fighter.seat:
        return 0.4
    return 4.0 if table.owners[site] == 1 - fighter.seat else 3.0


def _flag_goals(table: Table, distances: Distances, fighter: Fighter) -> list[Goal]:
    team, rivals = table.teams[fighter.seat], table.teams[1 - fighter.seat]
    if team.bearer == fighter.index:
        return [Goal(distances.to_site(team.home[0]), _DELIVERY)]
    found: list[Goal] = []
    if rivals.flag != dome.NO_SITE:
        found.append(Goal(distances.to_site(rivals.flag), 4.0))
    elif rivals.home:
        found.append(Goal(distances.to_site(rivals.home[0]), 1.5))  # where the flag will come back
    if rivals.bearer != NO_ONE:
        found.append(Goal(distances.to_side_of(table.fighters[rivals.bearer].cell), 2.0))
    return found


def carrying_goal(table: Table, distances: Distances, seat: int) -> Goal:
    """The goal of whoever holds the Human Target counter."""
    return Goal(distances.to_site(table.teams[seat].home[0]), _DELIVERY)


def target_goal(table: Table, distances: Distances, fighter: Fighter) -> Goal:
    home = table.teams[fighter.seat].home
    if table.counter != NO_CELL:
        return Goal(distances.to_side_of(table.counter), 4.0)
    if table.holder == NO_ONE or not home:
        return Goal(distances.to_site(dome.CENTRE), 2.0)
    holder = table.fighters[table.holder]
    if holder is fighter:
        return carrying_goal(table, distances, fighter.seat)
    if holder.seat == fighter.seat:
        return Goal(distances.to_site(home[0]), 1.5)  # ahead of it, for a pass
    return Goal(distances.to_side_of(holder.cell), 2.0)
