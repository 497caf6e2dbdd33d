"""What a review measures a position in: a learned value, the game's own estimate, or how games from there end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from startable.bots.values import learned_value
from startable.engine import internal
from startable.engine.game import Game
from startable.engine.hindsight import Valuation
from startable.engine.hooks.value import CHANCE, Value
from startable.review.report import Method, Unit

Values = list[float]
"""One for each seat."""

_FINAL_SCORE = "Expected final score"


@dataclass(frozen=True)
class Measure:
    method: Method
    unit: Unit
    title: str
    of: Callable[[Any], Values]
    """Values a world that is a leaf, or is settled."""
    is_leaf: Callable[[Any], bool] = lambda world: False
    is_settled: Callable[[Any], bool] = lambda world: world.ending is not None
    """Whether what is measured has been decided. In a campaign, the next mission opens it again."""
    span: float | None = 1.0
    """About the difference between a good game and a bad one. None where that is a share of the usual score."""


def measure_for(game: Game, valuation: Valuation) -> Measure:
    if value := learned_value(game):
        return _learned(value)
    if estimate := valuation.estimate:
        return Measure("estimate", "points", estimate.title, estimate.of, estimate.holds_at, span=estimate.span)
    return _by_ending(game, valuation)


def _learned(value: Value) -> Measure:
    features = value.features

    def is_settled(world: Any) -> bool:
        return world.ending is not None or features.outcome(world, 0) is not None

    if features.predicts == CHANCE:
        return Measure("learned", "chances", f"Chance of {features.goal}", value.of_seats, features.is_leaf, is_settled)
    return Measure("learned", "points", _FINAL_SCORE, value.of_seats, features.is_leaf, is_settled, span=None)


def _by_ending(game: Game, valuation: Valuation) -> Measure:
    seats, cooperative = range(game.players), internal.title(game).cooperative

    def scores(world: Any) -> Values:
        return [float(score) for score in internal.rules(game).scores(world)]

    def shares_of_the_win(world: Any) -> Values:
        winners = world.winners if world.ending not in valuation.lesser_wins else ()
        if cooperative:
            return [float(bool(winners))] * game.players
        return [1 / len(winners) if seat in winners else 0.0 for seat in seats]

    if game.players == 1 and not cooperative:
        return Measure("playouts", "points", _FINAL_SCORE, scores, span=None)
    return Measure("playouts", "chances", f"Chance of {valuation.goal}", shares_of_the_win)
