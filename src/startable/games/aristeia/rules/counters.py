"""The counters that characters gain and spend."""

from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules.pieces import NO_KIND, Ability, Effect
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter


def can_pay(ability: Ability, user: Fighter) -> bool:
    return ability.counter == NO_KIND or user.counters[ability.counter] >= ability.counter_cost


def pay(table: Table, ability: Ability, user: Fighter) -> None:
    if ability.counter != NO_KIND:
        left = _add(user, ability.counter, -ability.counter_cost)
        emit(table, events.CountersSpent(user.seat, user.index, user.cell, ability.index, ability.counter, left))


def change_for(table: Table, effect: Effect, fighter: Fighter, amount: int) -> int:
    """By how many the effect would change its counters, which stay between none and the kind's most."""
    held = fighter.counters[effect.counter]
    if effect.verb == "add-counter":
        return min(amount, table.box.counter_kinds[effect.counter].most - held)
    return -min(amount, held)


def change(table: Table, ability: Ability, effect: Effect, seat: int, fighter: Fighter, amount: int) -> None:
    by, kind = change_for(table, effect, fighter, amount), effect.counter
    if by:
        total = _add(fighter, kind, by)
        emit(table, events.CountersChanged(seat, fighter.index, fighter.cell, ability.index, kind, by, total))


def reset(table: Table, fighter: Fighter) -> None:
    if fighter.counters != fighter.character.counters:
        fighter.counters = fighter.character.counters
        emit(table, events.CountersReset(fighter.seat, fighter.index))


def _add(fighter: Fighter, kind: int, amount: int) -> int:
    """Returns how many it then has."""
    fighter.counters = fighter.counters.copy()
    fighter.counters[kind] += amount
    return fighter.counters[kind]
