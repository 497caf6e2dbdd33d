"""Setting up a roll: who takes part, and which dice each side throws. Nothing here changes the game."""

from startable.games.aristeia.rules import pieces, states, targeting
from startable.games.aristeia.rules.dice import NO_DICE, Pool
from startable.games.aristeia.rules.pieces import NO_ONE, Ability
from startable.games.aristeia.rules.table import Fighter, Roll, Side, Table


def attack_roll(table: Table, attack: Ability, attacker: Fighter, defender: Fighter) -> Roll:
    roll = Roll("attack", attacker.seat, Side(attacker.index), Side(defender.index), attack.index, defender.index)
    roll.covered = targeting.has_cover(table, attacker, defender)
    roll.answered = not attacker.trait("unanswered") and targeting.sees(table, defender, attacker)
    return roll


def action_roll(action: Ability, user: Fighter, target: int) -> Roll:
    return Roll("action", user.seat, Side(user.index), Side(NO_ONE), action.index, target)


def agility_roll(kind: str, fighter: Fighter, opponent: int, goal: int) -> Roll:
    """Against the opponent's Brawn, if there is an opponent."""
    return Roll(kind, fighter.seat, Side(fighter.index), Side(opponent), NO_ONE, goal)


def pools(table: Table, roll: Roll) -> tuple[Pool, Pool]:
    """What the two sides of `roll` throw, with their skills, States, cover and the Tactics played so far."""
    standing, table.roll = table.roll, roll  # skills read their conditions from the table
    first, second = _PoolBuilder(table, roll, roll.seat), _PoolBuilder(table, roll, 1 - roll.seat)
    cover = table.box.cover if roll.covered else NO_DICE
    cover = first.use_skills(table, cover)
    if roll.opposed():
        cover = second.use_skills(table, cover)
    table.roll = standing
    return first.base.plus(first.added), second.base.plus(second.added).plus(cover)


class _PoolBuilder:
    """The dice that one side is gathering."""

    def __init__(self, table: Table, roll: Roll, seat: int) -> None:
        self.seat = seat
        self.base = NO_DICE
        self.added = roll.side(seat).extra
        if roll.side(seat).fighter == NO_ONE:
            return
        box, fighter = table.box, table.fighters[roll.side(seat).fighter]
        if seat == roll.seat and roll.action != NO_ONE:
            self.base = box.abilities[roll.action].pool
            if fighter.has(states.FOCUSED):
                self.added = self.added.plus(box.focus)
        elif seat == roll.seat:
            self.base = fighter.character.agility
        elif roll.kind == "attack":
            self.base = fighter.character.defense
        else:
            self.base = fighter.character.brawn
            for _ in range(len(table.enemies_beside(table.fighters[roll.first.fighter])) - 1):
                self.added = self.added.plus(box.crowd)

    def use_skills(self, table: Table, cover: Pool) -> Pool:
        """Returns the defender's cover dice, which a skill can change but not give."""
        fighter, target = table.fighters[table.roll.side(self.seat).fighter], table.roll.target_of(self.seat)
        for skill in fighter.skills(pieces.BEFORE_ROLL):
            if not targeting.fits(table, skill, fighter, target):
                continue
            for effect in skill.effects:
                if effect.against and (target == NO_ONE or not table.fighters[target].has(effect.against)):
                    continue
                if effect.verb == "add":
                    self.added = self.added.plus(effect.pool)
                elif effect.verb == "replace":
                    self.base = effect.pool
                elif not cover.is_empty():
                    cover = effect.pool
        return cover
