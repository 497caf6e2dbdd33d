"""What each box on a sheet can be aimed at, and what it does."""

from startable.engine.steps import NOBODY, Decision
from startable.engine.world import emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import cargo, dice, harm, movement, order, pieces, terrain
from startable.games.masseffect.rules.pieces import Ability
from startable.games.masseffect.rules.table import NO_CARD, SHOT, Enemy, Mate, Table
from startable.games.masseffect.rules.things import Thing


def reaches(table: Table, ability: Ability, start: int, cell: int) -> bool:
    """Whether a hex is in range. Spaces count through an unlocked door, but no line of fire crosses one."""
    return _reaches(table, ability, start, cell, table.layout.spaces(start)[cell])


def _reaches(table: Table, ability: Ability, start: int, cell: int, spaces: int) -> bool:
    return spaces <= ability.range and (spaces == 0 or not ability.line or table.land.in_line[start][cell])


def _origin(mate: Mate, ability: Ability) -> int:
    return mate.drone if ability.by == pieces.BY_DRONE else mate.cell


def attacker(table: Table, mate: Mate, ability: Ability, cell: int) -> Mate | None:
    """The squadmate whose attack would hit that hex, if any can."""
    if ability.by == pieces.BY_ALLY:
        for ally in table.mates:
            if ally is not mate and ally.health and reaches(table, ability, ally.cell, cell):
                return ally
        return None
    return mate if reaches(table, ability, _origin(mate, ability), cell) else None


def enemies_in_reach(table: Table, mate: Mate, ability: Ability) -> list[Enemy]:
    return in_reach(table, mate, ability, table.visible_enemies())


def in_reach(table: Table, mate: Mate, ability: Ability, visible: list[Enemy]) -> list[Enemy]:
    """Those of the visible enemies that an attack could hit."""
    if ability.by == pieces.BY_ALLY:
        return [enemy for enemy in visible if attacker(table, mate, ability, enemy.cell) is not None]
    start = _origin(mate, ability)
    spaces = table.layout.spaces(start)
    return [enemy for enemy in visible if _reaches(table, ability, start, enemy.cell, spaces[enemy.cell])]


def is_site(table: Table, cell: int) -> bool:
    """Whether a hex has a token that the Mission action can work on."""
    return table.tokens[cell] != 0 and table.mission.workable[cell] and not order.token_is_sealed(table, cell)


def sites(table: Table, cell: int) -> list[int]:
    """The sites on or beside a hex."""
    found = [near for near in table.layout.adjacent[cell] if is_site(table, near)]
    if is_site(table, cell):
        found.append(cell)
    return found


def _doors(table: Table, mate: Mate) -> list[int]:
    return [door.beyond(mate.cell) for door in table.land.doors_at[mate.cell]]


def _mission_targets(table: Table, mate: Mate) -> list[int]:
    cells = sites(table, mate.cell)
    if table.mission.opens_doors and table.land.doors_at[mate.cell]:
        cells += _doors(table, mate)
    return cells + [cell for cell in cargo.liftable_near(table, mate) if cell not in cells] if table.cargo else cells


def targets(table: Table, mate: Mate, ability: Ability) -> list[int]:
    """The hexes that a box can be aimed at. One that needs no aiming has the squadmate's own, if it is of use."""
    effect = ability.effect
    if effect == pieces.ATTACK:
        return [enemy.cell for enemy in enemies_in_reach(table, mate, ability)]
    if effect == pieces.MISSION:
        return _mission_targets(table, mate)
    if effect == pieces.HAND_OVER:
        return [ally.cell for ally in cargo.receivers(table, mate)]
    if effect == pieces.PUT_DOWN:
        return [] if cargo.carried_by(table, mate) is None else [mate.cell]
    if effect == pieces.DOOR:
        return _doors(table, mate)
    if effect == pieces.HACK:
        return [cell for cell in sites(table, mate.drone) if table.land.marks[cell] != terrain.REFUGEE]
    if effect == pieces.FLY:
        spaces = table.layout.spaces(mate.drone)
        return [cell for cell in range(len(spaces)) if 0 < spaces[cell] <= ability.amount]
    if effect == pieces.DISABLE:
        spaces = table.layout.spaces(mate.cell)
        turrets = table.land.turrets
        return [at for at in turrets if table.tokens[at] and spaces[at] <= ability.range and table.is_visible(at)]
    if is_aimed(ability):
        return [ally.cell for ally in table.mates if _can_help(table, mate, ability, ally)]
    return [mate.cell] if is_usable(table, mate, ability) else []


def is_aimed(ability: Ability) -> bool:
    effect = ability.effect
    return not (
        effect == pieces.MOVE
        or effect == pieces.DISCARD
        or effect == pieces.DASH
        or effect == pieces.BURST
        or effect == pieces.CHARGE
    )


def is_usable(table: Table, mate: Mate, ability: Ability) -> bool:
    """Whether it would do anything. A die can always be placed for no effect instead."""
    effect = ability.effect
    if effect == pieces.DISCARD:
        return True
    if effect == pieces.MOVE or effect == pieces.DASH:
        return movement.can_move(table, mate, 3 if effect == pieces.MOVE else ability.amount)
    if effect == pieces.ATTACK or effect == pieces.BURST:
        return any(
            table.is_visible(enemy.cell) and attacker(table, mate, ability, enemy.cell) is not None
            for enemy in table.enemies
        )
    if effect == pieces.CHARGE:
        return mate.charge < mate.sheet.track
    if effect == pieces.FLY:
        return ability.amount > 0 and len(table.layout.adjacent[mate.drone]) > 0
    if effect == pieces.REVIVE:
        return any(_can_help(table, mate, ability, ally) for ally in table.mates)
    return len(targets(table, mate, ability)) > 0


def _can_help(table: Table, mate: Mate, ability: Ability, ally: Mate) -> bool:
    effect = ability.effect
    if effect == pieces.REVIVE:
        return not ally.health and table.layout.touches(mate.cell, ally.cell)
    if not ally.health:
        return False
    if effect == pieces.ORDER:
        return ally is not mate and movement.can_move(table, ally, ability.amount)
    if effect == pieces.AVOID:
        return ally.foreseen and not table.box.cards[ally.card].escalation
    wanting = ally.health < ally.sheet.health if effect == pieces.HEAL else ally.shields < ally.full_shields
    return wanting and table.layout.spaces(mate.cell)[ally.cell] <= ability.range


def damage_of(mate: Mate, ability: Ability) -> int:
    return ability.amount + (mate.charge if ability.boosted else 0)


def use(table: Table, mate: Mate, ability: Ability, die: int) -> None:
    """Carries out an ability whose die, cost or loot token is already spent."""
    effect = ability.effect
    if effect == pieces.MOVE:
        movement.begin(table, mate, dice.movement(die), False)
    elif effect == pieces.DASH:
        movement.begin(table, mate, ability.amount, True)
    elif effect == pieces.BURST:
        damage, start = _spend_boost(mate, ability), table.land.names[_origin(mate, ability)]
        emit(table, events.Burst(mate.seat, mate.sheet.index, ability.index, start, damage))
        for enemy in enemies_in_reach(table, mate, ability):
            _hit(table, mate, enemy, damage, ability, "")
    elif effect == pieces.CHARGE:
        emit(table, events.AbilityUsed(mate.seat, mate.sheet.index, ability.index))
        trigger_core(table, mate, ability.amount)
    elif effect != pieces.DISCARD:
        table.then(Aim(mate.seat, ability.index))


def trigger_core(table: Table, mate: Mate, stars: int) -> None:
    """Resolves stars: each adds one to the track, and with Analysis also turns over the next hazard card."""
    if not stars:
        return
    mate.charge = min(mate.sheet.track, mate.charge + stars)
    emit(table, events.TrackFilled(mate.seat, mate.sheet.index, stars, mate.charge))
    if mate.sheet.core == "analysis":
        for _ in range(stars):
            _foresee(table, mate)


def _foresee(table: Table, mate: Mate) -> None:
    for ahead in range(len(table.mates)):
        holder = table.mates[(mate.place + ahead) % len(table.mates)]
        if holder.card != NO_CARD and not holder.foreseen:
            holder.foreseen = True
            table.revealed()
            emit(table, events.HazardForeseen(mate.seat, holder.sheet.index, holder.card))
            return


def _spend_boost(mate: Mate, ability: Ability) -> int:
    damage = damage_of(mate, ability)
    if ability.boosted:
        mate.charge = 0
    return damage


def _hit(table: Table, mate: Mate, enemy: Enemy, damage: int, ability: Ability, cause: str) -> None:
    table.deeds.append((SHOT, _origin(mate, ability), enemy.cell, damage))
    if damage and not harm.damage_enemy(table, enemy, damage, cause):
        return
    if ability.stun or ability.biotic:
        kind, cell = enemy.kind.index, table.land.names[enemy.cell]
        emit(table, events.EnemyHindered(NOBODY, kind, enemy.number, cell, ability.stun, ability.biotic))
    enemy.stunned = enemy.stunned or ability.stun
    enemy.biotic = enemy.biotic or ability.biotic
    if damage and enemy.kind.reacts and not enemy.stunned:
        table.then(harm.React(table.current().seat, enemy.cell, mate.place))


def splashed(table: Table, cell: int) -> list[Enemy]:
    return [enemy for enemy in table.enemies if table.layout.touches(cell, enemy.cell) and table.is_visible(enemy.cell)]


def _attack(table: Table, mate: Mate, ability: Ability, cell: int) -> None:
    enemy, source = table.enemy_at[cell], attacker(table, mate, ability, cell)
    assert enemy is not None and source is not None
    damage = _spend_boost(mate, ability)
    start, target = table.land.names[_origin(source, ability)], table.land.names[cell]
    emit(table, events.Attacked(mate.seat, source.sheet.index, ability.index, start, enemy.kind.index, target, damage))
    _hit(table, source, enemy, damage, ability, "")
    if ability.splash:
        for other in splashed(table, cell):
            _hit(table, source, other, ability.splash, ability, "splash")


def _toggle_door(table: Table, mate: Mate, cell: int) -> None:
    for door in table.land.doors_at[mate.cell]:
        if door.beyond(mate.cell) == cell:
            table.set_locks(table.locked ^ door.bit)
            names, locked = table.land.names, table.locked & door.bit != 0
            emit(table, events.DoorToggled(mate.seat, mate.sheet.index, names[mate.cell], names[cell], locked))


def _work(table: Table, mate: Mate, cell: int) -> None:
    mark = table.land.marks[cell]
    table.tokens[cell] -= 1
    emit(table, events.TokenWorked(mate.seat, mate.sheet.index, mark, table.land.names[cell], table.tokens[cell]))
    if mark == terrain.REFUGEE and table.mission.escorts:
        mate.refugees += 1
        movement.deliver(table, mate)


def thing_to_lift(table: Table, mate: Mate, cell: int) -> Thing | None:
    """What the Mission action would pick up from a hex in its reach. That comes before a token or a door there."""
    is_near = cell == mate.cell or cell in table.layout.adjacent[mate.cell]
    return cargo.liftable_at(table, mate, cell) if is_near else None


def _help(table: Table, mate: Mate, ability: Ability, ally: Mate) -> None:
    emit(
        table, events.Helped(mate.seat, mate.sheet.index, ability.index, ally.sheet.index, table.land.names[ally.cell])
    )
    shields, health = ally.shields, ally.health
    if ability.effect == pieces.REVIVE:
        harm.revive(ally)
    elif ability.effect == pieces.HEAL:
        ally.health = min(ally.sheet.health, ally.health + ability.amount)
    elif ability.effect == pieces.SHIELD:
        ally.shields = min(ally.full_shields, ally.shields + ability.amount)
    elif ability.effect == pieces.AVOID:
        harm.discard_hazard(table, ally)
    else:
        movement.begin(table, ally, ability.amount, False)
    table.report_vitals(ally, shields, health)


class Aim(Decision[Table]):
    def __init__(self, seat: int, ability: int) -> None:
        super().__init__(seat, ability)
        self.ability = ability

    def always_asks(self) -> bool:
        return True  # one click on the map sends both the box and its target

    def options(self, table: Table) -> list[str]:
        cells = targets(table, table.current(), table.box.abilities[self.ability])
        return [table.mission.target[cell] for cell in cells]

    def choose(self, table: Table, action: str) -> None:
        mate, ability = table.current(), table.box.abilities[self.ability]
        cell = table.land.cells[action[len("target ") :]]
        effect = ability.effect
        thing = thing_to_lift(table, mate, cell) if effect == pieces.MISSION else None
        if effect == pieces.ATTACK:
            _attack(table, mate, ability, cell)
        elif thing is not None:
            cargo.pick_up(table, mate, thing)
        elif effect == pieces.PUT_DOWN:
            cargo.drop(table, mate)
        elif effect == pieces.FLY:
            names = table.land.names
            emit(table, events.DroneMoved(mate.seat, mate.sheet.index, names[mate.drone], names[cell]))
            mate.drone = cell
        elif effect == pieces.DOOR or (effect == pieces.MISSION and not table.tokens[cell]):
            _toggle_door(table, mate, cell)
        elif effect == pieces.MISSION or effect == pieces.HACK or effect == pieces.DISABLE:
            _work(table, mate, cell)
        else:
            ally = table.mate_at(cell)
            assert ally is not None
            if effect == pieces.HAND_OVER:
                cargo.hand_over(table, mate, ally)
            else:
                _help(table, mate, ability, ally)
