"""A round's three phases, and a squadmate's turn with the dice."""

from typing import Final

from startable.engine.chance import SHARED_DICE
from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.world import emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import (
    abilities,
    dice,
    enemies,
    harm,
    missions,
    objectives,
    order,
    pieces,
    terrain,
)
from startable.games.masseffect.rules.box import CHANGE, END_TURN, INTO, KEEP, KEEP_NONE
from startable.games.masseffect.rules.dice import BLUE, KINDS, NO_DIE, STAR
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.table import Mate, Table
from startable.kit.bits import has

CHECK: Final = objectives.Check(NOBODY)
_WHITES: Final = (1 << BLUE) - 1


class Preparation(Step[Table]):
    def run(self, table: Table) -> None:
        table.round += 1
        table.progress.rounds += 1
        table.turn = table.on_point
        emit(table, events.RoundBegan(NOBODY, table.round, table.current().sheet.index))
        for mate in table.mates:
            if mate.health and table.land.burning[mate.cell]:
                harm.burn_mate(table, mate)
        for enemy in table.enemies.copy():
            harm.burn(table, enemy)
        table.pool = [0] * KINDS
        table.pool[0] = dice.WHITE_DICE
        table.pool[BLUE] = table.progress.victories(missions.PARAGON)
        for mate in table.mates:
            if mate.health:
                mate.card = enemies.draw_hazard(table)
                mate.due = True
            else:
                table.pool[0] -= dice.DICE_A_TURN
        table.then(NextTurn(NOBODY, 1))
        table.then(CHECK)


class NextTurn(Step[Table]):
    """Starts the next turn, clockwise from the On Point squadmate."""

    def __init__(self, seat: int, first_of_round: int) -> None:
        super().__init__(seat, first_of_round)
        self.first_of_round = bool(first_of_round)

    def run(self, table: Table) -> None:
        table.placed = []
        for ahead in range(len(table.mates)):
            mate = table.mates[(table.on_point + ahead) % len(table.mates)]
            if mate.due:
                table.turn = mate.place
                emit(table, events.TurnBegan(mate.seat, mate.sheet.index))
                table.whites_to_place = dice.DICE_A_TURN
                table.then(NextTurn(NOBODY, 0))
                table.then(Act(mate.seat))
                if self.first_of_round:
                    _roll_pool(table, NO_DIE)
                else:
                    table.then(Keep(mate.seat))
                return
        table.then(EndPhase(NOBODY))


class Keep(Decision[Table]):
    def options(self, table: Table) -> list[str]:
        return [KEEP_NONE] + [KEEP[die] for die in range(KINDS) if table.pool[die]]

    def choose(self, table: Table, action: str) -> None:
        _roll_pool(table, NO_DIE if action == KEEP_NONE else KEEP.index(action))


def _roll_pool(table: Table, kept: int) -> None:
    rolled = table.pool
    table.pool = [0] * KINDS
    if kept != NO_DIE:
        rolled[kept] -= 1
        table.pool[kept] = 1
    stars = 0
    for die in range(KINDS):
        for _ in range(rolled[die]):
            stars += _roll(table, die - die % BLUE)
    mate = table.current()
    if table.journal is not None:
        emit(table, events.Rolled(mate.seat, mate.sheet.index, sum(rolled), kept, tuple(table.pool)))
    abilities.trigger_core(table, mate, stars)


def _roll(table: Table, colour: int) -> int:
    """Rolls one die into the pool, again for each star. Returns the stars."""
    stars = 0
    while True:
        face = table.chance.between(SHARED_DICE, 0, STAR)
        if face != STAR:
            table.pool[colour + face] += 1
            return stars
        stars += 1


def has_room(table: Table, mate: Mate, ability: Ability) -> bool:
    """Whether it has an empty box, and its cost can be paid."""
    if mate.charge < ability.cost:
        return False
    used = 0
    for index, _ in table.placed:
        used += index == ability.index
    return used < ability.boxes


def _placeable(table: Table) -> int:
    """The kinds of dice that may be placed now, a bit for each."""
    kinds = 0
    for die in range(0 if table.whites_to_place else BLUE, KINDS):
        if table.pool[die]:
            kinds |= 1 << die
    return kinds


def _offer(ability: Ability, fitting: int, options: list[str]) -> None:
    if not ability.fits:
        options.append(ability.use)
    for die in ability.fits:
        if has(fitting, die):
            options.append(ability.place[die])


class Act(Decision[Table]):
    """Chooses an action or ends the turn. Three white dice must be placed; Paragon dice, stars and loot are extras."""

    def always_asks(self) -> bool:
        return True  # so that the last action can be taken back before the hazard card shows

    def options(self, table: Table) -> list[str]:
        mate, pool = table.current(), table.pool
        options: list[str] = []
        if not mate.due:
            return options
        placeable = _placeable(table)
        for ability in mate.abilities:
            fitting = placeable & ability.fit_bits & (_WHITES if ability.effect == pieces.DISCARD else -1)
            if ability.fit_bits and not fitting:
                continue
            if has_room(table, mate, ability) and abilities.is_usable(table, mate, ability):
                _offer(ability, fitting, options)
        for token in table.box.loot:
            if table.inventory[token.loot] and token.effect != pieces.INTEL and abilities.is_usable(table, mate, token):
                options.append(token.use)
        if mate.tokens and all(die == NO_DIE for _, die in table.placed):
            options += [CHANGE[die] for die in range(KINDS) if pool[die]]
        if not table.whites_to_place:
            options.append(END_TURN)
        return options

    def choose(self, table: Table, action: str) -> None:
        mate = table.current()
        if action == END_TURN:
            _end_turn(table, mate)
            return
        table.then(self)
        placement = table.box.placements.get(action)
        if placement is None:
            table.then(Change(self.seat, CHANGE.index(action)))
            return
        ability, die = placement.ability, placement.die
        if die != NO_DIE:
            table.pool[die] -= 1
            table.whites_to_place -= die < BLUE
        if ability.loot != pieces.NOT_LOOT:
            table.inventory[ability.loot] -= 1
        mate.charge -= ability.cost
        table.placed.append((ability.index, die))
        table.deeds = []
        table.then(CHECK)
        abilities.use(table, mate, ability, die)


class Change(Decision[Table]):
    """A Renegade token turns a die to any face."""

    def __init__(self, seat: int, die: int) -> None:
        super().__init__(seat, die)
        self.die = die

    def options(self, table: Table) -> list[str]:
        return [INTO[face] for face in range(len(INTO)) if face != self.die % BLUE]

    def choose(self, table: Table, action: str) -> None:
        mate, die, face = table.current(), self.die, INTO.index(action)
        colour = die - die % BLUE
        mate.tokens -= 1
        table.pool[die] -= 1
        emit(table, events.DieChanged(mate.seat, mate.sheet.index, die, face))
        if face == STAR:
            abilities.trigger_core(table, mate, 1 + _roll(table, colour))
        else:
            table.pool[colour + face] += 1


def _end_turn(table: Table, mate: Mate) -> None:
    mate.due = False
    table.then(CHECK)
    table.then(Coolant(NOBODY))
    table.then(enemies.ResolveHazard(NOBODY))


class Coolant(Step[Table]):
    """The hazard card is part of the turn, so a leak counts where the squadmate stands after it."""

    def run(self, table: Table) -> None:
        mate = table.current()
        if mate.health and table.land.marks[mate.cell] == terrain.COOLANT:
            cell = table.land.names[mate.cell]
            emit(table, events.HurtByCoolant(mate.seat, mate.sheet.index, cell, harm.COOLANT_DAMAGE))
            harm.damage_mate(table, mate, harm.COOLANT_DAMAGE)


class EndPhase(Step[Table]):
    def run(self, table: Table) -> None:
        emit(table, events.RoundEnded(NOBODY, table.round))
        for enemy in table.enemies:
            enemy.damage = 0
            enemy.biotic = enemy.stunned = False
        for mate in table.mates:
            if mate.health:
                shields, mate.shields = mate.shields, mate.full_shields
                table.report_vitals(mate, shields, mate.health)
        if _zone_is_held(table) and not order.holding_waits(table):
            table.held += 1
            emit(table, events.ZoneHeld(NOBODY, table.held))
        table.on_point = (table.on_point - 1) % len(table.mates)
        while not table.mates[table.on_point].health:
            table.on_point = (table.on_point - 1) % len(table.mates)
        table.then(NextRound(NOBODY))
        table.then(CHECK)


def _zone_is_held(table: Table) -> bool:
    """Whether the squad outnumbers the enemy on the zone's hexes, with any preliminary objective met."""
    zone = table.mission.zone
    ours = len([mate for mate in table.mates if mate.health and mate.cell in zone])
    return ours > len([enemy for enemy in table.enemies if enemy.cell in zone]) and objectives.preliminary_done(table)


class NextRound(Step[Table]):
    def run(self, table: Table) -> None:
        if table.circles >= enemies.LAST_CIRCLE:
            objectives.fall_short(table, missions.TIME)
        else:
            table.then(Preparation(NOBODY))
