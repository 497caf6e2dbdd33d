"""The content of a pack, worked into what the rules look up while playing."""

from typing import Final

from startable.engine.errors import unknown
from startable.games.reynoldsworld import schema
from startable.games.reynoldsworld.rules import hull, moves
from startable.games.reynoldsworld.rules.space import EMPTY, Space

DIE_SIDES: Final = 6
FIRST_FLIGHT: Final = 2
"""The first round in which any ship can move, and in which the solo rival does."""


class Box:
    def __init__(self, players: int, options: schema.Options, content: schema.Content) -> None:
        if options.map not in content.maps:
            raise unknown("map", options.map, content.maps)
        sheet = content.maps[options.map]
        self.players = players
        self.map_id: str = options.map
        self.space = Space(sheet.hexes, f"maps.{options.map}.hexes")
        self.supply_dice: list[int] = list(sheet.supply_dice)
        self.colonist_dice: list[int] = list(sheet.colonist_dice)
        self.rows: int = sheet.ship_rows
        self.squares = (1 << self.rows * hull.COLUMNS) - 1
        self.rounds: int = content.rounds.count
        self.systems_a_round: int = content.rounds.systems
        self.last_launch: int = sheet.last_launch
        self.speeds: list[int] = [0, *content.rounds.speeds[: self.last_launch]]
        """By the round of the launch."""
        self.first_colony: list[int] = [0] * FIRST_FLIGHT + list(content.first_colony.bonus) + [0] * self.rounds
        """By the round of the arrival."""
        self.shield_circles: int = content.circles.shield
        self.reactor_circles: int = content.circles.reactor
        self.rival_die: int = content.solo.rival_die
        self.bands: list[int] = [verdict.least for verdict in content.solo.verdicts]

        self.fly_to = [f"fly {name}" for name in self.space.names]
        self.hex_of = {action: cell for cell, action in enumerate(self.fly_to) if self.space.terrain[cell] != EMPTY}
        self.flights = [[self.fly_to[cell] for cell in exits] + [moves.STOP] for exits in self.space.exits]
        """For each hex, the options of a ship that can move on."""

    def band(self, score: int) -> int:
        """Which solo verdict a score earns, counting from 1."""
        return len([least for least in self.bands if least <= score])

    def actions(self) -> list[str]:
        decks = self.squares & ~hull.FOUNDATIONS
        return [
            *moves.BUILDS.of(self.squares),
            moves.FINISH_BUILDING,
            *self.hex_of,
            *moves.OVERLOADS.of(decks),
            moves.STOP,
            *moves.UNLOADS.of(decks),
            moves.UNLOAD_ALL,
            moves.FINISH_DELIVERY,
            moves.LAUNCH,
            moves.KEEP_BUILDING,
            *moves.LOADS.of(decks),
            *moves.FILLS,
            moves.DEPART,
        ]
