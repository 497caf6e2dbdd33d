"""Learned values: whether weights fit a game, and what they make of a position."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from cachetools import LRUCache

from startable.bots.default_features import DefaultFeatures
from startable.bots.weights import HiddenUnit, TrainedSetUp, Weights, shipped
from startable.engine import internal
from startable.engine.content_versions import play_digest
from startable.engine.features import Row, chance_of
from startable.engine.game import Game
from startable.engine.hooks.search import SearchGuide
from startable.engine.hooks.value import CHANCE, Features, UsesValue
from startable.engine.options import describe_options

_WEIGHTS_KEPT = 16
"""For each game."""


class LearnedValue:
    """A `Value`."""

    def __init__(self, game: Game, features: Features, weights: Weights) -> None:
        self.features = features
        self._judgement = internal.judgement(game)
        self._seats = range(game.players)
        self._shared = shares_one_win(game, features)
        self._sharpness = weights.sharpness
        known = {name: place for place, name in enumerate(weights.features)}
        places = [known.get(name, -1) for name in features.names]
        self.linear = linear = [weights.linear[place] if place >= 0 else 0.0 for place in places]
        self.is_linear = not weights.hidden
        self._of_row: Callable[[Row], float] = lambda row: weights.bias + row.dot(linear)
        if weights.hidden:
            from startable.bots.network import Network  # the server's own process never needs NumPy

            self._of_row = Network(weights, places).of_row

    @cached_property
    def guide(self) -> SearchGuide | None:
        """The game's own guide for this value, if it has one."""
        return self._judgement.guided_by(self) if isinstance(self._judgement, UsesValue) else None

    def of(self, world: Any, seat: int) -> float:
        return self.of_seats(world)[seat] if self._shared else self._alone(world, seat)

    def of_seats(self, world: Any) -> list[float]:
        if not self._shared:
            return [self._alone(world, seat) for seat in self._seats]
        if self.features.outcome(world, 0) is not None:
            return as_shares([self._alone(world, seat) for seat in self._seats])
        return as_shares([chance_of(self.raw(world, seat)) ** self._sharpness for seat in self._seats])

    def raw(self, world: Any, seat: int) -> float:
        row = Row()
        self.features.describe(world, seat, row)
        return self._of_row(row)

    def of_row(self, row: Row) -> float:
        return self._of_row(row)

    def _alone(self, world: Any, seat: int) -> float:
        outcome = self.features.outcome(world, seat)
        if outcome is not None:
            return outcome
        return chance_of(self.raw(world, seat)) if self.features.predicts == CHANCE else self.raw(world, seat)


def as_shares(chances: list[float]) -> list[float]:
    total = sum(chances)
    return [chance / total for chance in chances] if total else chances


def shares_one_win(game: Game, features: Features) -> bool:
    """Whether the seats' values are rivals' chances, which add up to 1."""
    return features.predicts == CHANCE and game.players > 1 and not internal.title(game).cooperative


class _Known:
    """What has been worked out for one game. Nothing here refers to the game, so it goes when the game does."""

    def __init__(self, game: Game) -> None:
        part = internal.title(game).part("value")
        make = getattr(part, "features", None)  # another package's game may have a `value` of its own meaning
        self.features: Features = make(internal.rules(game)) if make else DefaultFeatures(game)
        self.digest = play_digest(internal.content(game))
        self.values: LRUCache[Weights, LearnedValue | None] = LRUCache(_WEIGHTS_KEPT)


_known: WeakKeyDictionary[Game, _Known] = WeakKeyDictionary()


def _known_of(game: Game) -> _Known:
    if game not in _known:
        _known[game] = _Known(game)
    return _known[game]


def features_of(game: Game) -> Features:
    return _known_of(game).features


def _set_up_of(game: Game) -> TrainedSetUp:
    """The game's players, and those of its options that matter to weights."""
    chosen, free = game.options, features_of(game).any_options
    options = describe_options(internal.title(game), internal.content(game))
    names = [option.name for option in options if option.name not in free and chosen[option.name] != option.default]
    return TrainedSetUp(game.players, {name: chosen[name] for name in names})


def weights_for(
    games: Sequence[Game],
    names: list[str],
    bias: float,
    linear: list[float],
    hidden: list[HiddenUnit],
    sharpness: float = 1.0,
    command: str = "",
) -> Weights:
    """Labels the numbers so that they fit these set-ups of one game and content."""
    known = _known_of(games[0])
    set_ups = {msgspec.json.encode(set_up): set_up for set_up in map(_set_up_of, games)}
    return Weights(
        game=games[0].id,
        command=command,
        content=known.digest,
        set_ups=list(set_ups.values()),
        version=known.features.version,
        predicts=known.features.predicts,
        sharpness=sharpness,
        features=names,
        bias=bias,
        linear=linear,
        hidden=hidden,
    )


def misfit(game: Game, weights: Weights) -> str | None:
    """What the weights were trained for, where that is not this game. None if they fit."""
    if weights.game != game.id:
        return "another game"
    known = _known_of(game)
    if weights.content != known.digest:
        return "other content"
    if all(set_up.players != game.players for set_up in weights.set_ups):
        return "another number of players"
    if _set_up_of(game) not in weights.set_ups:
        return "other options"
    if (weights.version, weights.predicts) != (known.features.version, known.features.predicts):
        return "another version of the game's features"
    return None


def value_with(game: Game, weights: Weights) -> LearnedValue | None:
    """None if the weights do not fit."""
    known = _known_of(game)
    if weights not in known.values:
        known.values[weights] = None if misfit(game, weights) else LearnedValue(game, known.features, weights)
    return known.values[weights]


def learned_value(game: Game) -> LearnedValue | None:
    """The value from the first of the game's shipped weights that fit it, if any do."""
    return next(filter(None, (value_with(game, weights) for weights in shipped(internal.title(game)))), None)
