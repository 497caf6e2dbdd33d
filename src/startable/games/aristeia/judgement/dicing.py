"""Choices during a roll: Tactics, critical blocks, rerolls and Switches."""

from typing import Final

from startable.games.aristeia.judgement import worth
from startable.games.aristeia.judgement.appraisal import Appraisal
from startable.games.aristeia.rules import dice, effects, rolls
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Roll

_DEEPEST: Final = 3
"""How many Switches ahead the best set is sought."""


def _stake(look: Appraisal, roll: Roll) -> float:
    """What a success is worth to the side that started a roll other than combat."""
    if roll.kind == "action":
        table = look.table
        return worth.of_effects(look, table.box.abilities[roll.action], table.fighters[roll.first.fighter], roll.goal)
    if roll.kind == "leave":
        return max(0.2, look.shift(roll.seat, look.table.fighters[roll.first.fighter], roll.goal))
    return 2.0


def result(look: Appraisal, seat: int, own: int, opposing: int) -> float:
    """What `seat` gets if the roll ends with these symbols."""
    table, roll = look.table, look.table.roll
    first, second = (own, opposing) if seat == roll.seat else (opposing, own)
    won = dice.successes_left(first, second)
    if roll.kind == "attack":
        lost = dice.successes_left(second, first) if roll.answered else 0
        attacker, defender = table.fighters[roll.first.fighter], table.fighters[roll.second.fighter]
        value = look.wound(defender, won) - look.wound(attacker, lost)
    else:
        value = _stake(look, roll) if won else 0.0
    return value if seat == roll.seat else -value


def _now(look: Appraisal, seat: int) -> float:
    return result(look, seat, look.table.roll.side(seat).symbols, look.table.roll.side(1 - seat).symbols)


def _changed(look: Appraisal, seat: int, ability: Ability, own: int, opposing: int) -> tuple[int, int]:
    for effect in ability.effects:
        if effects.applies(look.table, effect, look.table.roll.target_of(seat)):
            if effect.verb == "add":
                own += effect.pool.fixed * effect.amount
            elif effect.verb == "cancel":
                opposing = dice.without(opposing, effect.pool.fixed * effect.amount)
    return own, opposing


def _side_effects(look: Appraisal, seat: int, ability: Ability) -> float:
    roll = look.table.roll
    value = worth.of_effects(look, ability, look.table.fighters[roll.side(seat).fighter], roll.target_of(seat))
    return value - 2 * worth.CARD if ability.discards else value


def rate_switches(look: Appraisal, seat: int) -> list[float]:
    """For each usable Switch, the best that a set beginning with it gives; last, what using none gives."""
    roll = look.table.roll
    usable = rolls.usable_switches(look.table, seat)
    extras = [_side_effects(look, seat, switch) - 0.001 for switch in usable]
    own, opposing = roll.side(seat).symbols, roll.side(1 - seat).symbols
    values = [_best_set(look, seat, usable, extras, [place], own, opposing) for place in range(len(usable))]
    return [*values, _now(look, seat)]


def _best_set(
    look: Appraisal, seat: int, usable: list[Ability], extras: list[float], taken: list[int], own: int, opposing: int
) -> float:
    """The symbols are as they stand before the last of `taken` is used."""
    place = taken[-1]
    own, opposing = _changed(look, seat, usable[place], own - usable[place].cost, opposing)
    value = result(look, seat, own, opposing)
    for other, switch in enumerate(usable):
        if (switch.repeats or other not in taken) and len(taken) < _DEEPEST and dice.covers(own, switch.cost):
            value = max(value, _best_set(look, seat, usable, extras, [*taken, other], own, opposing))
    return value + extras[place]


def without_die(look: Appraisal, seat: int, die: int) -> float:
    roll, face = look.table.roll, look.table.box.faces[die]
    left = dice.without(roll.side(1 - seat).symbols, face)
    return result(look, seat, roll.side(seat).symbols, left) + 0.00001 * dice.strength(face)


def reroll_gain(look: Appraisal, seat: int, whose: int, die: int) -> float:
    faces, roll = look.table.box.faces, look.table.roll
    own, opposing = roll.side(seat).symbols, roll.side(1 - seat).symbols
    total = 0.0
    first = die - die % dice.SIDES
    for face in faces[first : first + dice.SIDES]:
        if whose == seat:
            total += result(look, seat, dice.without(own, faces[die]) + face, opposing)
        else:
            total += result(look, seat, own, dice.without(opposing, faces[die]) + face)
    return total / dice.SIDES - _now(look, seat)


def _expected(look: Appraisal, seat: int) -> float:
    table, roll = look.table, look.table.roll
    odds = look.bookmaker.of_roll(table, roll)
    if roll.kind == "attack":
        value = look.combat(odds, table.fighters[roll.first.fighter], table.fighters[roll.second.fighter])
    else:
        value = odds.deals(1) * _stake(look, roll)
    return value if seat == roll.seat else -value


def _gain_before(look: Appraisal, seat: int, tactic: Ability) -> float:
    table = look.table
    side = table.roll.side(seat)
    fighter = table.fighters[side.fighter]
    before, extra, boons = _expected(look, seat), side.extra, fighter.boons
    fighter.boons = [*boons, tactic]
    for effect in tactic.effects:
        if effect.verb == "add" and effects.applies(table, effect, table.roll.target_of(seat)):
            side.extra = side.extra.plus(effect.pool)
    gain = _expected(look, seat) - before
    side.extra, fighter.boons = extra, boons
    if any(lent.discards for lent in tactic.lends) and seat == table.roll.seat:
        gain += 0.04 * len(table.teams[seat].hand)
    return gain


def tactic_gain(look: Appraisal, seat: int, tactic: Ability) -> float:
    roll = look.table.roll
    gain = _side_effects(look, seat, tactic) - worth.CARD
    if not roll.thrown:
        return gain + _gain_before(look, seat, tactic)
    now = _now(look, seat)
    own, opposing = _changed(look, seat, tactic, roll.side(seat).symbols, roll.side(1 - seat).symbols)
    gain += result(look, seat, own, opposing) - now
    for effect in tactic.effects:
        if effect.verb == "cancel-die":
            gain += max([now] + [without_die(look, seat, die) for die in roll.side(1 - seat).dice]) - now
        elif effect.verb == "reroll":
            whose = 1 - seat if effect.who == "target" else seat
            gain += sum(max(0.0, reroll_gain(look, seat, whose, die)) for die in roll.side(whose).dice)
    return gain
