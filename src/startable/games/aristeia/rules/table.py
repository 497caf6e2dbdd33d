"""Everything on the table in a game of Aristeia!."""

from collections import Counter
from typing import Final

from startable.engine.chance import Chance
from startable.engine.steps import NOBODY, Decision
from startable.engine.world import World
from startable.games.aristeia.rules import dice, dome, pieces, states
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.dice import NO_DICE
from startable.games.aristeia.rules.pieces import NO_ONE, Ability, Character
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.token_layout import NO_TOKENS
from startable.kit.hexes import NO_CELL

NOTHING: Final[list[int]] = []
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


class Side:
    """One character's part in a roll. Its lists are replaced, never changed."""

    def __init__(self, fighter: int) -> None:
        self.fighter = fighter
        self.extra = NO_DICE
        """What Tactics and Focused added before the throw."""
        self.dice = NOTHING
        self.cancelled = NOTHING
        self.picked = NOTHING
        """Dice that are about to be thrown again."""
        self.symbols = 0
        self.used = NOTHING
        """The Switches and Tactics used in this roll."""
        self.stunned = False
        """It has yet to lose a success for being Stunned."""

    def copy(self) -> "Side":
        other = Side(self.fighter)
        other.extra = self.extra
        other.dice = self.dice
        other.cancelled = self.cancelled
        other.picked = self.picked
        other.symbols = self.symbols
        other.used = self.used
        other.stunned = self.stunned
        return other

    def after_stun(self, symbols: int) -> int:
        """What will be left of `symbols` when the Switches come."""
        return dice.without(symbols, dice.SUCCESS) if self.stunned else symbols


class Roll:
    """The roll in progress, or else the last one."""

    def __init__(self, kind: str, seat: int, first: Side, second: Side, action: int, goal: int) -> None:
        self.kind = kind
        """attack, action, leave, pass or catch."""
        self.seat = seat
        self.first = first
        self.second = second
        """Its fighter is NO_ONE in an unopposed roll."""
        self.action = action
        self.goal = goal
        """The character that it is aimed at or, when leaving, the hex."""
        self.repeated = False
        """A Switch gave this attack, so no Switch can give another."""
        self.covered = False
        """The defender has cover."""
        self.attacker_covered = False
        self.answered = True
        """Whether the second side's successes count."""
        self.thrown = False
        self.done = False

    def copy(self) -> "Roll":
        if self.done:
            return self
        other = Roll(self.kind, self.seat, self.first.copy(), self.second.copy(), self.action, self.goal)
        other.repeated = self.repeated
        other.covered = self.covered
        other.attacker_covered = self.attacker_covered
        other.answered = self.answered
        other.thrown = self.thrown
        return other

    def opposed(self) -> bool:
        return self.second.fighter != NO_ONE

    def side(self, seat: int) -> Side:
        return self.first if seat == self.seat else self.second

    def target_of(self, seat: int) -> int:
        return self.side(1 - seat).fighter if self.opposed() else self.goal


NO_ROLL: Final[Roll] = Roll("", NOBODY, Side(NO_ONE), Side(NO_ONE), NO_ONE, NO_ONE)
NO_ROLL.done = True
UNCONQUERED: Final[list[int]] = [NOBODY] * len(dome.SITE_CELLS)


class Table(World):
    """Its lists of numbers are replaced and never changed, so copies share them."""

    def __init__(self, box: Box, chance: Chance, teams: list[Team], fighters: list[Fighter]) -> None:
        super().__init__(PLAYERS, chance)
        self.box = box
        self.scenario = box.scenario
        self.teams = teams
        self.fighters = fighters
        """One for each character in the box, also for those on no team."""
        self.cast = teams[0].fighters + teams[1].fighters
        self.round = 0
        self.turn = 0
        """How many of this round's Turns have been revealed."""
        self.underdog = NOBODY
        self.first_underdog = NOBODY
        self.active = NO_ONE
        self.activated = NOTHING
        """The characters whose activation has begun this round."""
        self.action_points = 0
        self.points_by_move = NOTHING
        """The movement points left from each Move, oldest first."""
        self.spent = NOTHING
        """The once-only and the free actions used in this activation."""
        self.roll = NO_ROLL
        self.attack_from = NO_CELL
        self.site = dome.NO_SITE
        self.scored = False
        """Whether anyone has scored since the site could last move."""
        self.scorched = NOTHING
        self.owners = UNCONQUERED
        self.counter = NO_CELL
        """Where the Human Target's counter lies while nobody holds it."""
        self.holder = NO_ONE
        self.hex_tokens = NO_TOKENS

    def copy_pieces(self, chance: Chance) -> "Table":
        other = Table(self.box, chance, [self.teams[0].copy(), self.teams[1].copy()], self.fighters.copy())
        for fighter in other.cast:
            other.fighters[fighter.index] = fighter
        other.round = self.round
        other.turn = self.turn
        other.underdog = self.underdog
        other.first_underdog = self.first_underdog
        other.active = self.active
        other.activated = self.activated
        other.action_points = self.action_points
        other.points_by_move = self.points_by_move
        other.spent = self.spent
        other.roll = self.roll.copy()
        other.attack_from = self.attack_from
        other.site = self.site
        other.scored = self.scored
        other.scorched = self.scorched
        other.owners = self.owners
        other.counter = self.counter
        other.holder = self.holder
        other.hex_tokens = self.hex_tokens
        return other

    def open_box(self, box: Box) -> None:
        """Gives an empty table the box of the scenario that the lot chose."""
        self.box = box
        self.scenario = box.scenario
        self.fighters = [Fighter(character, NOBODY) for character in box.characters]

    def enlist(self, index: int, seat: int) -> Fighter:
        fighter = self.fighters[index] = Fighter(self.box.characters[index], seat)
        self.teams[seat].fighters.append(fighter)
        self.cast = self.teams[0].fighters + self.teams[1].fighters
        return fighter

    def is_free(self, cell: int) -> bool:
        for fighter in self.cast:
            if fighter.cell == cell:
                return False
        return self.scenario.floor[cell] == OPEN and cell not in self.hex_tokens.solid

    def figures(self) -> list[int]:
        """The hexes that characters stand on."""
        return [fighter.cell for fighter in self.cast if fighter.cell >= 0]

    def screens(self, with_figures: bool = True) -> list[int]:
        """The hexes that block sight for now: those of characters, and of tokens such as smoke."""
        opaque = self.hex_tokens.opaque
        if not with_figures:
            return opaque
        return self.figures() + opaque if opaque else self.figures()

    def enemies_beside(self, fighter: Fighter) -> list[Fighter]:
        rivals, ranges = self.teams[1 - fighter.seat].fighters, dome.DISTANCES[fighter.cell]
        return [enemy for enemy in rivals if enemy.cell >= 0 and ranges[enemy.cell] == 1]

    def target_moves(self, fighters: list[Fighter]) -> list[str]:
        """The actions that pick one of these characters."""
        return [self.box.character_moves["target"][fighter.index] for fighter in fighters]

    def standing_on(self, site: int) -> list[Fighter]:
        return [] if site == dome.NO_SITE else [fighter for fighter in self.cast if dome.site_at(fighter.cell) == site]

    def on_site(self, cell: int) -> bool:
        return self.site != dome.NO_SITE and dome.site_at(cell) == self.site

    def movement_points(self) -> int:
        return sum(self.points_by_move) if self.points_by_move else 0

    def spend_movement(self, cost: int) -> None:
        """Takes the points from the oldest Moves first."""
        left: list[int] = []
        for points in self.points_by_move:
            if points > cost:
                left.append(points - cost)
            cost = max(0, cost - points)
        self.points_by_move = left

    def walking_range(self, fighter: Fighter, action_points: int) -> int:
        """How far it can walk with the movement points that are left, and the Moves that `action_points` buy."""
        if fighter.has(states.IMMOBILIZED):
            return 0
        return self.movement_points() + action_points // self.box.move_cost * fighter.speed()

    def question_for(self, seat: int) -> "Question":
        question = (self.lanes[seat] if self.lanes else self.stack)[-1]
        assert isinstance(question, Question)
        return question

    def census(self) -> dict[str, int]:
        """Counts the pieces. A card in no deck is still in the box, so only a lost or doubled one changes this."""
        box = self.box
        counts = {f"characters.{key}": 1 for key in box.character_ids}
        counts |= {f"characters.{key}": n for key, n in Counter(f.character.id for f in self.cast).items()}
        for seat, team in enumerate(self.teams):
            held, due = Counter(team.deck + team.hand + team.discards), Counter(box.standard + team.kept)
            counts[f"stray cards of seat {seat}"] = ((held - due) + (due - held)).total() if held else 0
        return counts


def empty_table(box: Box, chance: Chance) -> Table:
    return Table(box, chance, [Team(), Team()], [Fighter(character, NOBODY) for character in box.characters])


class Question(Decision[Table]):
    """A decision, with what a view shows of it: the character that acts, the one acted on, and the ability used."""

    subject: int = NO_ONE
    target: int = NO_ONE
    ability: int = NO_ONE


class CharacterQuestion(Question):
    def __init__(self, seat: int, subject: int) -> None:
        super().__init__(seat, subject)
        self.subject = subject


class PairQuestion(Question):
    def __init__(self, seat: int, subject: int, target: int) -> None:
        super().__init__(seat, subject, target)
        self.subject = subject
        self.target = target


class AbilityQuestion(Question):
    """`more` is what a subclass stores after these three."""

    def __init__(self, seat: int, subject: int, target: int, ability: int, *more: int) -> None:
        super().__init__(seat, subject, target, ability, *more)
        self.subject = subject
        self.target = target
        self.ability = ability


class TacticWindow(AbilityQuestion):
    def __init__(self, seat: int, subject: int, target: int, ability: int, trigger: int) -> None:
        super().__init__(seat, subject, target, ability, trigger)
        self.trigger = trigger

    def always_asks(self) -> bool:
        return True
