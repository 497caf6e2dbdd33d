"""The characters in play, and each player's side of the table."""

from typing import Final

from startable.games.aristeia.rules import dome, pieces, states
from startable.games.aristeia.rules.pieces import NO_ONE, NOTHING, Ability, Character

_NO_BOONS: Final[list[Ability]] = []


class Fighter:
    """A character in play. It has the same index as its character."""

    def __init__(self, character: Character, seat: int) -> None:
        self.character = character
        self.index = character.index
        self.seat = seat
        self.cell = dome.WAITING
        self.damage = 0
        self.harm = 0
        """Pending damage, which an ally may still take instead."""
        self.fresh = 0
        """The States whose token has yet to flip."""
        self.fading = 0
        """The States whose token shows its blue side."""
        self.poison = 0
        """How many Poisoned tokens have yet to flip."""
        self.taunter = NO_ONE
        self.boons = _NO_BOONS
        """The Tactics that lend it skills. The list is replaced, never changed."""
        self.tokens = 0
        """Victory Point tokens in Human Target, and Trophies in Hunter and Prey."""
        self.counters = character.counters
        """How many it has of each kind. The list is replaced, never changed."""

    def copy(self) -> "Fighter":
        other = Fighter(self.character, self.seat)
        other.cell = self.cell
        other.damage = self.damage
        other.harm = self.harm
        other.fresh = self.fresh
        other.fading = self.fading
        other.poison = self.poison
        other.taunter = self.taunter
        other.boons = self.boons
        other.tokens = self.tokens
        other.counters = self.counters
        return other

    def in_arena(self) -> bool:
        return self.cell >= 0

    def has(self, any_of: int) -> bool:
        return (self.fresh | self.fading) & any_of != 0

    def has_anew(self, state: int) -> bool:
        """Whether it has the State as if that had just been put on."""
        return (self.fresh | self.fading & self.character.added_states.brief) & state != 0

    def impose(self, state: int) -> None:
        if state & self.character.added_states.brief:
            self.fading |= state
            return
        self.fresh |= state
        self.fading &= ~state
        if state == states.POISONED:
            self.poison += 1

    def cleanse(self) -> None:
        self.fresh = self.fading = self.poison = 0
        self.taunter = NO_ONE

    def speed(self) -> int:
        return self._modified(self.character.speed, states.MORE_SPEED, states.LESS_SPEED)

    def energy(self) -> int:
        return self._modified(self.character.energy, states.MORE_ENERGY, states.LESS_ENERGY)

    def initiative(self) -> int:
        return self._modified(self.character.initiative, states.MORE_INITIATIVE, states.LESS_INITIATIVE)

    def health(self) -> int:
        return self.character.hp - self.damage

    def range_to(self, other: "Fighter") -> int:
        return dome.DISTANCES[self.cell][other.cell]

    def skills(self, trigger: int) -> list[Ability]:
        own = self.character.skills[trigger]
        held = self.fresh | self.fading
        if held >= states.FIRST_ADDED:
            added = self.character.added_states.among(held)
            own = own + [skill for state in added for skill in state.skills if skill.trigger == trigger]
        if not self.boons:
            return own
        return own + [skill for boon in self.boons for skill in boon.lends if skill.trigger == trigger]

    def trait(self, verb: str) -> int:
        """How much of a trait it has; 0 for none."""
        amount = 0
        for skill in self.skills(pieces.ALWAYS):
            for effect in skill.effects:
                if effect.verb == verb:
                    amount += effect.amount
        return amount

    def source_of(self, verb: str) -> int:
        """The skill that gives it a trait, or NO_ONE."""
        for skill in self.skills(pieces.ALWAYS):
            if any(effect.verb == verb for effect in skill.effects):
                return skill.index
        return NO_ONE

    def lose_boons(self, lasting: str) -> None:
        if self.boons:
            self.boons = [boon for boon in self.boons if boon.lasts != lasting]

    def _modified(self, value: int, more: int, less: int) -> int:
        held = self.fresh | self.fading
        if not held:
            return value
        if held >= states.FIRST_ADDED:
            value += sum([state.changes[more] for state in self.character.added_states.among(held)])
        return max(0, value + self._size(more) - self._size(less))

    def _size(self, state: int) -> int:
        return 2 if self.fresh & state else 1 if self.fading & state else 0


class Team:
    """One player's side of the table. Its lists are replaced and never changed, so copies share them."""

    def __init__(self) -> None:
        self.fighters: list[Fighter] = []
        self.home = NOTHING
        self.plan = NOTHING
        self.boost = 0
        """Initiative added for this Turn's comparison."""
        self.points = 0
        self.frags = 0
        self.round_points = 0
        self.round_frags = 0
        self.earnings: dict[str, int] = {}
        """Points by the way that they were scored."""
        self.kept = NOTHING
        """The characters' Tactics that were chosen for the deck."""
        self.deck = NOTHING
        self.hand = NOTHING
        self.discards = NOTHING
        self.shown = NOTHING
        """Cards that everyone saw go back into the hand."""
        self.seen = NOTHING
        """The kept Tactics that the rival has learned of."""
        self.possible: list[list[Ability]] = []
        """By trigger, every Tactic that a team of these characters could hold and play."""
        self.flag = dome.NO_SITE
        """The zone where its flag lies."""
        self.bearer = NO_ONE
        """Its character that carries the rival's flag."""

    def copy(self) -> "Team":
        other = Team()
        other.fighters = [fighter.copy() for fighter in self.fighters]
        other.home = self.home
        other.plan = self.plan
        other.boost = self.boost
        other.points = self.points
        other.frags = self.frags
        other.round_points = self.round_points
        other.round_frags = self.round_frags
        other.earnings = self.earnings
        other.kept = self.kept
        other.deck = self.deck
        other.hand = self.hand
        other.discards = self.discards
        other.shown = self.shown
        other.seen = self.seen
        other.possible = self.possible
        other.flag = self.flag
        other.bearer = self.bearer
        return other

    def tokens(self) -> int:
        return sum(fighter.tokens for fighter in self.fighters)
