"""Damage to squadmates and to enemies, and what follows from it."""

from typing import Final

from startable.engine.steps import NOBODY, Decision
from startable.engine.world import emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import cargo, dice, unlocks
from startable.games.masseffect.rules.box import SHEPARD
from startable.games.masseffect.rules.missions import SHEPARD_DOWN
from startable.games.masseffect.rules.table import NO_CARD, STRUCK, WALKED, Enemy, Mate, Table

INFERNO_DAMAGE: Final = 1
COOLANT_DAMAGE: Final = 2


def damage_mate(table: Table, mate: Mate, damage: int) -> None:
    """Shields take damage first, then health."""
    if not mate.health:
        return
    shields, health = mate.shields, mate.health
    absorbed = min(shields, damage)
    mate.shields -= absorbed
    mate.health = max(0, health - (damage - absorbed))
    table.report_vitals(mate, shields, health)
    if not mate.health:
        _go_down(table, mate)


def burn_mate(table: Table, mate: Mate) -> None:
    emit(table, events.Burned(mate.seat, mate.sheet.index, table.land.names[mate.cell], INFERNO_DAMAGE))
    damage_mate(table, mate, INFERNO_DAMAGE)


def attack_mate(table: Table, enemy: Enemy, mate: Mate, opportunity: bool) -> None:
    damage = enemy.attack()
    table.deeds.append((STRUCK, enemy.cell, mate.cell, damage))
    start, cell, kind = table.land.names[enemy.cell], table.land.names[mate.cell], enemy.kind.index
    emit(table, events.HitByEnemy(mate.seat, mate.sheet.index, cell, damage, start, kind, opportunity, table.last_card))
    damage_mate(table, mate, damage)


def _go_down(table: Table, mate: Mate) -> None:
    table.downs += 1
    table.progress.downed += 1
    emit(table, events.Downed(mate.seat, mate.sheet.index, mate.refugees))
    table.refugees_lost += mate.refugees
    mate.refugees = 0
    cargo.drop(table, mate)
    discard_hazard(table, mate)
    if mate.due:
        mate.due = False
        in_turn = mate.place == table.turn and len(table.placed) > 0
        table.take_white_dice(table.whites_to_place if in_turn else dice.DICE_A_TURN)
    if mate.place == SHEPARD:
        table.end_mission(SHEPARD_DOWN)


def discard_hazard(table: Table, mate: Mate) -> None:
    if mate.card != NO_CARD:
        if not mate.foreseen:
            table.revealed()
        table.discards.append(mate.card)
        mate.card = NO_CARD
        mate.foreseen = False


def revive(mate: Mate) -> None:
    mate.health = (mate.sheet.health + 1) // 2


def damage_enemy(table: Table, enemy: Enemy, damage: int, cause: str) -> bool:
    """One hit breaks at most one shield, and the excess is lost. True if the enemy is still there."""
    kind, cell = enemy.kind.index, table.land.names[enemy.cell]
    emit(table, events.EnemyHurt(NOBODY, kind, enemy.number, cell, damage, enemy.damage, enemy.broken, cause))
    if damage < enemy.damage_needed():
        enemy.damage += damage
        return True
    enemy.damage = 0
    enemy.broken += 1
    if enemy.broken < len(enemy.kind.shields):
        return True
    table.enemies.remove(enemy)
    table.enemy_at[enemy.cell] = None
    if enemy.kind.elite:
        table.elites_defeated += 1
    else:
        table.kills += 1
        table.bag.append(enemy.kind.index)
        table.bag.sort()
    if table.placed:  # between turns there is no current squadmate
        unlocks.award_xp(table, table.current())
    return False


def _is_burning(table: Table, enemy: Enemy) -> bool:
    return not enemy.kind.elite and table.land.burning[enemy.cell]


def burn(table: Table, enemy: Enemy) -> bool:
    """An inferno hurts minions but not elites. True if the enemy is still there."""
    return not _is_burning(table, enemy) or damage_enemy(table, enemy, INFERNO_DAMAGE, "fire")


def move_enemy(table: Table, enemy: Enemy, path: list[int], reacting: bool) -> None:
    table.deeds.append((WALKED, enemy.cell, path[-1], 0))
    walked = [enemy.cell]
    for cell in path:
        table.enemy_at[enemy.cell] = None
        enemy.cell = cell
        table.enemy_at[cell] = enemy
        walked.append(cell)
        if table.journal is not None and (cell == path[-1] or _is_burning(table, enemy)):
            kind, names = enemy.kind.index, tuple([table.land.names[step] for step in walked])
            emit(table, events.EnemyMoved(NOBODY, kind, enemy.number, names[-1], names, reacting, table.last_card))
            walked = [cell]
        if not burn(table, enemy):
            return


class React(Decision[Table]):
    """An enemy that was hit steps toward whoever hit it."""

    def __init__(self, seat: int, cell: int, attacker_place: int) -> None:
        super().__init__(seat, cell, attacker_place)
        self.cell = cell
        self.attacker_place = attacker_place

    def options(self, table: Table) -> list[str]:
        cell, spaces = self.cell, table.layout.spaces(table.mates[self.attacker_place].cell)
        nearer = [to for to in table.layout.adjacent[cell] if spaces[to] < spaces[cell] and table.is_empty(to)]
        return [table.mission.target[to] for to in nearer]

    def choose(self, table: Table, action: str) -> None:
        enemy = table.enemy_at[self.cell]
        assert enemy is not None
        move_enemy(table, enemy, [table.mission.target.index(action)], reacting=True)
