"""Attacks and a character's other actions, from declaring one to its result."""

from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import (
    counters,
    effects,
    harm,
    moves,
    pieces,
    pools,
    reactions,
    rolls,
    states,
    targeting,
)
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, holds
from startable.games.aristeia.rules.roll_sides import Roll
from startable.games.aristeia.rules.table import AbilityQuestion, Table
from startable.games.aristeia.rules.teams import Fighter
from startable.kit.hexes import NO_CELL


def can_use(table: Table, action: Ability, user: Fighter) -> bool:
    """Whether it is not used up, short of counters or barred by a State. Its points and targets are not checked."""
    if (not action.repeats and holds(table.spent, action.index)) or not counters.can_pay(action, user):
        return False
    if action.movement_cost and user.has(states.IMMOBILIZED):
        return False
    return not user.has(user.character.added_states.no_attacks if action.is_attack else states.SILENCED)


def moves_needed(table: Table, action: Ability, user: Fighter) -> int | None:
    """How many Moves it must buy to pay the action's movement points, or None if it cannot pay for it all."""
    if action.cost > table.action_points:
        return None
    if action.movement_cost > table.walking_range(user, table.action_points - action.cost):
        return None
    lacking = action.movement_cost - table.movement_points()
    return -(-lacking // user.speed()) if lacking > 0 else 0


def add_options(table: Table, user: Fighter, into: list[str]) -> None:
    for action in user.character.actions:
        if action.cost > table.action_points or not can_use(table, action, user):
            continue
        if action.movement_cost > table.movement_points():
            continue
        if action.aim != "none":
            for target in targeting.targets(table, action, user):
                into.append(action.moves_at[target.index])
        elif targeting.does_something(table, action, user, NO_ONE):
            into.append(action.move)


def read_action(table: Table, user: Fighter, move: str) -> tuple[Ability, int]:
    """The action that `move` names, and its target."""
    verb = moves.verb_of(move)
    action = next(action for action in user.character.actions if action.id == verb)
    return action, NO_ONE if action.aim == "none" else table.box.character_in(move)


def declare(table: Table, action: Ability, user: Fighter, target: int) -> None:
    table.action_points -= action.cost
    table.spend_movement(action.movement_cost)
    again = action.index in table.spent
    if not again and not (action.repeats and action.cost):
        table.spent = [*table.spent, action.index]
    if action.is_attack:
        _attack(table, action, user, table.fighters[target], False, action.cost)
        counters.pay(table, action, user)
        return
    cell = NO_CELL if target == NO_ONE else table.fighters[target].cell
    emit(table, events.Acted(user.seat, user.index, user.cell, action.index, target, cell, action.cost))
    counters.pay(table, action, user)
    if not action.pool.is_empty():
        rolls.begin(table, pools.action_roll(action, user, target))
        return
    table.push(CloseAction(user.seat, user.index, target, action.index))
    if again:  # skills follow a free action only once, or they could pay for it for ever
        effects.perform(table, action, user, target, 1)
    else:
        _succeed(table, action, user, target, 1)


def _attack(table: Table, attack: Ability, attacker: Fighter, defender: Fighter, repeated: bool, cost: int) -> None:
    cell = attacker.cell
    emit(table, events.Acted(attacker.seat, attacker.index, cell, attack.index, defender.index, defender.cell, cost))
    table.attack_from = cell
    roll = pools.attack_roll(table, attack, attacker, defender)
    roll.repeated = repeated
    rolls.begin(table, roll)


def _succeed(table: Table, action: Ability, user: Fighter, target: int, successes: int) -> None:
    reactions.trigger_skills(table, pieces.ACTION_SUCCEEDS, user, target, successes, action.id)
    effects.perform(table, action, user, target, successes)


def resolve_action(table: Table, roll: Roll, successes: int) -> None:
    if successes:
        _succeed(table, table.box.abilities[roll.action], table.fighters[roll.first.fighter], roll.goal, successes)


def resolve_attack(table: Table, roll: Roll, dealt: int, taken: int) -> None:
    attacker, defender = table.fighters[roll.first.fighter], table.fighters[roll.second.fighter]
    if taken:
        reactions.trigger_skills(table, pieces.DEALT_DAMAGE, defender, attacker.index, taken)
    if dealt:
        reactions.trigger_skills(table, pieces.DEALT_DAMAGE, attacker, defender.index, dealt)
        _succeed(table, table.box.abilities[roll.action], attacker, defender.index, dealt)
    if dealt or taken:
        harm.exchange(table, attacker, defender, dealt, taken)


class CloseAction(Step[Table]):
    def __init__(self, seat: int, user: int, target: int, action: int) -> None:
        super().__init__(seat, user, target, action)
        self.user = user
        self.target = target
        self.action = action

    def run(self, world: Table) -> None:
        user = world.fighters[self.user]
        if self.target != NO_ONE:
            user.lose_boons("action")
        if world.box.abilities[self.action].is_attack:
            user.lose_boons("attack")
            world.attack_from = NO_CELL
            reactions.trigger_allies(world, pieces.ALLY_ATTACKED, world.fighters[self.target])


class FreeAttack(AbilityQuestion):
    """An attack that costs nothing, on anyone but the target. One that a Switch gave can be declined."""

    def __init__(self, seat: int, subject: int, target: int, ability: int, from_switch: int) -> None:
        super().__init__(seat, subject, target, ability, from_switch)
        self.from_switch = from_switch > 0

    def options(self, world: Table) -> list[str]:
        attack = world.box.abilities[self.ability]
        found = targeting.targets(world, attack, world.fighters[self.subject])
        options = [attack.moves_at[fighter.index] for fighter in found if fighter.index != self.target]
        return [*options, moves.SKIP] if self.from_switch else options

    def choose(self, world: Table, action: str) -> None:
        if action != moves.SKIP:
            defender = world.fighters[world.box.character_in(action)]
            attack = world.box.abilities[self.ability]
            _attack(world, attack, world.fighters[self.subject], defender, self.from_switch, 0)
