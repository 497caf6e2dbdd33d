"""What things to carry are worth to one squadmate: to pick up, deliver, hand over or put down."""

from typing import Final

from startable.games.masseffect.judgement.destination import Destination, pursued_victory
from startable.games.masseffect.rules import cargo, order
from startable.games.masseffect.rules.table import Mate, Table
from startable.games.masseffect.rules.things import Thing
from startable.kit.hexes import UNREACHABLE

_WANTED: Final = 9.0
_EXTRA: Final = 2.5
"""For a thing that only the secondary objective asks for."""
_UNWANTED: Final = -5.0
_IN_REACH: Final = 1.8
"""For a hex from which a wanted thing can be picked up with a die that is left."""
_IN_THE_WAY: Final = 3.0
"""The cost of standing on a drop-off that an ally is making for."""
_RELAY: Final = 4.0
"""For handing a thing to an ally who has yet to play this round."""
_FITNESS: Final = 0.3
"""For each point of shields and health that the new carrier has more. It counts thrice for a fragile thing."""


class CargoValues:
    def __init__(self, table: Table, mate: Mate, aim: str, destination: Destination) -> None:
        self._table = table
        self._mate = mate
        self._load = load = destination.load
        tasks = destination.objective.tasks + pursued_victory(table, aim).tasks
        self._needed = [thing for task in tasks if not order.is_passed(table, task) for thing in task.things]
        self._to_fetch = [thing for thing in cargo.loose_things(table) if destination.fetches(thing)]
        self._ends = [] if load is None else cargo.accepting(table, load)
        others = [thing for thing in self._needed if thing is not load and cargo.holder_of(table, thing) >= 0]
        self._keep_clear = [cell for thing in others for cell in cargo.accepting(table, thing)]

    def _is_extra(self, thing: Thing) -> bool:
        """Whether it is worth taking along for the secondary objective, since it costs the victory nothing."""
        secondary = self._table.mission.secondary
        if secondary is None or not self._table.is_open(secondary) or thing.heavy or self._to_fetch:
            return False
        return any(thing in task.things for task in secondary.tasks)

    def picking_up(self, thing: Thing) -> float:
        return _WANTED if thing in self._to_fetch else _EXTRA if self._is_extra(thing) else _UNWANTED

    def place(self, cell: int, has_dice: bool) -> float:
        table = self._table
        worth = -_IN_THE_WAY if cell in self._keep_clear and cell not in self._ends else 0.0
        if has_dice and self._load is None:
            spaces = table.layout.spaces(cell)
            if any(spaces[cargo.cell_of(table, thing)] <= 1 for thing in self._to_fetch):
                worth += _IN_REACH
        return worth

    def path(self, cells: list[int]) -> float:
        """The worth of what a walk delivers or picks up on its way."""
        table, load = self._table, self._load
        if load is not None:
            delivers = any(cell in self._ends for cell in cells)
            return 0.0 if not delivers else _WANTED if load in self._needed else _EXTRA
        for thing in cargo.loose_things(table):
            if thing.by_step and cargo.cell_of(table, thing) in cells:
                return max(self.picking_up(thing), -_EXTRA if thing.heavy else 0.0)
        return 0.0

    def putting_down(self) -> float:
        """Worth it only for a thing that no victory needs, if it slows or fills hands that are wanted."""
        table, load = self._table, self._load
        if load is None or load in self._needed:
            return _UNWANTED
        spaces = table.layout.spaces(self._mate.cell)
        hinders = load.heavy or any(spaces[cargo.cell_of(table, thing)] <= 1 for thing in self._to_fetch)
        return _EXTRA if hinders else _UNWANTED

    def handing_to(self, ally: Mate, has_dice: bool) -> float:
        """A carrier first walks as far as it can. Then an ally who is nearer, fitter or still to play takes over."""
        mate, load = self._mate, self._load
        if ally.cell in self._ends:
            return _WANTED
        if load is None or load not in self._needed or has_dice:
            return _UNWANTED
        fitter = ally.shields + ally.health - mate.shields - mate.health
        worth = _FITNESS * fitter * (3 if load.fragile else 1)
        if self._ends:
            worth += self._to_an_end(mate.cell) - self._to_an_end(ally.cell) + (_RELAY if ally.due else 0.0)
        return worth

    def _to_an_end(self, cell: int) -> int:
        table = self._table
        layout = table.land.layout(0) if table.mission.opens_doors else table.layout
        return min([UNREACHABLE] + [layout.distances_to(end, False)[cell] for end in self._ends])
