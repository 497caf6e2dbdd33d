"""Hazard cards and the enemies' turn."""

from typing import Final

from startable.engine.chance import DEAL
from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import harm, movement
from startable.games.masseffect.rules.pieces import Card
from startable.games.masseffect.rules.table import NO_CARD, SPAWNED, STRUCK, Enemy, Mate, Table
from startable.kit.hexes import NO_CELL, UNREACHABLE

ESCALATIONS_TO_RESHUFFLE: Final = 3
LAST_CIRCLE: Final = 3
TURRET: Final = 1000
"""Added to a hex in `Activate.waiting`, it means the turret on that hex."""


def draw_hazard(table: Table) -> int:
    if not table.deck:
        reshuffle(table)
    return table.deck.pop()


def reshuffle(table: Table) -> None:
    table.deck += table.discards
    table.discards = []
    table.deck.sort()
    table.chance.shuffle(DEAL, table.deck)
    table.circles = min(LAST_CIRCLE, table.circles + 1)
    emit(table, events.CircleMarked(NOBODY, table.circles))


def escalations(table: Table) -> int:
    return sum(table.box.cards[card].escalation for card in table.discards)


def draw_minion(table: Table, cell: int) -> Enemy | None:
    if not table.bag:
        return None
    kind = table.box.kinds[table.bag.pop(table.chance.between(DEAL, 0, len(table.bag) - 1))]
    table.spawned += 1
    enemy = Enemy(kind, table.spawned, cell)
    table.add_enemy(enemy)
    return enemy


def spawn(table: Table) -> None:
    """A minion from the bag comes to the empty spawning hex that is closest to the current squadmate, or its start."""
    origin = table.current().cell
    spaces = table.layout.spaces(table.land.starts[0] if origin == NO_CELL else origin)
    nearest = NO_CELL
    for cell in table.land.spawns:
        if (nearest == NO_CELL or spaces[cell] < spaces[nearest]) and table.is_empty(cell):
            nearest = cell
    enemy = None if nearest == NO_CELL else draw_minion(table, nearest)
    if enemy is not None:
        table.deeds.append((SPAWNED, nearest, nearest, 0))
        emit(table, events.EnemySpawned(NOBODY, enemy.kind.index, enemy.number, table.land.names[nearest]))


class ResolveHazard(Step[Table]):
    """A card acts in this order: forced move, activations, spawns, escalation."""

    def run(self, table: Table) -> None:
        mate = table.current()
        if mate.card == NO_CARD:
            return
        card = table.box.cards[mate.card]
        table.last_card = card.index
        table.deeds = []
        emit(table, events.HazardResolved(mate.seat, mate.sheet.index, card.index))
        harm.discard_hazard(table, mate)
        if card.push:
            _force_move(table, mate, card.push)
        ready = [enemy for enemy in table.enemies if not enemy.stunned and table.is_visible(enemy.cell)]
        activated = [enemy.cell for enemy in ready if is_activated(card, enemy)]
        if card.turrets:
            activated += [TURRET + cell for cell in table.land.turrets if table.tokens[cell] and table.is_visible(cell)]
        missing = [called for called in card.activate if not any(enemy.kind.type == called for enemy in ready)]
        if missing:
            emit(table, events.NoneAwake(NOBODY, card.index, tuple(missing)))
        table.then(Reinforce(NOBODY, card.spawn + len(missing), int(card.escalation)))
        if activated:
            table.then(Activate(mate.seat, *activated))


def is_activated(card: Card, enemy: Enemy) -> bool:
    return card.elites if enemy.kind.elite else any(enemy.kind.type == called for called in card.activate)


def _force_move(table: Table, mate: Mate, push: int) -> None:
    """Moves a squadmate away from the nearest visible enemy, or toward it, with no opportunity attacks."""
    spaces = table.layout.spaces(mate.cell)
    source = NO_CELL
    for enemy in table.enemies:
        if table.is_visible(enemy.cell) and spaces[enemy.cell] < (UNREACHABLE if source == NO_CELL else spaces[source]):
            source = enemy.cell
    if source == NO_CELL:
        return
    spaces, start = table.layout.spaces(source), mate.cell
    for _ in range(abs(push)):
        here = mate.cell
        ways = [to for to in table.layout.steps[here] if to in table.layout.adjacent[here] and table.is_empty(to)]
        ways = [to for to in ways if (spaces[to] - spaces[here]) * push > 0]
        if ways and mate.health:
            movement.arrive(table, mate, ways[0])
    if mate.cell != start:
        names = table.land.names
        emit(table, events.Moved(mate.seat, mate.sheet.index, names[start], names[mate.cell], True, mate.sheet.index))


class Reinforce(Step[Table]):
    """The end of a hazard card: its spawns, then its escalation."""

    def __init__(self, seat: int, minions: int, escalation: int) -> None:
        super().__init__(seat, minions, escalation)
        self.minions = minions
        self.escalation = bool(escalation)

    def run(self, table: Table) -> None:
        for _ in range(self.minions):
            spawn(table)
        if self.escalation:
            count = escalations(table)
            emit(table, events.Escalated(NOBODY, count))
            if count >= ESCALATIONS_TO_RESHUFFLE:
                reshuffle(table)


class Activate(Decision[Table]):
    """Chooses which enemy or turret acts next, of those closest to the current squadmate."""

    def __init__(self, seat: int, *waiting: int) -> None:
        super().__init__(seat, *waiting)
        self.waiting = waiting

    def options(self, table: Table) -> list[str]:
        spaces = table.layout.spaces(table.current().cell)
        least = UNREACHABLE
        for waiting in self.waiting:
            least = min(least, spaces[waiting % TURRET])
        return [_action_for(table, entry) for entry in self.waiting if spaces[entry % TURRET] == least]

    def choose(self, table: Table, action: str) -> None:
        rest = [entry for entry in self.waiting if _action_for(table, entry) != action]
        if rest:
            table.then(Activate(self.seat, *rest))
        cell = table.land.cells[action.partition(" ")[2]]
        if action != table.mission.activate[cell]:
            _fire_turret(table, cell)
            return
        enemy = table.enemy_at[cell]
        assert enemy is not None
        if victims(table, enemy):
            table.then(Strike(self.seat, cell))
        else:
            _advance(table, enemy)


def _action_for(table: Table, entry: int) -> str:
    return table.mission.fire[entry - TURRET] if entry >= TURRET else table.mission.activate[entry]


def _fire_turret(table: Table, turret: int) -> None:
    damage = table.box.cards[table.last_card].turrets
    for mate in table.mates:
        if mate.health and mate.cell in table.land.turret_lines[turret] and not table.outcome:
            table.deeds.append((STRUCK, turret, mate.cell, damage))
            start, cell = table.land.names[turret], table.land.names[mate.cell]
            emit(table, events.HitByTurret(mate.seat, mate.sheet.index, cell, damage, start, table.last_card))
            harm.damage_mate(table, mate, damage)


def threatens(table: Table, enemy: Enemy, start: int, cell: int) -> bool:
    return (enemy.kind.ranged and table.land.in_line[start][cell]) or table.layout.touches(cell, start)


def victims(table: Table, enemy: Enemy) -> list[Mate]:
    """Of the squadmates that it can attack, those with the least health."""
    exposed = [mate for mate in table.mates if mate.health and threatens(table, enemy, enemy.cell, mate.cell)]
    if len(exposed) < 2:
        return exposed
    least = min([mate.health for mate in exposed])
    return [mate for mate in exposed if mate.health == least]


class Strike(Decision[Table]):
    def __init__(self, seat: int, cell: int) -> None:
        super().__init__(seat, cell)
        self.cell = cell

    def options(self, table: Table) -> list[str]:
        enemy = table.enemy_at[self.cell]
        assert enemy is not None
        return [mate.sheet.attack for mate in victims(table, enemy)]

    def choose(self, table: Table, action: str) -> None:
        enemy = table.enemy_at[self.cell]
        assert enemy is not None
        for mate in table.mates:
            if mate.sheet.attack == action:
                harm.attack_mate(table, enemy, mate, opportunity=False)


def _advance(table: Table, enemy: Enemy) -> None:
    path = approach(table, enemy)
    if path:
        harm.move_enemy(table, enemy, path, reacting=False)
    else:
        emit(table, events.EnemyStayed(NOBODY, enemy.kind.index, enemy.number, table.land.names[enemy.cell]))


def approach(table: Table, enemy: Enemy) -> list[int]:
    """The hexes that an activated enemy walks through if it cannot attack."""
    came_from = [NO_CELL] * table.land.size
    cells = [enemy.cell]
    done = 0
    for _ in range(enemy.kind.speed):
        first, done = done, len(cells)
        for index in range(first, done):
            cell = cells[index]
            for onward in table.layout.adjacent[cell]:
                if came_from[onward] == NO_CELL and table.is_empty(onward):
                    came_from[onward] = cell
                    cells.append(onward)
    end = _destination(table, enemy, cells)
    path: list[int] = []
    while end != enemy.cell:
        path.insert(0, end)
        end = came_from[end]
    return path


def _destination(table: Table, enemy: Enemy, cells: list[int]) -> int:
    """The hex to move to: in reach of the current squadmate, or else of one of the nearest, or else toward those.

    `cells` are in order of distance, so it never goes further than it must.
    """
    spaces = table.layout.spaces(enemy.cell)
    least = UNREACHABLE
    for mate in table.mates:
        if mate.health:
            least = min(least, spaces[mate.cell])
    if least == UNREACHABLE:
        return enemy.cell
    nearest = [mate for mate in table.mates if mate.health and spaces[mate.cell] == least]
    current = table.current()
    for cell in cells:
        if current.health and threatens(table, enemy, cell, current.cell):
            return cell
    for cell in cells:
        if any(target is not current and threatens(table, enemy, cell, target.cell) for target in nearest):
            return cell
    best = enemy.cell
    for cell in cells:
        for target in nearest:
            gap = table.layout.spaces(target.cell)[cell]
            if gap < least:
                best, least = cell, gap
    return best
