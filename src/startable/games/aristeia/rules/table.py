"""Everything on the table in a game of Aristeia!."""

from collections import Counter
from typing import Final

from startable.engine.chance import Chance
from startable.engine.steps import NOBODY, Decision
from startable.engine.world import World
from startable.games.aristeia.rules import dome, states
from startable.games.aristeia.rules.box import PLAYERS, Box
from startable.games.aristeia.rules.pieces import NO_ONE, NOTHING, holds
from startable.games.aristeia.rules.roll_sides import NO_ROLL
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.teams import Fighter, Team
from startable.games.aristeia.rules.token_layout import NO_TOKENS
from startable.kit.hexes import NO_CELL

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
        return self.scenario.floor[cell] == OPEN and not holds(self.hex_tokens.solid, cell)

    def figures(self) -> list[int]:
        """The hexes that characters stand on."""
        for fighter in self.cast:
            if fighter.cell < 0:
                return [other.cell for other in self.cast if other.cell >= 0]
        return [fighter.cell for fighter in self.cast]  # without a condition, the list is allocated once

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
        return sum(points for points in self.points_by_move)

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
