"""A roll from start to end: Tactics, the throw, critical blocks, Switches and the result."""

from typing import Final

from startable.engine.chance import dice_of
from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import (
    actions,
    cards,
    counters,
    dice,
    effects,
    human_target,
    movement,
    pools,
    reactions,
    roll_report,
    roll_states,
    targeting,
)
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.moves import SKIP
from startable.games.aristeia.rules.pieces import (
    AFTER_ROLL,
    AFTER_SWITCHES,
    BEFORE_ROLL,
    NO_ONE,
    NOTHING,
    SWITCH,
    Ability,
)
from startable.games.aristeia.rules.roll_sides import Roll, Side
from startable.games.aristeia.rules.table import AbilityQuestion, Question, Table, TacticWindow


def begin(table: Table, roll: Roll) -> None:
    table.roll = roll
    table.running.extend(_OPPOSED[roll.seat] if roll.opposed() else _UNOPPOSED[roll.seat])
    roll_states.add_steps(table)


def _throw(table: Table, seat: int, side: Side, pool: Pool) -> list[int]:
    thrown = [kind * dice.SIDES + table.chance.between(dice_of(seat), 0, dice.SIDES - 1) for kind in pool.dice]
    side.dice = side.dice + thrown
    side.symbols += pool.fixed
    for die in thrown:
        side.symbols += table.box.faces[die]
    return thrown


def _remove_die(table: Table, side: Side, action: str) -> int:
    """Takes the die that `action` names out of the roll."""
    die = next(die for die in side.dice if table.box.die_moves[die] == action)
    side.dice = cards.without_one(side.dice, die)
    side.symbols = dice.without(side.symbols, table.box.faces[die])
    return die


def _die_options(table: Table, thrown: list[int]) -> list[str]:
    return list(dict.fromkeys([table.box.die_moves[die] for die in thrown]))


def _cancel_die(table: Table, seat: int, action: str, ability: int) -> None:
    side = table.roll.side(1 - seat)
    die = _remove_die(table, side, action)
    side.cancelled = [*side.cancelled, die]
    emit(table, events.DieCancelled(seat, side.fighter, die, ability))


def use_in_roll(table: Table, seat: int, ability: Ability) -> None:
    """Applies a Switch's or Tactic's effects on the roll. Its other effects wait for the result."""
    roll = table.roll
    side, rival = roll.side(seat), roll.side(1 - seat)
    side.used = [*side.used, ability.index]
    for effect in ability.effects:
        if not effect.on_roll or not effects.applies(table, effect, roll.target_of(seat)):
            continue
        for _ in range(effect.amount):
            if effect.verb == "add" and roll.thrown:
                if thrown := _throw(table, seat, side, effect.pool):
                    emit(table, events.DiceAdded(seat, side.fighter, ability.index, tuple(thrown)))
            elif effect.verb == "add":
                side.extra = side.extra.plus(effect.pool)
            elif effect.verb == "cancel":
                rival.symbols = dice.without(rival.symbols, effect.pool.fixed)
            elif effect.verb == "cancel-die":
                table.push(CancelDie(seat, side.fighter, rival.fighter, ability.index))
            else:
                whose = rival if effect.who == "target" else side
                table.push(Reroll(seat, side.fighter, whose.fighter, ability.index))


class RollWindow(TacticWindow):
    """A chance to play Tactics during a roll."""

    def options(self, world: Table) -> list[str]:
        user = world.fighters[world.roll.side(self.seat).fighter]
        return reactions.window_options(world, self.trigger, user, world.roll.target_of(self.seat))

    def choose(self, world: Table, action: str) -> None:
        if action != SKIP:
            world.push(self)
            reactions.play(
                world, world.box.tactic_in(action), world.fighters[world.roll.side(self.seat).fighter], NO_ONE
            )


class Throw(Step[Table]):
    def run(self, world: Table) -> None:
        roll = world.roll
        for parts in pools.gather(world, roll):
            _throw(world, parts.seat, roll.side(parts.seat), parts.total())
        roll.thrown = True
        if world.journal is not None:
            report = roll_report.report(world)
            for side in report.sides:
                emit(world, events.Thrown(side.seat, report))


class CancelDie(AbilityQuestion):
    def options(self, world: Table) -> list[str]:
        return _die_options(world, [die for die in world.roll.side(1 - self.seat).dice if world.box.faces[die]])

    def choose(self, world: Table, action: str) -> None:
        _cancel_die(world, self.seat, action, self.ability)


class Reroll(AbilityQuestion):
    """Picks any of the target's dice, which are then thrown again together."""

    def options(self, world: Table) -> list[str]:
        return [*_die_options(world, world.roll.side(world.fighters[self.target].seat).dice), SKIP]

    def choose(self, world: Table, action: str) -> None:
        seat = world.fighters[self.target].seat
        side = world.roll.side(seat)
        if action != SKIP:
            side.picked = [*side.picked, _remove_die(world, side, action)]
            world.push(self)
        elif side.picked:
            thrown = _throw(world, seat, side, Pool([die // dice.SIDES for die in side.picked], 0))
            emit(world, events.Rerolled(seat, side.fighter, self.ability, tuple(side.picked), tuple(thrown)))
            side.picked = NOTHING


class CriticalBlock(Question):
    """Each critical block cancels one opposing die. Both sides' work at once, so none can cancel another."""

    def options(self, world: Table) -> list[str]:
        if not dice.count(world.roll.side(self.seat).symbols, dice.CRITICAL_BLOCK):
            return []
        faces = world.box.faces
        thrown = world.roll.side(1 - self.seat).dice
        return _die_options(world, [d for d in thrown if faces[d] and not dice.count(faces[d], dice.CRITICAL_BLOCK)])

    def choose(self, world: Table, action: str) -> None:
        world.roll.side(self.seat).symbols -= dice.CRITICAL_BLOCK
        world.push(self)
        _cancel_die(world, self.seat, action, NO_ONE)


def usable_switches(table: Table, seat: int) -> list[Ability]:
    roll = table.roll
    side, target = roll.side(seat), roll.target_of(seat)
    user = table.fighters[side.fighter]
    found: list[Ability] = []
    if user.has(user.character.added_states.no_switches):
        return found
    for switch in user.skills(SWITCH):
        if not dice.covers(side.symbols, switch.cost) or (switch.index in side.used and not switch.repeats):
            continue
        if (switch.discards and not table.teams[seat].hand) or (switch.attacks_again and roll.repeated):
            continue
        if any(other.id == switch.id for other in found) or not counters.can_pay(switch, user):
            continue
        if targeting.fits(table, switch, user, target) and targeting.does_something(table, switch, user, target):
            found.append(switch)
    return found


def spend(table: Table, seat: int, switch: Ability) -> None:
    side = table.roll.side(seat)
    side.symbols -= switch.cost
    emit(table, events.SwitchUsed(seat, side.fighter, switch.index))
    counters.pay(table, switch, table.fighters[side.fighter])
    use_in_roll(table, seat, switch)
    if switch.discards:
        table.push(cards.Discard(seat, side.fighter, NO_ONE, switch.index))


class Switches(Question):
    def options(self, world: Table) -> list[str]:
        options = [switch.move for switch in usable_switches(world, self.seat)]
        if options:
            options.append(SKIP)
        return options

    def choose(self, world: Table, action: str) -> None:
        if action != SKIP:
            world.push(self)
            spend(world, self.seat, next(s for s in usable_switches(world, self.seat) if s.move == action))


def outcome(roll: Roll) -> tuple[int, int]:
    """The successes that each side has left."""
    first, second = roll.first.after_stun(roll.first.symbols), roll.second.after_stun(roll.second.symbols)
    return dice.successes_left(first, second), dice.successes_left(second, first) if roll.answered else 0


class Resolve(Step[Table]):
    """Applies the result, then the Switches' other effects (the active side's first), and last any further attack."""

    def run(self, world: Table) -> None:
        roll = world.roll
        if world.journal is not None:
            emit(world, events.Resolved(roll.seat, roll_report.report(world)))
        roll.done = True
        won, lost = outcome(roll)
        _perform_used(world, roll.seat, True, won)
        if roll.action != NO_ONE:
            world.push(actions.CloseAction(roll.seat, roll.first.fighter, roll.goal, roll.action))
        _perform_used(world, 1 - roll.seat, False, lost)
        _perform_used(world, roll.seat, False, won)
        if roll.kind == "attack":
            actions.resolve_attack(world, roll, won, lost)
        elif roll.kind == "action":
            actions.resolve_action(world, roll, won)
        elif roll.kind == "leave":
            movement.break_away(world, roll, won, lost)
        else:
            human_target.finish_pass(world, roll, won)


def _perform_used(table: Table, seat: int, attacks: bool, successes: int) -> None:
    side = table.roll.side(seat)
    for index in reversed(side.used):
        ability = table.box.abilities[index]
        if ability.attacks_again == attacks:
            effects.perform(table, ability, table.fighters[side.fighter], table.roll.target_of(seat), successes)


def _sequence(seats: list[int]) -> list[Step[Table]]:
    """The steps of a roll between these seats, as they go on the stack."""

    def windows(trigger: int) -> list[Step[Table]]:
        return [RollWindow(seat, NO_ONE, NO_ONE, NO_ONE, trigger) for seat in seats]

    steps = [*windows(BEFORE_ROLL), Throw(seats[0]), *windows(AFTER_ROLL)]
    steps += [CriticalBlock(seat) for seat in seats if len(seats) > 1]
    steps += [Switches(seat) for seat in seats]
    steps += [*windows(AFTER_SWITCHES), Resolve(seats[0])]
    return steps[::-1]


_OPPOSED: Final[list[list[Step[Table]]]] = [_sequence([0, 1]), _sequence([1, 0])]
_UNOPPOSED: Final[list[list[Step[Table]]]] = [_sequence([0]), _sequence([1])]
