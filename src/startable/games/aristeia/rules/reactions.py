"""Playing Tactics, the windows in which they can be played, and triggered skills."""

from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import cards, counters, effects, moves, rolls, targeting
from startable.games.aristeia.rules.pieces import (
    ACTIVATION_END,
    ANY_RANGE,
    NO_ONE,
    ROLL_TRIGGERS,
    TACTIC_PLAYED,
    Ability,
    holds,
)
from startable.games.aristeia.rules.table import AbilityQuestion, Table, TacticWindow
from startable.games.aristeia.rules.teams import Fighter


def playable(table: Table, tactic: Ability, user: Fighter, target: int) -> bool:
    """Whether the card could be played now by a player who held it. This rests on public facts alone."""
    if tactic.trigger == TACTIC_PLAYED:
        user = played_for(table, tactic, user)
        if not _can_answer(table, tactic, user, target):
            return False
    if (tactic.own_only and tactic.owner != user.index) or (user.counters and not counters.can_pay(tactic, user)):
        return False
    if tactic.aim != "none":
        return bool(targeting.useful_targets(table, tactic, user))
    return targeting.fits(table, tactic, user, target) and targeting.does_something(table, tactic, user, target)


def played_for(table: Table, tactic: Ability, user: Fighter) -> Fighter:
    """An answer to a Tactic has no acting character, so one that only its owner can play is that owner's."""
    return table.fighters[tactic.owner] if tactic.trigger == TACTIC_PLAYED and tactic.own_only else user


def _can_answer(table: Table, tactic: Ability, user: Fighter, target: int) -> bool:
    if tactic.nearest or tactic.farthest < ANY_RANGE:
        return user.in_arena() and table.fighters[target].in_arena()
    return user.in_arena() or not tactic.own_only


def add_plays(table: Table, trigger: int, user: Fighter, target: int, into: list[str]) -> None:
    team = table.teams[user.seat]
    if team.hand:
        for tactic in team.possible[trigger]:
            if holds(team.hand, tactic.index) and playable(table, tactic, user, target):
                into.append(tactic.move)


def window_options(table: Table, trigger: int, user: Fighter, target: int) -> list[str]:
    """The plays and `skip`. They are offered whenever the player might hold a card, so the rival learns nothing."""
    options: list[str] = []
    team = table.teams[user.seat]
    if not team.hand:
        return options
    add_plays(table, trigger, user, target, options)
    if options or _might_hold_one(table, trigger, user, target):
        options.append(moves.SKIP)
    return options


def _might_hold_one(table: Table, trigger: int, user: Fighter, target: int) -> bool:
    team = table.teams[user.seat]
    for tactic in team.possible[trigger]:
        gone = holds(team.discards, tactic.index) and (
            tactic.owner != NO_ONE or team.discards.count(tactic.index) == tactic.copies
        )
        if not gone and playable(table, tactic, user, target):
            return True
    return False


def play(table: Table, tactic: Ability, user: Fighter, target: int) -> None:
    """Shows and pays for the card. It takes effect once the rival has had any chance to answer it."""
    cards.discard(table, user.seat, tactic)
    emit(table, events.Played(user.seat, user.index, user.cell, tactic.index))
    counters.pay(table, tactic, user)
    rivals = table.teams[1 - user.seat]
    if rivals.hand and rivals.possible[TACTIC_PLAYED]:
        table.push(TakeEffect(user.seat, user.index, target, tactic.index))
        table.push(Window(1 - user.seat, rivals.plan[table.turn - 1], user.index, tactic.index, TACTIC_PLAYED))
    else:
        _take_effect(table, tactic, user, target)


def _take_effect(table: Table, tactic: Ability, user: Fighter, target: int) -> None:
    if tactic.lends:
        user.boons = [*user.boons, tactic]
    if tactic.trigger in ROLL_TRIGGERS:
        rolls.use_in_roll(table, user.seat, tactic)
    elif tactic.aim == "none":
        effects.perform(table, tactic, user, target, 1)
    else:
        table.push(AimTactic(user.seat, user.index, NO_ONE, tactic.index))


class TakeEffect(Step[Table]):
    """A Tactic that has been played, and waits for the rival's answer. The window for that lies just above it."""

    def __init__(self, seat: int, user: int, target: int, tactic: int) -> None:
        super().__init__(seat, user, target, tactic)
        self.user = user
        self.target = target
        self.tactic = tactic

    def run(self, world: Table) -> None:
        _take_effect(world, world.box.tactics[self.tactic], world.fighters[self.user], self.target)


def waiting_tactics(table: Table) -> list[TakeEffect]:
    """Oldest first. Each but the first is an answer to the one before."""
    return [step for step in table.stack if isinstance(step, TakeEffect)]


def cancel_tactic(table: Table, seat: int, cause: Ability) -> None:
    """The Tactic that was answered does nothing, and can be answered no further. It stays among the discards."""
    waiting = waiting_tactics(table)[-1]
    place = table.stack.index(waiting)
    table.stack.pop(place + 1)
    table.stack.pop(place)
    emit(table, events.TacticCancelled(seat, waiting.tactic, cause.index))


def open_window(table: Table, trigger: int, user: Fighter, target: int) -> None:
    team = table.teams[user.seat]
    if team.hand and team.possible[trigger]:
        table.push(Window(user.seat, user.index, target, NO_ONE, trigger))


class Window(TacticWindow):
    """A chance to play Tactics outside a roll."""

    def options(self, world: Table) -> list[str]:
        return window_options(world, self.trigger, world.fighters[self.subject], self.target)

    def choose(self, world: Table, action: str) -> None:
        if action != moves.SKIP:
            world.push(self)
            tactic = world.box.tactic_in(action)
            play(world, tactic, played_for(world, tactic, world.fighters[self.subject]), self.target)


class AimTactic(AbilityQuestion):
    def options(self, world: Table) -> list[str]:
        found = targeting.useful_targets(world, world.box.abilities[self.ability], world.fighters[self.subject])
        return world.target_moves(found)

    def choose(self, world: Table, action: str) -> None:
        tactic = world.box.abilities[self.ability]
        effects.perform(world, tactic, world.fighters[self.subject], world.box.character_in(action), 1)


def trigger_skills(table: Table, trigger: int, user: Fighter, target: int, count: int, action: str = "") -> None:
    """Makes `user`'s skills with this trigger happen next. `action` is the id of the one that succeeded."""
    for skill in user.skills(trigger):
        if not skill.action or skill.action == action:
            table.push(Trigger(user.seat, user.index, target, skill.index, count))


def trigger_allies(table: Table, trigger: int, fighter: Fighter) -> None:
    for ally in table.teams[fighter.seat].fighters:
        if ally is not fighter and ally.in_arena():
            trigger_skills(table, trigger, ally, fighter.index, 1)


def trigger_at_end(table: Table, active: Fighter) -> None:
    """Makes the skills that follow this activation happen next: its own, its allies' and then its enemies'."""
    allies = [ally for ally in table.teams[active.seat].fighters if ally is not active]
    for user in reversed([active, *allies, *table.teams[1 - active.seat].fighters]):
        for skill in reversed(user.skills(ACTIVATION_END)):
            if follows(skill, user, active) and not skill.action:
                table.push(Trigger(user.seat, user.index, NO_ONE if user is active else active.index, skill.index, 1))


def follows(skill: Ability, user: Fighter, active: Fighter) -> bool:
    """Whether the end of that character's activation is one that sets off the skill."""
    if user is active:
        return skill.follows == "own"
    return skill.follows == "other" or skill.follows == ("ally" if user.seat == active.seat else "enemy")


class Trigger(Step[Table]):
    """Uses or offers a skill whose trigger has come, if its conditions hold."""

    def __init__(self, seat: int, user: int, target: int, skill: int, count: int) -> None:
        super().__init__(seat, user, target, skill, count)
        self.user = user
        self.target = target
        self.skill = skill
        self.count = count

    def run(self, world: Table) -> None:
        skill, user = world.box.abilities[self.skill], world.fighters[self.user]
        if not skill.action and not targeting.fits(world, skill, user, self.target):
            return
        if not counters.can_pay(skill, user) or (skill.trigger == ACTIVATION_END and not self._both_stand(world)):
            return
        if skill.may:
            world.push(OfferSkill(self.seat, self.user, self.target, self.skill, self.count))
        else:
            counters.pay(world, skill, user)
            effects.perform(world, skill, user, self.target, self.count)

    def _both_stand(self, table: Table) -> bool:
        return table.fighters[self.user].in_arena() and table.fighters[table.active].in_arena()


class OfferSkill(AbilityQuestion):
    def __init__(self, seat: int, subject: int, target: int, ability: int, count: int) -> None:
        super().__init__(seat, subject, target, ability, count)
        self.count = count

    def options(self, world: Table) -> list[str]:
        return [world.box.abilities[self.ability].move, moves.SKIP]

    def choose(self, world: Table, action: str) -> None:
        if action != moves.SKIP:
            skill = world.box.abilities[self.ability]
            counters.pay(world, skill, world.fighters[self.subject])
            effects.perform(world, skill, world.fighters[self.subject], self.target, self.count)
