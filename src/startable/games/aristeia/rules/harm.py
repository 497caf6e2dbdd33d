"""Damage, the Infirmary, Frags and Hunter's Trophies."""

from typing import Final

from startable.engine.steps import NOBODY, Step
from startable.engine.world import emit
from startable.games.aristeia import events
from startable.games.aristeia.rules import counters, dome, flags, human_target, pieces, reactions, scoring, states
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.rules.table import CharacterQuestion, Table
from startable.games.aristeia.rules.teams import Fighter

# What caused damage. ACTION stands for Switches and skills too, and STATE for tokens.
COMBAT: Final = 0
ACTION: Final = 1
TACTIC: Final = 2
STATE: Final = 3


def deal(table: Table, victims: list[Fighter], amount: int, cause: int, culprit: int) -> None:
    table.push(Suffer(NOBODY, cause, culprit, NO_ONE))
    for victim in victims:
        _add_pending(table, victim, amount, cause)


def exchange(table: Table, attacker: Fighter, defender: Fighter, dealt: int, taken: int) -> None:
    table.push(Suffer(NOBODY, COMBAT, attacker.index, defender.index))
    _add_pending(table, defender, dealt, COMBAT)
    _add_pending(table, attacker, taken, COMBAT)


def _add_pending(table: Table, victim: Fighter, amount: int, cause: int) -> None:
    victim.harm += amount
    if amount and cause != STATE:
        reactions.trigger_allies(table, pieces.ALLY_HURT, victim)


class Suffer(Step[Table]):
    """Applies all pending damage at once. Only combat has a second culprit, since both sides deal damage."""

    def __init__(self, seat: int, cause: int, culprit: int, second_culprit: int) -> None:
        super().__init__(seat, cause, culprit, second_culprit)
        self.cause = cause
        self.culprits = (culprit, second_culprit)

    def run(self, world: Table) -> None:
        fallen = [fighter for fighter in world.cast if fighter.harm and _wound(world, fighter)]
        if not fallen:
            return
        cells = [victim.cell for victim in fallen]
        for victim in fallen:
            emit(world, events.KnockedOut(victim.seat, victim.index, victim.cell))
            scoring.score_frag(world, victim)
        for victim in fallen:
            _send_to_infirmary(world, victim)
        for victim, cell in zip(fallen, cells, strict=True):
            culprit = self._culprit(world, victim)
            flags.drop(world, victim)
            if victim.index == world.holder:
                human_target.lose_holder(world, victim, cell, culprit if self.cause in (COMBAT, ACTION) else NO_ONE)
            if world.scenario.contest == "trophies":
                _award_trophy(world, victim, culprit)
        scoring.check_goal(world, "at-once")

    def _culprit(self, table: Table, victim: Fighter) -> int:
        for index in self.culprits:
            if index != NO_ONE and table.fighters[index].seat != victim.seat:
                return index
        return NO_ONE


def _wound(table: Table, fighter: Fighter) -> bool:
    """Applies the character's pending damage. Returns whether it is knocked out."""
    amount, fighter.harm = fighter.harm, 0
    if fighter.trait("numb"):
        for _ in range(amount):
            fighter.impose(states.POISONED)
        emit(table, events.Numbed(fighter.seat, fighter.index, fighter.cell, fighter.source_of("numb"), amount))
        return False
    fighter.damage += amount
    emit(table, events.Damaged(fighter.seat, fighter.index, fighter.cell, amount, max(0, fighter.health())))
    return fighter.health() <= 0


def _send_to_infirmary(table: Table, victim: Fighter) -> None:
    victim.cell = dome.INFIRMARY
    victim.damage = 0
    victim.cleanse()
    victim.boons = []
    counters.reset(table, victim)
    if table.scenario.contest == "trophies":
        victim.tokens = 0
    rivals = table.teams[1 - victim.seat]
    rivals.frags += 1
    rivals.round_frags += 1


def _award_trophy(table: Table, victim: Fighter, culprit: int) -> None:
    if culprit == NO_ONE:
        table.push(GiveTrophy(victim.seat, victim.index))
    elif table.fighters[culprit].cell != dome.INFIRMARY:
        _gain_trophy(table, table.fighters[culprit])


def _gain_trophy(table: Table, hunter: Fighter) -> None:
    hunter.tokens += 1
    emit(table, events.TrophyGained(hunter.seat, hunter.index, hunter.cell))


class GiveTrophy(CharacterQuestion):
    """No enemy caused the fall, so the victim's player says which one gets the Trophy."""

    def options(self, world: Table) -> list[str]:
        hunters = [enemy for enemy in world.teams[1 - self.seat].fighters if enemy.cell != dome.INFIRMARY]
        return world.target_moves(hunters)

    def choose(self, world: Table, action: str) -> None:
        _gain_trophy(world, world.fighters[world.box.character_in(action)])
