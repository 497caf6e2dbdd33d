"""One character's activation: entering, spending action and movement points, and its States wearing off."""

from startable.engine.steps import Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import (
    actions,
    flags,
    harm,
    human_target,
    movement,
    moves,
    reactions,
    scoring,
    tokens,
)
from startable.games.aristeia.rules.dome import BENCH, INFIRMARY
from startable.games.aristeia.rules.pieces import ACTIVATION_END, ACTIVATION_START, NO_ONE, NOTHING, TURN, TURN_START
from startable.games.aristeia.rules.sites import Enter
from startable.games.aristeia.rules.states import BURNING, IMMOBILIZED, POISONED, TAUNTED
from startable.games.aristeia.rules.table import CharacterQuestion, Table


class Activate(Step[Table]):
    def __init__(self, seat: int, character: int) -> None:
        super().__init__(seat, character)
        self.character = character

    def run(self, world: Table) -> None:
        fighter = world.fighters[self.character]
        world.activated = [*world.activated, fighter.index]
        emit(world, events.Activated(self.seat, fighter.index, fighter.cell))
        if fighter.cell == INFIRMARY:
            return
        world.active = fighter.index
        world.push(CloseActivation(self.seat))
        world.push(WearOff(self.seat))
        if world.box.watches_activations:
            world.push(EndActivation(self.seat))
        world.push(GetReady(self.seat))
        if fighter.cell == BENCH:
            world.push(Enter(self.seat, fighter.index))
        reactions.open_window(world, ACTIVATION_START, fighter, NO_ONE)
        reactions.trigger_skills(world, ACTIVATION_START, fighter, NO_ONE, 1)


class GetReady(Step[Table]):
    def run(self, world: Table) -> None:
        fighter = world.fighters[world.active]
        if fighter.in_arena():
            world.action_points = fighter.energy()
            emit(world, events.Readied(self.seat, fighter.index, fighter.cell, world.action_points))
            world.push(Act(self.seat, fighter.index))
            reactions.open_window(world, TURN_START, fighter, NO_ONE)
            reactions.trigger_skills(world, TURN_START, fighter, NO_ONE, 1)


class Act(CharacterQuestion):
    """The active character does as much as it can pay for, in any order."""

    def options(self, world: Table) -> list[str]:
        fighter = world.fighters[world.active]
        options: list[str] = []
        if not fighter.in_arena():
            return options
        mobile = not fighter.has(IMMOBILIZED)
        if mobile and world.action_points >= world.box.move_cost and fighter.speed() > 0:
            options.append(moves.MOVE)
        if mobile and world.points_by_move:
            options += [moves.WALK[cell] for cell in movement.Reach(world, fighter, world.movement_points()).cells]
        actions.add_options(world, fighter, options)
        if flags.at_flag(world, fighter) and world.action_points >= world.box.capture.cost:
            options.append(moves.CAPTURE)
        if world.scenario.contest == "human-target":
            human_target.add_options(world, fighter, options)
        reactions.add_plays(world, TURN, fighter, NO_ONE, options)
        options.append(moves.END)
        return options

    def always_asks(self) -> bool:
        """Always asks, because ending unasked would show that the hand holds nothing to play."""
        return True

    def choose(self, world: Table, action: str) -> None:
        if action == moves.END:
            return
        world.push(self)
        fighter, verb = world.fighters[world.active], moves.verb_of(action)
        if verb == "walk":
            movement.walk(world, fighter, moves.CELL_OF[action])
        elif verb == moves.MOVE:
            world.action_points -= world.box.move_cost
            world.points_by_move = [*world.points_by_move, fighter.speed()]
            emit(world, events.MoveBought(self.seat, fighter.index, fighter.speed()))
        elif verb == "play":
            reactions.play(world, world.box.tactic_in(action), fighter, NO_ONE)
        elif verb == moves.CAPTURE:
            flags.capture(world, fighter)
        elif verb in (moves.PICK_UP, "take", "deliver", "pass"):
            human_target.act(world, fighter, action)
        else:
            ability, target = actions.read_action(world, fighter, action)
            actions.declare(world, ability, fighter, target)


class EndActivation(Step[Table]):
    """What the end of an activation sets off: the token underfoot, then skills, then Tactics."""

    def run(self, world: Table) -> None:
        fighter = world.fighters[world.active]
        if fighter.in_arena():
            reactions.open_window(world, ACTIVATION_END, fighter, NO_ONE)
            reactions.trigger_at_end(world, fighter)
            tokens.end_activation(world, fighter)


class WearOff(Step[Table]):
    """Removes blue State tokens and flips the others. Poisoned deals damage as it flips, and Burning as it goes."""

    def run(self, world: Table) -> None:
        fighter = world.fighters[world.active]
        poison, burn = fighter.poison, 1 if fighter.fading & BURNING else 0
        if fighter.fading:
            emit(world, events.StatesEnded(self.seat, fighter.index, fighter.fading))
        lasting = fighter.character.added_states.lasting
        fighter.fading = fighter.fresh & ~lasting
        fighter.fresh &= lasting
        fighter.poison = 0
        if not fighter.has(TAUNTED):
            fighter.taunter = NO_ONE
        fighter.lose_boons("action")
        fighter.lose_boons("attack")
        world.action_points = 0
        world.points_by_move = world.spent = NOTHING
        if poison + burn and fighter.in_arena():
            for state, amount in ((POISONED, poison), (BURNING, burn)):
                if amount:
                    emit(world, events.StateHurt(self.seat, fighter.index, fighter.cell, state, amount))
            harm.deal(world, [fighter], poison + burn, harm.STATE, NO_ONE)


class CloseActivation(Step[Table]):
    def run(self, world: Table) -> None:
        fighter = world.fighters[world.active]
        world.active = NO_ONE
        flags.bring_home(world, fighter)
        if world.scenario.contest == "ziggurats":
            scoring.conquer_ziggurat(world, fighter)
        if world.holder == fighter.index:
            world.push(human_target.CashToken(self.seat, fighter.index))
        scoring.check_goal(world, "at-once")
