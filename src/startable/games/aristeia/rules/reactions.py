"""Playing Tactics, the windows in which they can be played, and skills that a moment sets off."""

from startable.engine.steps import Step
from startable.games.aristeia.rules import cards, effects, moves, targeting
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.table import Fighter, Question, Table


def playable(table: Table, tactic: Ability, user: Fighter, target: int) -> bool:
    """Whether the card could be played now by a player who held it. This rests on public facts alone."""
    if tactic.own_only and tactic.owner != user.index:
        return False
    if tactic.aim != "none":
        return bool(targeting.useful_targets(table, tactic, user))
    return targeting.fits(table, tactic, user, target) and targeting.does_something(table, tactic, user, target)


def add_plays(table: Table, trigger: int, user: Fighter, target: int, into: list[str]) -> None:
    team = table.teams[user.seat]
    if team.hand:
        for tactic in team.possible[trigger]:
            if tactic.index in team.hand and playable(table, tactic, user, target):
                into.append(tactic.move)


def window_options(table: Table, trigger: int, user: Fighter, target: int) -> list[str]:
    """A window opens whenever the player might hold a card for it, so that its opening tells the rival nothing."""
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
        gone = tactic.index in team.discards and (
            tactic.owner != NO_ONE or team.discards.count(tactic.index) == tactic.copies
        )
        if not gone and playable(table, tactic, user, target):
            return True
    return False


def lay_down(table: Table, tactic: Ability, user: Fighter) -> None:
    cards.discard(table, user.seat, tactic)
    table.tell("plays", user.seat, tactic.index, user.index)
    if tactic.lends:
        user.boons = [*user.boons, tactic]


def play(table: Table, tactic: Ability, user: Fighter, target: int) -> None:
    lay_down(table, tactic, user)
    if tactic.aim == "none":
        effects.perform(table, tactic, user, target, 1)
    else:
        table.push(AimTactic(user.seat, user.index, NO_ONE, tactic.index))


def open_window(table: Table, trigger: int, user: Fighter, target: int) -> None:
    team = table.teams[user.seat]
    if team.hand and team.possible[trigger]:
        table.push(Window(user.seat, user.index, target, NO_ONE, trigger))


class Window(Question):
    """A chance to play Tactics outside a roll. Its count is the trigger."""

    def options(self, world: Table) -> list[str]:
        return window_options(world, self.count(), world.fighters[self.subject()], self.target())

    def always_asks(self) -> bool:
        return True

    def choose(self, world: Table, action: str) -> None:
        if action != moves.SKIP:
            world.push(self)
            play(world, world.box.tactic_in(action), world.fighters[self.subject()], self.target())


class AimTactic(Question):
    def options(self, world: Table) -> list[str]:
        found = targeting.useful_targets(world, world.box.abilities[self.ability()], world.fighters[self.subject()])
        return [world.box.character_moves["target"][fighter.index] for fighter in found]

    def choose(self, world: Table, action: str) -> None:
        tactic = world.box.abilities[self.ability()]
        effects.perform(world, tactic, world.fighters[self.subject()], world.box.character_in(action), 1)


def set_off(table: Table, trigger: int, user: Fighter, target: int, count: int, action: str = "") -> None:
    """Makes `user`'s skills for this moment happen next. `action` is the id of the one that succeeded."""
    for skill in user.skills(trigger):
        if not skill.action or skill.action == action:
            table.push(Trigger(user.seat, user.index, target, skill.index, count))


def set_off_allies(table: Table, trigger: int, fighter: Fighter) -> None:
    for ally in table.teams[fighter.seat].fighters:
        if ally is not fighter and ally.in_arena():
            set_off(table, trigger, ally, fighter.index, 1)


class Trigger(Step[Table]):
    """A skill's moment has come: it happens, or is offered, if its conditions hold."""

    def run(self, world: Table) -> None:
        subject, target, ability, count = self.numbers
        skill, user = world.box.abilities[ability], world.fighters[subject]
        if not skill.action and not targeting.fits(world, skill, user, target):
            return
        if skill.may:
            world.push(OfferSkill(self.seat, subject, target, ability, count))
        else:
            effects.perform(world, skill, user, target, count)


class OfferSkill(Question):
    def options(self, world: Table) -> list[str]:
        return [world.box.abilities[self.ability()].move, moves.SKIP]

    def choose(self, world: Table, action: str) -> None:
        if action != moves.SKIP:
            skill = world.box.abilities[self.ability()]
            effects.perform(world, skill, world.fighters[self.subject()], self.target(), self.count())
