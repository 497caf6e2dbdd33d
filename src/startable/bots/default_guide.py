"""The guides for a game that has none. They play greedily: to the end, or with weights only a few actions ahead."""

import math
import sys
from collections.abc import Mapping

from startable.engine import internal
from startable.engine.features import chance_of
from startable.engine.game import Game
from startable.engine.hooks.search import STOP, Candidate, Lookahead
from startable.engine.hooks.value import POINTS, Value
from startable.engine.world import World

_MAX_CANDIDATES = 8
_BEST_PRIOR = 0.5
"""The prior of the best-rated actions, in wins."""
_POINT_VALUE = 0.001
"""What a point of score is worth beside a win. It decides where every candidate wins, or none."""
_ACTIONS_A_SEAT = 2
"""The length of a playout to a learned value, at the usual budget."""


class DefaultGuide:
    iterations = 64

    def __init__(self, game: Game) -> None:
        self._game = game

    def lookahead(self, world: World, seat: int, actions: list[str], wishes: Mapping[str, str]) -> Lookahead:
        return _GreedyLookahead(self._game, world, seat, actions, wishes)


class _GreedyLookahead:
    max_playouts = sys.maxsize

    def __init__(self, game: Game, world: World, seat: int, actions: list[str], wishes: Mapping[str, str]) -> None:
        self._game = game
        self._seat = seat
        self._wishes = wishes
        self._ratings = dict(zip(actions, internal.judgement(game).rate(world, seat, actions, wishes), strict=True))
        self.candidates = self.broader(1)

    def broader(self, breadth: int) -> dict[Candidate, float]:
        ratings = self._ratings
        ranked = sorted(ratings, key=ratings.__getitem__, reverse=True)[: _MAX_CANDIDATES * breadth]
        return {(action,): _BEST_PRIOR * (ratings[action] == ratings[ranked[0]]) for action in ranked}

    def playout_action(self, world: World, seat: int, actions: list[str]) -> str:
        ratings = internal.judgement(self._game).rate(world, seat, actions, self._wishes)
        return actions[ratings.index(max(ratings))]

    def value(self, world: World) -> float:
        shares = 1 if internal.title(self._game).cooperative else len(world.winners)
        won = 1 / shares if self._seat in world.winners else 0.0
        return won + _POINT_VALUE * internal.rules(self._game).scores(world)[self._seat]


class DefaultLearnedGuide:
    iterations = 64

    def __init__(self, game: Game, value: Value) -> None:
        self._game = game
        self._value = value

    def lookahead(self, world: World, seat: int, actions: list[str], wishes: Mapping[str, str]) -> Lookahead:
        return _ShortLookahead(self._game, world, seat, actions, wishes, self._value)


class _ShortLookahead(_GreedyLookahead):
    def __init__(
        self, game: Game, world: World, seat: int, actions: list[str], wishes: Mapping[str, str], value: Value
    ) -> None:
        super().__init__(game, world, seat, actions, wishes)
        self._value = value
        self._horizon = _ACTIONS_A_SEAT * game.players
        self._playing: World | None = None
        self._played = 0
        """The actions so far in the playout of that world."""

    def deepen(self, scale: float) -> float:
        depth = max(1, math.floor(math.log(scale, 8)) + 1)
        self._horizon *= depth
        return depth

    def playout_action(self, world: World, seat: int, actions: list[str]) -> str:
        if world is not self._playing:
            self._playing, self._played = world, 0
        if self._played >= self._horizon and self._value.features.is_leaf(world):
            return STOP
        self._played += 1
        return super().playout_action(world, seat, actions)

    def value(self, world: World) -> float:
        value, seat = self._value, self._seat
        if value.features.predicts == POINTS or value.features.outcome(world, seat) is not None:
            worth = value.of(world, seat)
        else:
            worth = chance_of(value.raw(world, seat))  # the rivals' rows would cost as much again, and add little
        return worth + _POINT_VALUE * internal.rules(self._game).scores(world)[seat]
