"""Whom a character can see and aim at, and whether using an ability could do anything."""

from startable.games.aristeia.rules import (
    cards,
    counters,
    dice,
    dome,
    hex_targets,
    pieces,
    pushes,
    sight,
    states,
    tokens,
)
from startable.games.aristeia.rules.pieces import NO_KIND, NO_ONE, Ability, Effect, holds
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL


def sees(table: Table, viewer: Fighter, target: Fighter) -> bool:
    return sees_past(table, viewer, target, table.screens())


def sees_past(table: Table, viewer: Fighter, target: Fighter, screens: list[int]) -> bool:
    if viewer.range_to(target) <= 1:
        return True
    if is_blinded(table, viewer) or holds(table.hex_tokens.opaque, target.cell):
        return False
    needed = sight.CLEAR if target.has(states.HIDDEN) and target.seat != viewer.seat else sight.LIMITED
    return table.scenario.walls.corners_seen(viewer.cell, target.cell, screens) >= needed


def sees_hex(table: Table, viewer: Fighter, cell: int) -> bool:
    if dome.DISTANCES[viewer.cell][cell] <= 1:
        return True
    if is_blinded(table, viewer):
        return False
    return table.scenario.walls.corners_seen(viewer.cell, cell, table.screens()) >= sight.LIMITED


def is_blinded(table: Table, viewer: Fighter) -> bool:
    """Whether it sees only the hexes beside it."""
    return viewer.has(states.DAZZLED) or holds(table.hex_tokens.opaque, viewer.cell)


def defender_has_cover(table: Table, attacker: Fighter, defender: Fighter, screens: list[int]) -> bool:
    if attacker.trait("see-through"):
        screens = table.screens(with_figures=False)
    return table.scenario.walls.gives_cover(attacker.cell, defender.cell, screens, table.scenario.obstacles)


def attacker_has_cover(table: Table, attacker: Fighter, defender: Fighter, screens: list[int]) -> bool:
    """Cover is being partly hidden, so an attacker who is wholly hidden from the defender has none."""
    walls = table.scenario.walls
    if not walls.gives_cover(defender.cell, attacker.cell, screens, table.scenario.obstacles):
        return False
    return walls.corners_seen(defender.cell, attacker.cell, screens) >= sight.LIMITED


def landings(table: Table, fighter: Fighter) -> list[int]:
    """Where it could vault to: the free hexes beside the characters that are beside it."""
    found: list[int] = []
    for other in table.cast:
        if fighter.in_arena() and other.in_arena() and fighter.range_to(other) == 1:
            found += [cell for cell in dome.NEIGHBOURS[other.cell] if table.is_free(cell) and not holds(found, cell)]
    return found


def farthest(ability: Ability, user: Fighter) -> int:
    return ability.farthest + (user.trait("reach") if ability.kind == "action" else 0)


def taunter_of(table: Table, fighter: Fighter) -> int:
    """The only character that `fighter` may attack, or NO_ONE if it may attack any."""
    bound = fighter.has(states.TAUNTED) and fighter.taunter != NO_ONE and table.fighters[fighter.taunter].in_arena()
    return fighter.taunter if bound else NO_ONE


def targets(table: Table, ability: Ability, user: Fighter) -> list[Fighter]:
    aim = ability.aim
    if aim == "benched":
        return [ally for ally in table.teams[user.seat].fighters if ally.cell == dome.BENCH]
    found: list[Fighter] = []
    if not user.in_arena() or (ability.is_attack and user.has(user.character.added_states.no_attacks)):
        return found
    among = table.cast
    if aim == "enemy" or aim == "ally":
        among = table.teams[user.seat if aim == "ally" else 1 - user.seat].fighters
    only = taunter_of(table, user) if ability.is_attack else NO_ONE
    reach = farthest(ability, user)
    ranges = dome.DISTANCES[user.cell]
    screens: list[int] | None = None
    for other in among:
        if other.cell < 0 or not ability.nearest <= ranges[other.cell] <= reach:
            continue
        if (other is user and aim == "other") or (only != NO_ONE and other.index != only):
            continue
        if ability.against and not other.has(ability.against):
            continue
        if screens is None:
            screens = table.screens(not (ability.is_attack and user.trait("see-through") > 0))
        if not ability.needs_sight or sees_past(table, user, other, screens):
            found.append(other)
    return found


def affected(table: Table, effect: Effect, user: Fighter, target: int, cell: int = NO_CELL) -> list[Fighter]:
    """`cell` is the hex that the ability is aimed at."""
    who = effect.who
    if who == "self":
        return [user]
    if who == "target":
        return [] if target == NO_ONE else [table.fighters[target]]
    if who == "hex" or who == "around-hex":
        cells = _area(effect, cell)
        return [other for other in table.cast if other.cell in cells]
    if not user.in_arena():
        return []
    if who == "beside":
        return [other for other in table.cast if other.in_arena() and user.range_to(other) == 1]
    team = table.teams[user.seat if who == "allies" else 1 - user.seat]
    return [f for f in team.fighters if f.in_arena() and effect.nearest <= user.range_to(f) <= effect.farthest]


def _area(effect: Effect, cell: int) -> list[int]:
    if cell == NO_CELL:
        return []
    return [cell, *dome.NEIGHBOURS[cell]] if effect.who == "around-hex" else [cell]


def affected_hexes(table: Table, effect: Effect, user: Fighter, target: int, cell: int) -> list[int]:
    """Where it places or removes tokens: at the hex that was aimed at, or else under the characters that it is on."""
    if cell != NO_CELL and (effect.who == "self" or effect.who in pieces.AT_HEX):
        return _area(effect, cell)
    return [fighter.cell for fighter in affected(table, effect, user, target) if fighter.in_arena()]


def push_origin(effect: Effect, user: Fighter, cell: int) -> int:
    """The hex that a push leads away from, and a drag towards."""
    return cell if effect.who in pieces.AT_HEX else user.cell


def discarders(table: Table, effect: Effect, user: Fighter, target: int) -> list[int]:
    """The seat that must discard, if there is one and it holds any card."""
    seat = 1 - user.seat if effect.who == "enemies" else user.seat
    if effect.who == "target":
        if target == NO_ONE:
            return []
        seat = table.fighters[target].seat
    return [seat] if table.teams[seat].hand else []


def amount_of(effect: Effect, user: Fighter, count: int) -> int:
    """`count` is the successes or damage behind the effect."""
    amount = effect.amount * count if effect.each else effect.amount
    return amount if effect.per == NO_KIND else amount * user.counters[effect.per]


def can_displace(seat: int, fighter: Fighter) -> bool:
    return fighter.in_arena() and (fighter.seat == seat or not fighter.trait("anchor"))


def fits(table: Table, ability: Ability, user: Fighter, target: int) -> bool:
    """Whether a Switch's, skill's or reaction's conditions hold now. `target` is the other party."""
    for need in ability.needs:
        if not _meets(table, need, user):
            return False
    if ability.action and (table.roll.action == NO_ONE or user.seat != table.roll.seat):
        return False
    if ability.action and table.box.abilities[table.roll.action].id != ability.action:
        return False
    if target == NO_ONE:
        return not ability.against
    other = table.fighters[target]
    if ability.against and not other.has(ability.against):
        return False
    return not (user.in_arena() and other.in_arena()) or ability.nearest <= user.range_to(other) <= ability.farthest


def _meets(table: Table, need: str, user: Fighter) -> bool:
    roll = table.roll
    if need == "opposed":
        return roll.opposed()
    if need == "agility":
        return roll.seat == user.seat and roll.action == NO_ONE
    return roll.kind == "attack" and (need == "combat" or (need == "attacking") == (roll.seat == user.seat))


def does_something(table: Table, ability: Ability, user: Fighter, target: int) -> bool:
    """Whether any of its effects has something to work on. This rests on public facts alone."""
    if ability.lends and ability.kind == "tactic" and not ability.at_hex:
        return ability not in user.boons
    if ability.at_hex:
        return hex_targets.has_one(table, ability, user)
    for effect in ability.effects:  # noqa: SIM110
        if has_work(table, ability, effect, user, target, NO_CELL):
            return True
    return False


def has_work(table: Table, ability: Ability, effect: Effect, user: Fighter, target: int, cell: int) -> bool:
    verb = effect.verb
    if effect.on_roll:
        rival = table.roll.side(1 - user.seat)
        if verb == "cancel":
            return dice.without(rival.symbols, effect.pool.fixed) != rival.symbols
        if verb == "cancel-die":
            return any(table.box.faces[die] for die in rival.dice)
        return verb != "reroll" or bool((rival if effect.who == "target" else table.roll.side(user.seat)).dice)
    if effect.per != NO_KIND and not user.counters[effect.per]:
        return False
    if verb == "place" or verb == "remove-token":
        return any(tokens.can_change(table, effect, at) for at in affected_hexes(table, effect, user, target, cell))
    if verb == "discard":
        return bool(discarders(table, effect, user, target))
    if verb == "movement-points":
        return not user.has(states.IMMOBILIZED)
    if verb == "draw":
        return cards.can_draw(table, table.teams[user.seat], ability.kind == "tactic")
    if verb == "vault":
        return bool(landings(table, user))
    if verb == "recover":
        return bool(cards.recoverable(table, user.seat))
    if verb == "attack" and ability.kind == "tactic":
        return bool(targets(table, user.character.attack(), user))
    if verb == "swap-another" and len([f for f in targets(table, ability, user) if can_displace(user.seat, f)]) < 2:
        return False
    for fighter in affected(table, effect, user, target, cell):
        if _can_change(table, effect, user, fighter, cell):
            return True
    return False


def _can_change(table: Table, effect: Effect, user: Fighter, fighter: Fighter, cell: int) -> bool:
    verb = effect.verb
    if verb == "heal":
        return fighter.damage > 0 and not fighter.has(fighter.character.added_states.no_healing)
    if verb == "cleanse":
        return fighter.fresh | fighter.fading != 0
    if verb == "impose":
        return effect.state == states.POISONED or effect.state == states.TAUNTED or not fighter.has_anew(effect.state)
    if verb == "displace" or verb == "pull" or verb == "teleport" or verb == "swap" or verb == "swap-another":
        return can_displace(user.seat, fighter)
    if verb == "push" or verb == "drag":
        steps = pushes.straight_steps(table, push_origin(effect, user, cell), fighter.cell, verb == "drag")
        return bool(steps) and can_displace(user.seat, fighter)
    if verb == "add-counter" or verb == "remove-counter":
        return counters.change_for(table, effect, fighter, 1) != 0
    return True


def useful_targets(table: Table, tactic: Ability, user: Fighter) -> list[Fighter]:
    return [other for other in targets(table, tactic, user) if does_something(table, tactic, user, other.index)]
