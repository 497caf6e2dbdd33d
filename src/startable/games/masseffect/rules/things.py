"""The things that a mission has to carry: where each begins, and where it can be delivered."""

from typing import Final

from startable.games.masseffect import schema
from startable.games.masseffect.rules import terrain
from startable.games.masseffect.rules.terrain import Terrain
from startable.kit.hexes import NO_CELL

PLAIN: Final = "plain case"
"""The kind on a hex that no kind of the mission's has. No pack can use this id, since it holds a space."""
_PLAIN_DATA: Final = schema.Cargo(name="Case")


class Thing:
    def __init__(self, index: int, kind: str, data: schema.Cargo, home: int, land: Terrain) -> None:
        self.index = index
        self.kind = kind
        self.data = data
        self.name: str = data.name
        self.home = home
        """NO_CELL if a squadmate starts with it."""
        self.by_step: bool = data.pick_up == "step"
        self.heavy: bool = data.heavy
        self.fragile: bool = data.fragile
        self.one_each: bool = data.one_each
        self.destinations = _marked_in(land, terrain.DROP_OFF, data.to) or _marked_in(land, terrain.EXIT, data.to)


def _marked_in(land: Terrain, mark: str, letters: str) -> list[int]:
    return [cell for cell in land.marked(mark) if not letters or land.letters[cell] in letters.upper()]


def _kind_in(kinds: dict[str, schema.Cargo], letter: str) -> str:
    named = [key for key, data in kinds.items() if letter in data.areas.upper()]
    anywhere = [key for key, data in kinds.items() if not data.areas and not data.issued]
    return [*named, *anywhere, PLAIN][0]


def things_of(mission: schema.Mission, land: Terrain) -> list[Thing]:
    """Those that are issued come first, so the index of each is its first carrier's place in the squad."""
    kinds = mission.cargo
    homes = [(key, NO_CELL) for key, data in kinds.items() for _ in range(data.issued)]
    homes += [(_kind_in(kinds, land.letters[cell]), cell) for cell in land.marked(terrain.CARGO)]
    return [Thing(index, key, kinds.get(key, _PLAIN_DATA), home, land) for index, (key, home) in enumerate(homes)]
