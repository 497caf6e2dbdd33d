"""Setting up a roll: who takes part, and which dice each side throws. Nothing here changes the game."""

from typing import Final

from startable.games.aristeia.rules import effects, pieces, targeting
from startable.games.aristeia.rules.dice import NO_DICE, Pool
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Effect
from startable.games.aristeia.rules.roll_sides import Roll, Side
from startable.games.aristeia.rules.table import Table
from startable.games.aristeia.rules.teams import Fighter

_NO_ADDITIONS: Final[list[tuple[Ability, Pool]]] = []


def attack_roll(table: Table, attack: Ability, attacker: Fighter, defender: Fighter) -> Roll:
    roll = Roll("attack", attacker.seat, Side(attacker.index), Side(defender.index), attack.index, defender.index)
    screens = table.screens()
    roll.covered = targeting.defender_has_cover(table, attacker, defender, screens)
    roll.attacker_covered = targeting.attacker_has_cover(table, attacker, defender, screens)
    roll.answered = not attacker.trait("unanswered") and targeting.sees_past(table, defender, attacker, screens)
    return roll


def action_roll(action: Ability, user: Fighter, target: int) -> Roll:
    return Roll("action", user.seat, Side(user.index), Side(NO_ONE), action.index, target)


def agility_roll(kind: str, fighter: Fighter, opponent: int, goal: int) -> Roll:
    """Against the opponent's Brawn, if there is an opponent."""
    return Roll(kind, fighter.seat, Side(fighter.index), Side(opponent), NO_ONE, goal)


def pools(table: Table, roll: Roll) -> tuple[Pool, Pool]:
    """What the two sides of `roll` throw, with their skills, cover and what they have added so far."""
    first, second = gather(table, roll)
    return first.total(), second.total()


def gather(table: Table, roll: Roll) -> tuple["PoolParts", "PoolParts"]:
    standing, table.roll = table.roll, roll  # skills read their conditions from the table
    first = PoolParts(table, roll, roll.seat, roll.attacker_covered)
    second = PoolParts(table, roll, 1 - roll.seat, roll.covered)
    first.use_skills(table, second)
    if roll.opposed():
        second.use_skills(table, second)
    if table.box.has_auras:
        first.use_auras(table)
        if roll.opposed():
            second.use_auras(table)
    table.roll = standing
    return first, second


class PoolParts:
    """The dice that one side is gathering, by where they come from."""

    def __init__(self, table: Table, roll: Roll, seat: int, covered: bool) -> None:
        self.seat = seat
        self.base = NO_DICE
        self.cover = table.box.cover if covered else NO_DICE
        self.added = roll.side(seat).extra
        self.replaced_by = NO_ONE
        self.cover_changed_by = NO_ONE
        self.additions = _NO_ADDITIONS
        """What each skill put among `added`. The list is replaced, never changed."""
        self.removals = _NO_ADDITIONS
        """The dice that each skill leaves out, if they are there."""
        self.crowd = 0
        """The further enemies that help to hold."""
        if roll.side(seat).fighter == NO_ONE:
            return
        box, fighter = table.box, table.fighters[roll.side(seat).fighter]
        if seat == roll.seat and roll.action != NO_ONE:
            self.base = box.abilities[roll.action].pool
        elif seat == roll.seat:
            self.base = fighter.character.agility
        elif roll.kind == "attack":
            self.base = fighter.character.defense
        else:
            self.base = fighter.character.brawn
            self.crowd = max(0, len(table.enemies_beside(table.fighters[roll.first.fighter])) - 1)
            for _ in range(self.crowd):
                self.added = self.added.plus(box.crowd)

    def total(self) -> Pool:
        pool = self.gathered()
        for _, removed in self.removals:
            pool = pool.minus(removed)
        return pool

    def gathered(self) -> Pool:
        """Before any dice are left out."""
        return self.base.plus(self.added).plus(self.cover)

    def use_skills(self, table: Table, defender: "PoolParts") -> None:
        fighter, target = table.fighters[table.roll.side(self.seat).fighter], table.roll.target_of(self.seat)
        for skill in fighter.skills(pieces.BEFORE_ROLL):
            if not targeting.fits(table, skill, fighter, target):
                continue
            for effect in skill.effects:
                if effect.is_aura or not effects.applies(table, effect, target):
                    continue
                if effect.verb == "add" or effect.verb == "remove-dice":
                    self._change(skill, effect)
                elif effect.verb == "replace":
                    self.base, self.replaced_by = effect.pool, skill.index
                else:
                    covered = self if effect.verb == "own-cover" else defender
                    if not covered.cover.is_empty():  # a skill can change cover, but not give it
                        covered.cover, covered.cover_changed_by = effect.pool, skill.index

    def use_auras(self, table: Table) -> None:
        roller, target = table.fighters[table.roll.side(self.seat).fighter], table.roll.target_of(self.seat)
        for holder in table.cast:
            for skill in holder.skills(pieces.BEFORE_ROLL):
                for effect in skill.effects:
                    if effect.is_aura and _reaches(table, skill, effect, holder, roller, target):
                        self._change(skill, effect)

    def _change(self, skill: Ability, effect: Effect) -> None:
        if effect.verb == "add":
            self.added = self.added.plus(effect.pool)
            self.additions = [*self.additions, (skill, effect.pool)]
        else:
            self.removals = [*self.removals, (skill, effect.pool)]


def _reaches(table: Table, skill: Ability, effect: Effect, holder: Fighter, roller: Fighter, target: int) -> bool:
    """An aura's conditions are about the roller. Those of an effect on the target are about its holder."""
    if effect.who == "target":
        opposes = table.roll.opposed() and holder.index == target
        return (
            opposes
            and targeting.fits(table, skill, holder, roller.index)
            and effects.applies(table, effect, roller.index)
        )
    inside = roller in targeting.affected(table, effect, holder, NO_ONE)
    return inside and targeting.fits(table, skill, roller, target) and effects.applies(table, effect, target)
