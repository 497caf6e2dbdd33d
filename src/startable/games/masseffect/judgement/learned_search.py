"""Guides the search where learned weights fit: a playout is worth the mission's prospects."""

from typing import Final

from startable.engine.hooks.search import STOP, Candidate
from startable.engine.hooks.value import Value
from startable.games.masseffect.judgement import greedy
from startable.games.masseffect.judgement.destination import pursued_victory
from startable.games.masseffect.judgement.learned_value import is_leaf
from startable.games.masseffect.judgement.prospects import Prospects
from startable.games.masseffect.judgement.search import MassEffectLookahead
from startable.games.masseffect.rules import enemies, knowledge, missions
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.rules.table import NO_CARD, Table
from startable.kit.ratings import best_of, shortlist

SET_UP_PHASES: Final = ("mission", "squad", "deploy", "unlock")
_SET_UP_PLAYOUTS: Final = 8
_SET_UP_HEAD_START: Final = 0.02
"""In victories over all playouts, for each point of greedy's rating."""
_MAX_REPEAT_PLAYOUTS: Final = 5
"""For a target or a path. The hazard cards are dealt evenly, so fewer will do than in the plain search."""
_PARAGON_IN_REACH: Final = 0.4
"""From this plain chance of Paragon on, greedy's ratings serve that victory."""
_SCALE_FOR_TWO_TURNS: Final = 8.0
_TWO_TURNS_COST: Final = 4.0
_GOLDEN_STEP: Final = 0.6180339887498949
"""The fractions of its multiples are spread evenly, however few are taken."""
_FIRST_QUANTILE: Final = 0.85


class LearnedLookahead(MassEffectLookahead):
    def __init__(self, table: Table, actions: list[str], wish: str, value: Value) -> None:
        self._prospects = Prospects(value, wish)
        super().__init__(table, actions, wish)
        self._hazards: list[int] = []
        self._quantile = _FIRST_QUANTILE
        self._midway: float | None = None
        """The value after the first turn of a playout of two."""
        if knowledge.phase_of(table) in ("walk", "aim"):
            self.max_playouts = _MAX_REPEAT_PLAYOUTS

    def deepen(self, scale: float) -> float:
        if not self._searched or scale < _SCALE_FOR_TWO_TURNS:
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
        return self._scaled(world, self._prospects.of(world))

    def _aim_and_scale(self, table: Table) -> tuple[Objective, float]:
        paragon, scale = self._prospects.start_from(table)
        return pursued_victory(table, missions.PARAGON if paragon > _PARAGON_IN_REACH else self._wish), scale

    def _value_of_playing_on(self, table: Table, paragon: Objective) -> float:
        played_on = table.copy_pieces(table.chance)
        played_on.achieved |= table.mission.victories[-1].bit
        return self._prospects.of(played_on)


class SetUpLookahead:
    """For a choice that outlasts the turn. A playout goes on greedily until a turn begins, in whichever mission."""

    def __init__(self, table: Table, actions: list[str], wish: str, value: Value) -> None:
        self._wish = wish
        self._prospects = Prospects(value, wish)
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
        return self._prospects.of(world)


def _unseen_by_harm(table: Table) -> list[int]:
    """The hazard cards that the squad has not seen, the mildest first."""
    unseen = table.deck + [mate.card for mate in table.mates if mate.card != NO_CARD and not mate.foreseen]
    awake = table.visible_enemies()
    harms: list[tuple[int, int]] = []
    for index in unseen:
        card = table.box.cards[index]
        harms.append((card.spawn + sum([foe.attack() for foe in awake if enemies.is_activated(card, foe)]), index))
    return [index for _, index in sorted(harms)]
