"""Which guide a search follows in a game: the plain one, or one with shipped or trained weights."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from startable.bots import values
from startable.bots.default_guide import DefaultGuide, DefaultLearnedGuide
from startable.bots.weights import Weights
from startable.engine import internal
from startable.engine.errors import BadInput, quote
from startable.engine.game import Game
from startable.engine.hooks.search import SearchGuide

logger = logging.getLogger(__name__)

GuideFor = Callable[[Game], SearchGuide]


def plain_guide(game: Game) -> SearchGuide:
    """The guide that uses no weights."""
    judgement = internal.judgement(game)
    return judgement if isinstance(judgement, SearchGuide) else DefaultGuide(game)


def search_guide(game: Game) -> SearchGuide:
    """The guide of `search`. It uses the game's shipped weights where they fit."""
    value = values.learned_value(game)
    return plain_guide(game) if value is None else _guided_by(game, value)


def ignores_weights(game: Game) -> bool:
    """Whether the game's search keeps to its plain guide, whatever the value."""
    value = values.LearnedValue(game, values.features_of(game), values.weights_for([game], [], 0.0, [], []))
    return value.guide is plain_guide(game)


@dataclass(frozen=True)
class Trained:
    """The `GuideFor` of a trained file. In a version of its game that it does not fit, it says so and is `search`."""

    weights: Weights
    name: str

    def check(self, game: Game) -> None:
        if self.weights.game != game.id:
            raise BadInput(f"{self.name} was trained for {quote(self.weights.game)}, so it cannot play {game.id!r}.")

    def __call__(self, game: Game) -> SearchGuide:
        self.check(game)
        value = values.value_with(game, self.weights)
        if value is not None:
            return _guided_by(game, value)
        _warn_once(f"{self.name} was trained for {values.misfit(game, self.weights)}, so search plays in its place.")
        return search_guide(game)


def _guided_by(game: Game, value: values.LearnedValue) -> SearchGuide:
    return value.guide or DefaultLearnedGuide(game, value)


@lru_cache(maxsize=64)
def _warn_once(sentence: str) -> None:
    logger.warning("%s", sentence)
