"""Things to carry: picking them up, handing them over, dropping and delivering them. A squadmate carries one."""

from typing import Final

from startable.engine.world import emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import order
from startable.games.masseffect.rules.table import DELIVERED, DESTROYED, LYING, Mate, Table
from startable.games.masseffect.rules.things import Thing
from startable.kit.hexes import NO_CELL

HEAVY_PENALTY: Final = 1


def holder_of(table: Table, thing: Thing) -> int:
    """Its carrier's place in the squad, or else LYING, DELIVERED or DESTROYED."""
    return table.cargo[thing.index][0]


def cell_of(table: Table, thing: Thing) -> int:
    holder, cell = table.cargo[thing.index]
    return table.mates[holder].cell if holder >= 0 else cell


def carried_by(table: Table, mate: Mate) -> Thing | None:
    for thing in table.mission.things:
        if holder_of(table, thing) == mate.place:
            return thing
    return None


def has_fragile(table: Table, mate: Mate) -> bool:
    thing = carried_by(table, mate)
    return thing is not None and thing.fragile


def slowed(table: Table, mate: Mate, points: int) -> int:
    """The movement points that a squadmate gets of those on offer. Weight never takes the last one."""
    thing = carried_by(table, mate)
    return points - HEAVY_PENALTY if thing is not None and thing.heavy and points > HEAVY_PENALTY else points


def loose_things(table: Table) -> list[Thing]:
    """Those that lie on the map, and are not sealed."""
    return [
        thing
        for thing in table.mission.things
        if holder_of(table, thing) == LYING and not order.thing_is_sealed(table, thing, cell_of(table, thing))
    ]


def liftable_at(table: Table, mate: Mate, cell: int) -> Thing | None:
    """What the squadmate would pick up from that hex."""
    if table.cargo and carried_by(table, mate) is None:
        for thing in loose_things(table):
            if cell_of(table, thing) == cell:
                return thing
    return None


def liftable_near(table: Table, mate: Mate) -> list[int]:
    """The squadmate's own and adjacent hexes from which it can pick something up."""
    if not table.cargo or carried_by(table, mate) is not None:
        return []
    lying = {cell_of(table, thing) for thing in loose_things(table)}
    return [cell for cell in [*table.layout.adjacent[mate.cell], mate.cell] if cell in lying]


def receivers(table: Table, mate: Mate) -> list[Mate]:
    """Those to whom a squadmate can hand what it carries."""
    if carried_by(table, mate) is None:
        return []
    near = table.layout.adjacent[mate.cell]
    return [ally for ally in table.mates if ally.health and ally.cell in near and carried_by(table, ally) is None]


def free_destinations(table: Table, thing: Thing) -> list[int]:
    """The hexes that have room for it."""
    if not thing.one_each:
        return thing.destinations
    alike = [other for other in table.mission.things if other.kind == thing.kind]
    full = [cell_of(table, other) for other in alike if holder_of(table, other) == DELIVERED]
    return [cell for cell in thing.destinations if cell not in full]


def accepting(table: Table, thing: Thing) -> list[int]:
    """The hexes on which it would be delivered now."""
    return [] if order.delivery_waits(table, thing) else free_destinations(table, thing)


def _put(table: Table, thing: Thing, holder: int, cell: int) -> None:
    moved = table.cargo.copy()
    moved[thing.index] = (holder, cell)
    table.cargo = moved


def pick_up(table: Table, mate: Mate, thing: Thing) -> None:
    cell = table.land.names[cell_of(table, thing)]
    emit(table, events.PickedUp(mate.seat, mate.sheet.index, table.mission.index, thing.index, cell))
    _put(table, thing, mate.place, NO_CELL)
    deliver(table, mate)


def hand_over(table: Table, mate: Mate, ally: Mate) -> None:
    thing = carried_by(table, mate)
    assert thing is not None
    start, cell, mission = table.land.names[mate.cell], table.land.names[ally.cell], table.mission.index
    emit(table, events.HandedOver(mate.seat, mate.sheet.index, mission, thing.index, cell, ally.sheet.index, start))
    _put(table, thing, ally.place, NO_CELL)
    deliver(table, ally)


def drop(table: Table, mate: Mate) -> None:
    """Leaves what a squadmate carries on its hex. If it is downed, a fragile thing is destroyed instead."""
    thing = carried_by(table, mate)
    if thing is not None:
        downed, cell, mission = not mate.health, table.land.names[mate.cell], table.mission.index
        destroyed = downed and thing.fragile
        emit(table, events.Dropped(mate.seat, mate.sheet.index, mission, thing.index, cell, downed, destroyed))
        _put(table, thing, DESTROYED if destroyed else LYING, mate.cell)


def deliver(table: Table, mate: Mate) -> None:
    """Delivers what a squadmate carries, if its hex takes it."""
    thing = carried_by(table, mate)
    if thing is not None and mate.cell in thing.destinations and mate.cell in accepting(table, thing):
        cell = table.land.names[mate.cell]
        emit(table, events.CargoDelivered(mate.seat, mate.sheet.index, table.mission.index, thing.index, cell))
        _put(table, thing, DELIVERED, mate.cell)


def arrive(table: Table, mate: Mate) -> None:
    """What entering a hex does: it delivers, and then picks up a thing that takes no action."""
    deliver(table, mate)
    if mate.health and carried_by(table, mate) is None:
        for thing in loose_things(table):
            if thing.by_step and cell_of(table, thing) == mate.cell:
                pick_up(table, mate, thing)
                return
