"""What a hex, a move and a box are worth to one squadmate. A point is about one hex of progress."""

from typing import Final

from startable.games.masseffect.judgement.cargo_values import CargoValues
from startable.games.masseffect.judgement.destination import Destination
from startable.games.masseffect.rules import abilities, cargo, dice, enemies, harm, pieces, terrain
from startable.games.masseffect.rules.box import SHEPARD
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.routes import Route, Routes
from startable.games.masseffect.rules.table import Enemy, Mate, Table
from startable.games.masseffect.rules.turn import has_room

_MAX_DISTANCE: Final = 40
"""The most that being far from a goal counts for."""
_WANTED_WORK: Final = 9.0
_OTHER_WORK: Final = 2.5
_AT_POST: Final = 4.5
_REVIVAL: Final = 12.0
_REVIVAL_UNDER_FIRE: Final = 6.0
"""With no shields and the least health, that squadmate would be the next to be attacked."""
_CHANCE_TO_ACT: Final = 0.55
_PACE: Final = 1.25
_CARE_FOR_SHEPARD: Final = 1.7
_HURRY: Final = 0.35
"""Added to the value of a hex of progress for each failure circle."""
_STRAYING: Final = 0.8
"""The cost of each space from the nearest ally beyond three, up to six. With more, nobody would go first."""
_SHEPARD_STRAYING: Final = 1.6
"""The same for Shepard, beyond two. It outweighs a hex of progress, so that Shepard does not walk into a room alone."""
_THREAT_SHARE: Final = 0.15
"""The share of its attack that counts for an enemy which is a move away."""
_KILL: Final = 2.2
_BLOWS_TO_FEAR: Final = 1.1
"""How often an enemy that has a squadmate in reach is expected to attack before somebody deals with it."""
_RESCUE: Final = 2.0
"""The worth of each point of attack taken off a vital squadmate, when all of its health is at risk."""
_UNRATED: Final = -1000.0


class ActionValues:
    def __init__(self, table: Table, mate: Mate, aim: str, dice_after: int) -> None:
        """`dice_after` is how many dice it could still place after a move."""
        self.table = table
        self.mate = mate
        self.destination = Destination(table, mate, aim)
        self._cargo = CargoValues(table, mate, aim, self.destination) if table.cargo else None
        self._aim = aim
        self._awake = table.visible_enemies()
        self._rescues = self._rate_rescues()
        self._dice_after = dice_after
        self._weapons = [
            ability
            for ability in mate.abilities
            if dice_after and ability.effect == pieces.ATTACK and ability.by == pieces.BY_SELF and self._ready(ability)
        ]
        self._sites = self.destination.sites()
        self._worth = [_UNRATED] * table.land.size
        self._walks: Routes | None = None
        self._hits = [_UNRATED] * (len(self._awake) * len(self._weapons))

    def _rate_rescues(self) -> dict[int, float]:
        """By an enemy's number, the worth of stopping it from attacking those whom the squad cannot afford to lose."""
        rescues: dict[int, float] = {}
        for ally in self.table.mates:
            if _is_vital(self.table, ally):
                attackers = self._able_to_attack(ally)
                peril = _peril(ally, attackers)
                for enemy in attackers:
                    rescues[enemy.number] = max(rescues.get(enemy.number, 0.0), _RESCUE * peril * enemy.attack())
        return rescues

    def _able_to_attack(self, mate: Mate) -> list[Enemy]:
        table = self.table
        return [foe for foe in self._awake if not foe.stunned and enemies.threatens(table, foe, foe.cell, mate.cell)]

    def _ready(self, ability: Ability) -> bool:
        return any(self.table.pool[die] for die in ability.fits) and has_room(self.table, self.mate, ability)

    def damage_cost(self, damage: float) -> float:
        """The cost of taking damage. Shields come back every round and health does not; Shepard's matters most."""
        mate = self.mate
        through = damage - mate.shields
        if through <= 0:
            return damage * 0.3
        weight = _CARE_FOR_SHEPARD if mate.place == SHEPARD else 1.3 if mate.refugees or self.destination.load else 1.0
        fall = 8.0 if through >= mate.health else 0.0
        return mate.shields * 0.3 + weight * (through * (0.45 + 2.0 / mate.health) + fall * weight)

    def hit(self, enemy: Enemy, damage: int, ability: Ability) -> float:
        needed, kind = enemy.damage_needed(), enemy.kind
        near = self.table.layout.spaces(enemy.cell)
        close = any(near[mate.cell] <= 3 for mate in self.table.mates)
        whole = (_KILL + 0.8 * kind.attack) * (1.0 if close else 0.75)
        if kind.elite and self.destination.hunting:
            whole += 3.0
        rescue = self._rescues.get(enemy.number, 0.0)
        whole += rescue
        if damage >= needed and enemy.broken + 1 == len(kind.shields):
            return whole + (2.0 if kind.elite else 0.0) - 0.05 * (damage - needed)
        worth = whole * 0.8 if damage >= needed else whole * 0.62 * damage / needed
        if ability.stun and not enemy.stunned:
            worth += 0.6 * enemy.attack() + 0.7 * rescue
        if ability.biotic and not enemy.biotic and not enemy.stunned:
            worth += 0.9
        return worth

    def place(self, cell: int) -> float:
        worth = self._worth[cell]
        if worth == _UNRATED:
            worth = self._worth[cell] = self._rate_place(cell)
        return worth

    def _rate_place(self, cell: int) -> float:
        table, destination = self.table, self.destination
        worth = -(_PACE + _HURRY * table.circles) * min(destination.distances[cell], _MAX_DISTANCE)
        mark = table.land.marks[cell]
        if any(post == cell for post in destination.post):
            worth += _AT_POST
        spaces = table.layout.spaces(cell)
        apart = 6
        for ally in table.mates:
            if ally.health and ally is not self.mate:
                apart = min(apart, spaces[ally.cell])
        is_shepard = self.mate.place == SHEPARD
        worth -= _SHEPARD_STRAYING * max(0, apart - 2) if is_shepard else _STRAYING * max(0, apart - 3)
        danger, opening, pair = self._danger_of_waking(cell), 0.0, 0
        for enemy in self._awake:
            far = spaces[enemy.cell]
            if not enemy.stunned:
                if far == 1 or (enemy.kind.ranged and enemies.threatens(table, enemy, enemy.cell, cell)):
                    danger += enemy.attack() * _CHANCE_TO_ACT * (1.0 if self._dice_after else 1.4)
                elif far <= enemy.kind.speed + 1:
                    danger += enemy.attack() * _THREAT_SHARE
            for weapon in self._weapons:
                if far <= weapon.range and abilities.reaches(table, weapon, cell, enemy.cell):
                    if self._hits[pair] == _UNRATED:
                        self._hits[pair] = self.hit(enemy, abilities.damage_of(self.mate, weapon), weapon)
                    opening = max(opening, self._hits[pair])
                pair += 1
        for turret in table.land.swept_by[cell]:
            if table.tokens[turret]:
                danger += 2.0
        if mark == terrain.COOLANT:
            danger += harm.COOLANT_DAMAGE * (0.4 if self._dice_after else 1.0)
        elif mark == terrain.INFERNO:
            danger += harm.INFERNO_DAMAGE
        if self._dice_after and any(spaces[site] <= 1 for site in self._sites):
            opening += 3.0
        if self._cargo is not None:
            worth += self._cargo.place(cell, self._dice_after > 0)
        return worth + 0.6 * opening - self.damage_cost(danger)

    def _danger_of_waking(self, cell: int) -> float:
        """The damage to expect from the shrouded enemies that a squadmate on this hex would reveal."""
        table, danger = self.table, 0.0
        revealed = table.layout.sees[cell] & ~table.visible
        if revealed:
            for enemy in table.enemies:
                if table.land.area[enemy.cell] & revealed:
                    exposed = enemies.threatens(table, enemy, enemy.cell, cell)
                    danger += enemy.attack() * (_CHANCE_TO_ACT if exposed else _THREAT_SHARE)
        return danger * (_CARE_FOR_SHEPARD if self.mate.place == SHEPARD else 1.0)

    def route(self, route: Route) -> float:
        """The value of a route, compared with staying."""
        if not route.length:
            return 0.0
        table = self.table
        worth = self.place(route.cell) - self.place(self.mate.cell) - 1.3 * self.damage_cost(route.damage)
        step = route
        while step.before is not None:
            if table.tokens[step.cell] and table.land.marks[step.cell] == terrain.LOOT:
                worth += 2.5
            step = step.before
        if self._cargo is not None:
            worth += self._cargo.path(route.path())
        return worth - 0.01 * route.length

    def routes(self, safe: bool) -> Routes:
        """The ways of a move that has not begun. All the dice share one search."""
        if safe:
            return Routes(self.table, self.mate, True)
        if self._walks is None:
            self._walks = Routes(self.table, self.mate, False)
        return self._walks

    def best_move(self, points: int, safe: bool) -> float:
        best = 0.0
        for route in self.routes(safe).within(cargo.slowed(self.table, self.mate, points)):
            best = max(best, self.route(route))
        return best

    def aimed(self, ability: Ability, cell: int) -> float:
        """The worth of aiming a box at a hex."""
        table, mate, effect = self.table, self.mate, ability.effect
        enemy, ally = table.enemy_at[cell], table.mate_at(cell)
        if effect == pieces.ATTACK and enemy is not None:
            worth = self.hit(enemy, abilities.damage_of(mate, ability), ability)
            if ability.splash:
                worth += sum([self.hit(other, ability.splash, ability) for other in abilities.splashed(table, cell)])
            return worth
        if self._cargo is not None:
            thing = abilities.thing_to_lift(table, mate, cell) if effect == pieces.MISSION else None
            if thing is not None:
                blocks_work = table.tokens[cell] > 0 and self.destination.wants(cell)
                return _WANTED_WORK if blocks_work else self._cargo.picking_up(thing)
            if effect == pieces.PUT_DOWN:
                return self._cargo.putting_down()
            if effect == pieces.HAND_OVER and ally is not None:
                return self._cargo.handing_to(ally, _can_still_move(table))
        if effect == pieces.FLY:
            return self._drone_place(cell) - self._drone_place(mate.drone)
        if effect == pieces.DOOR or (effect == pieces.MISSION and not table.tokens[cell]):
            return self._door(cell)
        if effect == pieces.MISSION or effect == pieces.HACK or effect == pieces.DISABLE:
            return _WANTED_WORK if self.destination.wants(cell) else _OTHER_WORK
        if ally is None:
            return 0.0
        if effect == pieces.ORDER:
            return ActionValues(table, ally, self._aim, 0).best_move(ability.amount, False)
        if effect == pieces.REVIVE:
            return _REVIVAL_UNDER_FIRE if self._able_to_attack(ally) else _REVIVAL
        if effect == pieces.HEAL:
            mended = min(ability.amount, ally.sheet.health - ally.health)
            return mended * (0.3 + 3.0 / ally.health) * (1.6 if _is_vital(table, ally) else 1.0)
        if effect == pieces.SHIELD:
            return 0.6 * min(ability.amount, ally.full_shields - ally.shields) if self._awake else 0.0
        card = table.box.cards[ally.card]
        return 1.5 + card.spawn + sum([0.5 * foe.attack() for foe in self._awake if enemies.is_activated(card, foe)])

    def burst(self, ability: Ability) -> float:
        damage = abilities.damage_of(self.mate, ability)
        targets = abilities.enemies_in_reach(self.table, self.mate, ability)
        return sum([self.hit(enemy, damage, ability) for enemy in targets])

    def _door(self, beyond: int) -> float:
        table, here = self.table, self.mate.cell
        if beyond in table.layout.adjacent[here]:
            return -5.0
        return _WANTED_WORK if self.destination.distances[beyond] < self.destination.distances[here] else -1.0

    def _drone_place(self, cell: int) -> float:
        """The value of a hex for the drone: a token to hack, or else an enemy in range, or else progress."""
        table = self.table
        spaces = table.layout.spaces(cell)
        if any(spaces[site] <= 1 and table.land.marks[site] != terrain.REFUGEE for site in self._sites):
            return 5.0
        near = sum(spaces[enemy.cell] <= 2 for enemy in self._awake)
        return (2.5 + 0.2 * near if near else 0.0) - 0.25 * min(self.destination.distances[cell], _MAX_DISTANCE)


def _is_vital(table: Table, mate: Mate) -> bool:
    """Whether its fall would lose the mission, refugees or a fragile thing."""
    return mate.place == SHEPARD or mate.refugees > 0 or cargo.has_fragile(table, mate)


def _can_still_move(table: Table) -> bool:
    return any(table.pool[die] and (table.whites_to_place or die >= dice.BLUE) for die in dice.that_fit("move"))


def _peril(mate: Mate, attackers: list[Enemy]) -> float:
    """The share of its health that a squadmate stands to lose."""
    damage = _BLOWS_TO_FEAR * sum(enemy.attack() for enemy in attackers)
    return min(1.5, max(0.0, damage - mate.shields) / max(1, mate.health))


def for_placing(table: Table, aim: str) -> ActionValues:
    """The current squadmate's values, when it is about to place a die."""
    return ActionValues(table, table.current(), aim, max(0, _dice_left(table) - 1))


def for_walking(table: Table, mate: Mate, aim: str) -> ActionValues:
    return ActionValues(table, mate, aim, _dice_left(table) if mate is table.current() else 0)


def _dice_left(table: Table) -> int:
    return table.whites_to_place + sum(table.pool[die] for die in range(dice.BLUE, dice.KINDS))
