"""Guides the search where learned weights fit: a playout is worth the chance of winning the mission."""

from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.engine.hooks.value import Value
from startable.games.masseffect.judgement import greedy, win_chance
from startable.games.masseffect.judgement.learned_value import MAX_LOG_ODDS, is_leaf
from startable.games.masseffect.judgement.search import MassEffectLookahead, uncertainty
from startable.games.masseffect.rules import enemies, knowledge, missions, objectives
from startable.games.masseffect.rules.box import SHEPARD
from startable.games.masseffect.rules.table import NO_CARD, Table
from startable.kit.ratings import best_of, shortlist

SET_UP_PHASES: Final = ("mission", "squad", "deploy", "unlock")
_SET_UP_PLAYOUTS: Final = 8
_SET_UP_HEAD_START: Final = 0.1
"""In log-odds, for each point of greedy's rating."""
_MAX_REPEAT_PLAYOUTS: Final = 5
"""For a target or a path. The hazard cards are dealt evenly, so fewer will do than in the plain search."""
_LEAST_LOG_ODDS: Final = 1.0
"""A squad that is worse off plays as if it had these odds. Weights from greedy's games would have it gamble."""
_SCALE_FOR_TWO_TURNS: Final = 8.0
_TWO_TURNS_COST: Final = 4.0
_GOLDEN_STEP: Final = 0.6180339887498949
"""The fractions of its multiples are spread evenly, however few are taken."""
_FIRST_QUANTILE: Final = 0.85


class LearnedLookahead(MassEffectLookahead):
    """The value knows only the easier victory. So the plain odds choose the aim, and value a bid for Paragon."""

    def __init__(self, table: Table, actions: list[str], wish: str, value: Value) -> None:
        super().__init__(table, actions, wish)
        self._value = value
        self._is_learned = self._searched and not table.outcome and self._aim.role != missions.PARAGON
        self._optimism = 0.0
        self._hazards: list[int] = []
        self._quantile = _FIRST_QUANTILE
        self._midway: float | None = None
        """The value after the first turn of a playout of two."""
        if self._is_learned:
            log_odds = value.raw(table, SHEPARD)
            self._optimism = max(0.0, _LEAST_LOG_ODDS - log_odds)
            self._scale = uncertainty(win_chance.logistic(log_odds + self._optimism))
            if knowledge.phase_of(table) in ("walk", "aim"):
                self.max_playouts = _MAX_REPEAT_PLAYOUTS

    def deepen(self, scale: float) -> float:
        if not self._is_learned or scale < _SCALE_FOR_TWO_TURNS:
            return 1.0
        self._horizon = 2
        if self.max_playouts == _MAX_REPEAT_PLAYOUTS:
            self.max_playouts *= int(_TWO_TURNS_COST)
        return _TWO_TURNS_COST

    def adjust_secrets(self, world: Table) -> None:
        """Deals this turn's hazard card so that even a few worlds hold mild and harsh ones in their true shares."""
        mate = world.current()
        if mate.card == NO_CARD or mate.foreseen:
            return
        self._hazards = self._hazards or _unseen_by_harm(world)
        card = self._hazards[int(self._quantile * len(self._hazards))]
        self._quantile = (self._quantile + _GOLDEN_STEP) % 1.0
        for holder in world.mates:
            if holder.card == card and not holder.foreseen:
                holder.card, mate.card = mate.card, card
                return
        world.deck[world.deck.index(card)] = mate.card
        mate.card = card

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if self._horizon > 1 and self._midway is None and self._turns_played(world) and is_leaf(world):
            self._midway = self._value_at(world)
        return super().playout_action(world, seat, actions)

    def value(self, world: Table) -> float:
        """Of two turns it takes the mean, since the second adds the luck of its dice."""
        midway, last = self._midway, self._value_at(world)
        self._midway = None
        return last if midway is None else 0.5 * (midway + last)

    def _value_at(self, world: Table) -> float:
        if not self._is_learned or world.outcome or objectives.victory_in_hand(world) is not None:
            return super().value(world)
        return self._scaled(world, win_chance.logistic(self._value.raw(world, SHEPARD) + self._optimism))


class SetUpLookahead:
    """For a choice that outlasts the turn. A playout goes on greedily until a turn begins, in whichever mission."""

    def __init__(self, table: Table, actions: list[str], wish: str, value: Value) -> None:
        self._wish = wish
        self._value = value
        self._missions_played = len(table.progress.history)
        self.max_playouts = _SET_UP_PLAYOUTS
        ratings = greedy.rate(table, actions, wish)
        # A loyalty mission is a gain that the value cannot see, so only greedy's favourite missions are tried.
        least = max(ratings) if knowledge.phase_of(table) == "mission" else min(ratings)
        rated: dict[Candidate, float] = {}
        for index, action in enumerate(actions):
            if ratings[index] >= least:
                rated[(action,)] = _SET_UP_HEAD_START * ratings[index]
        self.candidates = shortlist(rated, len(rated))

    def playout_action(self, world: Table, seat: int, actions: list[str]) -> str:
        if is_leaf(world) or len(world.progress.history) > self._missions_played:
            return STOP
        return best_of(actions, greedy.rate(world, actions, self._wish))

    def value(self, world: Table) -> float:
        """In log-odds, which tell choices apart in an easy mission too."""
        if world.outcome:
            return MAX_LOG_ODDS if world.outcome in missions.VICTORIES else -MAX_LOG_ODDS
        return self._value.raw(world, SHEPARD)


def _unseen_by_harm(table: Table) -> list[int]:
    """The hazard cards that the squad has not seen, the mildest first."""
    unseen = table.deck + [mate.card for mate in table.mates if mate.card != NO_CARD and not mate.foreseen]
    awake = table.visible_enemies()
    harms: list[tuple[int, int]] = []
    for index in unseen:
        card = table.box.cards[index]
        harms.append((card.spawn + sum([foe.attack() for foe in awake if enemies.is_activated(card, foe)]), index))
    return [index for _, index in sorted(harms)]
