"""Choices during a roll: Tactics, Focus, critical blocks, rerolls and Switches."""

from typing import Final

from startable.games.aristeia.judgement import ability_value, marker_value
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import dice, effects, rolls, states
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.roll_sides import Roll

_MAX_SWITCHES: Final = 3
"""How many Switches ahead the best set is sought."""
_FOCUS_KEPT: Final = 0.06
"""What Focused is worth if it is kept for a later roll."""


def _stake(appraisal: Appraisal, roll: Roll) -> float:
    """What a success is worth to the side that started a roll other than combat."""
    if roll.kind == "action":
        action, user = appraisal.table.box.abilities[roll.action], appraisal.table.fighters[roll.first.fighter]
        return ability_value.of_effects(appraisal, action, user, roll.goal)
    if roll.kind == "leave":
        return max(0.2, appraisal.shift(roll.seat, appraisal.table.fighters[roll.first.fighter], roll.goal))
    return 2.0


def result(appraisal: Appraisal, seat: int, own: int, opposing: int) -> float:
    """What `seat` gets if the roll ends with these symbols."""
    table, roll = appraisal.table, appraisal.table.roll
    first, second = (own, opposing) if seat == roll.seat else (opposing, own)
    first, second = roll.first.after_stun(first), roll.second.after_stun(second)
    won = dice.successes_left(first, second)
    if roll.kind == "attack":
        lost = dice.successes_left(second, first) if roll.answered else 0
        attacker, defender = table.fighters[roll.first.fighter], table.fighters[roll.second.fighter]
        value = appraisal.wound(defender, won) - appraisal.wound(attacker, lost)
    else:
        value = _stake(appraisal, roll) if won else 0.0
    return value if seat == roll.seat else -value


def _now(appraisal: Appraisal, seat: int) -> float:
    return result(appraisal, seat, appraisal.table.roll.side(seat).symbols, appraisal.table.roll.side(1 - seat).symbols)


def _changed(appraisal: Appraisal, seat: int, ability: Ability, own: int, opposing: int) -> tuple[int, int]:
    for effect in ability.effects:
        if effects.applies(appraisal.table, effect, appraisal.table.roll.target_of(seat)):
            if effect.verb == "add":
                own += effect.pool.fixed * effect.amount
            elif effect.verb == "cancel":
                opposing = dice.without(opposing, effect.pool.fixed * effect.amount)
    return own, opposing


def _side_effects(appraisal: Appraisal, seat: int, ability: Ability) -> float:
    roll = appraisal.table.roll
    user = appraisal.table.fighters[roll.side(seat).fighter]
    value = ability_value.of_effects(appraisal, ability, user, roll.target_of(seat)) - marker_value.price(ability)
    return value - 2 * ability_value.CARD if ability.discards else value


def rate_switches(appraisal: Appraisal, seat: int) -> list[float]:
    """For each usable Switch, the best that a set beginning with it gives; last, what using none gives."""
    roll = appraisal.table.roll
    usable = rolls.usable_switches(appraisal.table, seat)
    extras = [_side_effects(appraisal, seat, switch) - 0.001 for switch in usable]
    own, opposing = roll.side(seat).symbols, roll.side(1 - seat).symbols
    values = [_best_set(appraisal, seat, usable, extras, [place], own, opposing) for place in range(len(usable))]
    return [*values, _now(appraisal, seat)]


def _best_set(
    appraisal: Appraisal,
    seat: int,
    usable: list[Ability],
    extras: list[float],
    taken: list[int],
    own: int,
    opposing: int,
) -> float:
    """The value of the best set of Switches that begins with `taken`. The symbols are those before its last."""
    place = taken[-1]
    own, opposing = _changed(appraisal, seat, usable[place], own - usable[place].cost, opposing)
    value = result(appraisal, seat, own, opposing)
    for other, switch in enumerate(usable):
        if (switch.repeats or other not in taken) and len(taken) < _MAX_SWITCHES and dice.covers(own, switch.cost):
            value = max(value, _best_set(appraisal, seat, usable, extras, [*taken, other], own, opposing))
    return value + extras[place]


def without_die(appraisal: Appraisal, seat: int, die: int) -> float:
    roll, face = appraisal.table.roll, appraisal.table.box.faces[die]
    left = dice.without(roll.side(1 - seat).symbols, face)
    return result(appraisal, seat, roll.side(seat).symbols, left) + 0.00001 * dice.strength(face)


def reroll_gain(appraisal: Appraisal, seat: int, whose: int, die: int) -> float:
    faces, roll = appraisal.table.box.faces, appraisal.table.roll
    own, opposing = roll.side(seat).symbols, roll.side(1 - seat).symbols
    total = 0.0
    first = die - die % dice.SIDES
    for face in faces[first : first + dice.SIDES]:
        if whose == seat:
            total += result(appraisal, seat, dice.without(own, faces[die]) + face, opposing)
        else:
            total += result(appraisal, seat, own, dice.without(opposing, faces[die]) + face)
    return total / dice.SIDES - _now(appraisal, seat)


def _expected(appraisal: Appraisal, seat: int) -> float:
    table, roll = appraisal.table, appraisal.table.roll
    odds = appraisal.odds_cache.of_roll(table, roll)
    if roll.kind == "attack":
        value = appraisal.combat(odds, table.fighters[roll.first.fighter], table.fighters[roll.second.fighter])
    else:
        value = odds.deals(1) * _stake(appraisal, roll)
    return value if seat == roll.seat else -value


def _gain_before(appraisal: Appraisal, seat: int, tactic: Ability) -> float:
    table = appraisal.table
    side = table.roll.side(seat)
    fighter = table.fighters[side.fighter]
    before, extra, boons = _expected(appraisal, seat), side.extra, fighter.boons
    fighter.boons = [*boons, tactic]
    for effect in tactic.effects:
        if effect.verb == "add" and effects.applies(table, effect, table.roll.target_of(seat)):
            side.extra = side.extra.plus(effect.pool)
    gain = _expected(appraisal, seat) - before
    side.extra, fighter.boons = extra, boons
    if any(lent.discards for lent in tactic.lends) and seat == table.roll.seat:
        gain += 0.04 * len(table.teams[seat].hand)
    return gain


def focus_gain(appraisal: Appraisal, seat: int) -> float:
    """What giving up Focused for this roll gains over keeping it. A token that is about to go is not worth keeping."""
    table = appraisal.table
    side = table.roll.side(seat)
    before, extra = _expected(appraisal, seat), side.extra
    side.extra = extra.plus(table.box.focus)
    gain = _expected(appraisal, seat) - before
    side.extra = extra
    going = side.fighter == table.active and table.fighters[side.fighter].fading & states.FOCUSED != 0
    return gain if going else gain - _FOCUS_KEPT


def tactic_gain(appraisal: Appraisal, seat: int, tactic: Ability) -> float:
    roll = appraisal.table.roll
    gain = _side_effects(appraisal, seat, tactic) - ability_value.CARD
    if not roll.thrown:
        return gain + _gain_before(appraisal, seat, tactic)
    now = _now(appraisal, seat)
    own, opposing = _changed(appraisal, seat, tactic, roll.side(seat).symbols, roll.side(1 - seat).symbols)
    gain += result(appraisal, seat, own, opposing) - now
    for effect in tactic.effects:
        if effect.verb == "cancel-die":
            gain += max([now] + [without_die(appraisal, seat, die) for die in roll.side(1 - seat).dice]) - now
        elif effect.verb == "reroll":
            whose = 1 - seat if effect.who == "target" else seat
            gain += sum(max(0.0, reroll_gain(appraisal, seat, whose, die)) for die in roll.side(whose).dice)
    return gain
