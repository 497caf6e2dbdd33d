"""What using an action, a Tactic or a skill is worth. It reads effects, not names, so it judges packs too."""

from typing import Final

from startable.games.aristeia.judgement import ground_value, marker_value, token_value
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import counters, effects, hex_targets, pools, pushes, targeting
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Effect
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL

CARD: Final = 0.1
"""What a Tactic is worth while it stays in the hand."""


def of_action(appraisal: Appraisal, action: Ability, user: Fighter, target: int) -> float:
    table = appraisal.table
    if action.is_attack:
        defender = table.fighters[target]
        odds = appraisal.odds_cache.of_roll(table, pools.attack_roll(table, action, user, defender))
        paid = table.scenario.pays_for_frags and table.on_site(user.cell)
        bonus = table.scenario.scoring.get("frag-from-site", 0) if paid else 0
        value = appraisal.combat(odds, user, defender) + bonus * odds.deals(defender.health())
        if action.effects:
            value += odds.deals(1) * of_effects(appraisal, action, user, target)
    else:
        value = of_effects(appraisal, action, user, target)
        if value > 0 and not action.pool.is_empty():
            value *= appraisal.odds_cache.of_roll(table, pools.action_roll(action, user, target)).deals(1)
    return value - marker_value.price(action)


def best_attack(appraisal: Appraisal, attack: Ability, user: Fighter, spared: int) -> float:
    found = targeting.targets(appraisal.table, attack, user)
    return max([0.0] + [of_action(appraisal, attack, user, enemy.index) for enemy in found if enemy.index != spared])


def of_tactic(appraisal: Appraisal, tactic: Ability, user: Fighter, target: int) -> float:
    if tactic.aim == "none":
        return of_effects(appraisal, tactic, user, target)
    found = targeting.useful_targets(appraisal.table, tactic, user)
    return max([0.0] + [of_effects(appraisal, tactic, user, other.index) for other in found])


def of_effects(appraisal: Appraisal, ability: Ability, user: Fighter, target: int) -> float:
    """Its effects' value, without those on a roll and the AP and MP that only an activation's plan can judge."""
    if not ability.at_hex:
        return _of_effects(appraisal, ability, user, target, NO_CELL)
    cells = hex_targets.candidates(appraisal.table, ability, user)
    return max([0.0] + [at_hex(appraisal, ability, user, cell) for cell in cells])


def at_hex(appraisal: Appraisal, ability: Ability, user: Fighter, cell: int) -> float:
    return _of_effects(appraisal, ability, user, NO_ONE, cell)


def _of_effects(appraisal: Appraisal, ability: Ability, user: Fighter, target: int, cell: int) -> float:
    table, value = appraisal.table, 0.0
    for effect in ability.effects:
        if effect.on_roll or not effects.applies(table, effect, target):
            continue
        amount = targeting.amount_of(effect, user, 1)
        if not amount:
            continue
        if effect.verb == "draw" or effect.verb == "recover":
            value += 1.5 * CARD * amount
        elif effect.verb == "discard":
            for seat in targeting.discarders(table, effect, user, target):
                lost = (2.0 if effect.by_lot else 1.5) * CARD * min(amount, len(table.teams[seat].hand))
                value += -lost if seat == user.seat else lost
        elif effect.on_tokens:
            cells = targeting.affected_hexes(table, effect, user, target, cell)
            value += token_value.of_change(appraisal, user.seat, effect, cells)
        elif effect.verb in ("attack", "attack-another"):
            spared = target if effect.verb == "attack-another" else NO_ONE
            value += best_attack(appraisal, user.character.attack(ability.action), user, spared)
        else:
            for fighter in targeting.affected(table, effect, user, target, cell):
                if effect.verb == "push" or effect.verb == "drag":
                    origin = targeting.push_origin(effect, user, cell)
                    gain = of_push(appraisal, user.seat, fighter, origin, amount, effect.verb == "drag")
                    value += max(0.0, gain) if effect.may else gain
                else:
                    value += _on_character(appraisal, ability, effect, user, fighter, amount)
    return value


def of_swap(appraisal: Appraisal, seat: int, one: Fighter, other: Fighter) -> float:
    return appraisal.shift(seat, one, other.cell) + appraisal.shift(seat, other, one.cell)


def of_push(appraisal: Appraisal, seat: int, fighter: Fighter, origin: int, hexes: int, towards: bool) -> float:
    """Of shifting it straight, by the best way where there are two."""
    if not targeting.can_displace(seat, fighter):
        return 0.0
    return of_push_from(appraisal, seat, fighter, fighter.cell, origin, hexes, towards)


def of_push_from(
    appraisal: Appraisal, seat: int, fighter: Fighter, cell: int, origin: int, hexes: int, towards: bool
) -> float:
    """`cell` is how far it has come. A token that it sets off on the way counts too."""
    table = appraisal.table
    onward = pushes.straight_steps(table, origin, cell, towards) if hexes else []
    if not onward:
        return appraisal.shift(seat, fighter, cell)
    passing = ground_value.of_entering(table, fighter, cell) * (1 if fighter.seat == seat else -1)
    return passing + max([of_push_from(appraisal, seat, fighter, step, origin, hexes - 1, towards) for step in onward])


def _on_character(
    appraisal: Appraisal, ability: Ability, effect: Effect, user: Fighter, fighter: Fighter, amount: int
) -> float:
    verb, seat = effect.verb, user.seat
    sign = 1 if fighter.seat == seat else -1
    if verb == "damage":
        return -sign * appraisal.wound(fighter, amount)
    if verb == "heal" and not fighter.has(fighter.character.added_states.no_healing):
        return sign * appraisal.fall(fighter) * 0.6 * min(amount, fighter.damage) / fighter.character.hp
    if verb == "impose":
        return 0.0 if fighter.has_anew(effect.state) else sign * appraisal.state(fighter, effect.state)
    if verb == "cleanse":
        return sign * appraisal.cleansing(fighter)
    if effect.on_counters:
        worth = 1.5 * marker_value.of_counter(appraisal.table.box, fighter, effect.counter)
        return sign * worth * counters.change_for(appraisal.table, effect, fighter, amount)
    if verb == "guard":
        return appraisal.wound(fighter, fighter.harm) - appraisal.wound(user, user.harm + fighter.harm)
    if not targeting.can_displace(seat, fighter) or not user.in_arena():
        return 0.0
    if verb == "displace":
        gain = appraisal.best_shift(seat, fighter, fighter.cell)
        return max(0.0, gain) if effect.may else gain
    if verb == "teleport":
        cells = pushes.free_within(appraisal.table, fighter.cell, amount)
        gains = [appraisal.shift(seat, fighter, cell) for cell in cells]
        return max([*gains, 0.0] if effect.may or not gains else gains)
    if verb == "vault":
        return max([0.0] + [appraisal.shift(seat, user, cell) for cell in targeting.landings(appraisal.table, user)])
    if verb == "pull":
        return appraisal.best_shift(seat, fighter, user.cell)
    if verb == "swap":
        return of_swap(appraisal, seat, user, fighter)
    if verb == "swap-another":
        others = [other for other in targeting.targets(appraisal.table, ability, user) if other is not fighter]
        return max([0.0] + [of_swap(appraisal, seat, fighter, other) for other in others])
    return 0.0
