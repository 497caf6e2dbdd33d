"""A squadmate's move, hex by hex: opportunity attacks, pinning, and what lies on the way."""

from typing import Final

from startable.engine.steps import Decision
from startable.engine.world import emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import cargo, harm, terrain
from startable.games.masseffect.rules.box import STOP
from startable.games.masseffect.rules.table import Enemy, Mate, Table

_NO_ENEMIES: Final[list[Enemy]] = []


def begin(table: Table, mate: Mate, points: int, safe: bool) -> None:
    """Starts a move. A safe one provokes no opportunity attacks."""
    for enemy in table.enemies:
        enemy.provoked = False
    points = cargo.slowed(table, mate, points)
    table.then(Walk(table.current().seat, mate.place, points, int(safe), mate.cell, mate.cell))


def can_enter(table: Table, mate: Mate, cell: int, points: int) -> bool:
    """Whether a step may go to a hex. An ally's hex can be crossed, if the points left lead on to a free one."""
    if table.enemy_at[cell] is not None:
        return False
    if not holds_an_ally(table, mate, cell):
        return True
    if points > 1:
        for onward in table.layout.steps[cell]:
            if can_enter(table, mate, onward, points - 1):
                return True
    return False


def can_move(table: Table, mate: Mate, points: int) -> bool:
    left = cargo.slowed(table, mate, points)
    return any(can_enter(table, mate, cell, left) for cell in table.layout.steps[mate.cell])


def holds_an_ally(table: Table, mate: Mate, cell: int) -> bool:
    return any(other.cell == cell and other is not mate for other in table.mates)


def active_beside(table: Table, cell: int) -> list[Enemy]:
    """The enemies that can make an opportunity attack on a squadmate who leaves this hex."""
    enemies = _NO_ENEMIES
    for near in table.layout.adjacent[cell]:
        enemy = table.enemy_at[near]
        if enemy is not None and not enemy.stunned:
            enemies = [*enemies, enemy]
    return enemies


def leaves_behind(table: Table, enemy: Enemy, start: int, end: int) -> bool:
    """Whether a step moves away from an enemy beside `start`. Fast travel provokes none."""
    return not table.layout.touches(enemy.cell, end) and table.layout.touches(start, end)


def arrive(table: Table, mate: Mate, cell: int) -> None:
    """All that entering a hex does, by choice or by force."""
    mate.cell = cell
    table.update_visible()
    mark = table.land.marks[cell]
    if mark == terrain.INFERNO:
        harm.burn_mate(table, mate)
    elif mark == terrain.LOOT and table.tokens[cell]:
        kind = table.tokens[cell] - 1
        table.tokens[cell] = 0
        table.inventory[kind] += 1
        table.found.append(kind)
        table.revealed()
        emit(table, events.LootFound(mate.seat, mate.sheet.index, kind, table.land.names[cell]))
    elif mark == terrain.EXIT:
        deliver(table, mate)
    if table.cargo:
        cargo.arrive(table, mate)


def deliver(table: Table, mate: Mate) -> None:
    if mate.refugees and table.land.marks[mate.cell] == terrain.EXIT:
        emit(table, events.RefugeesDelivered(mate.seat, mate.sheet.index, mate.refugees, table.land.names[mate.cell]))
        table.delivered += mate.refugees
        mate.refugees = 0


class Walk(Decision[Table]):
    """One hex of a move. A move that is cut short on an ally's hex falls back to `last_free`."""

    def __init__(self, seat: int, place: int, points: int, safe: int, last_free: int, start: int) -> None:
        super().__init__(seat, place, points, safe, last_free, start)
        self.place = place
        self.points = points
        self.safe = bool(safe)
        self.last_free = last_free
        self.start = start

    def always_asks(self) -> bool:
        return True  # one click sends a whole path, so every step of it must be asked

    def options(self, table: Table) -> list[str]:
        mate = table.mates[self.place]
        points, step_to = self.points, table.mission.step_to
        options = [step_to[cell] for cell in table.layout.steps[mate.cell] if can_enter(table, mate, cell, points)]
        if mate.cell == self.last_free:
            options.append(STOP)
        return options

    def choose(self, table: Table, action: str) -> None:
        mate = table.mates[self.place]
        points, last_free = self.points - 1, self.last_free
        if action != STOP:
            cell = table.land.cells[action[len("step ") :]]
            pinned = not self.safe and _provoke(table, mate, cell)
            if mate.health:
                arrive(table, mate, cell)
                if not holds_an_ally(table, mate, cell):
                    last_free = cell
            if points and mate.health and not pinned:
                table.then(Walk(self.seat, mate.place, points, int(self.safe), last_free, self.start))
                return
            mate.cell = last_free
            table.update_visible()
        if mate.cell != self.start:
            names, playing = table.land.names, table.current().sheet.index
            emit(table, events.Moved(mate.seat, mate.sheet.index, names[self.start], names[mate.cell], False, playing))


def _provoke(table: Table, mate: Mate, cell: int) -> bool:
    """Opportunity attacks, the strongest first. True if one of those enemies pins the squadmate."""
    enemies = [enemy for enemy in active_beside(table, mate.cell) if leaves_behind(table, enemy, mate.cell, cell)]
    pinned = False
    if len(enemies) > 1:
        enemies.sort(key=lambda enemy: enemy.attack(), reverse=True)
    for enemy in enemies:
        if mate.health and not enemy.provoked:
            enemy.provoked = True
            pinned = pinned or enemy.kind.pins
            harm.attack_mate(table, enemy, mate, opportunity=True)
    return pinned
