"""What a review measures a position in: a learned value, the game's own estimate, or how games from there end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from startable.bots.values import learned_value
from startable.engine import internal
from startable.engine.game import Game
from startable.engine.hindsight import Valuation, hindsight_of
from startable.engine.hooks.value import CHANCE, Value
from startable.engine.state import State
from startable.review.report import Method, Unit

Values = list[float]
"""One for each seat."""

_FINAL_SCORE = "Expected final score"


@dataclass(frozen=True)
class Measure:
    method: Method
    unit: Unit
    title: str
    final: Callable[[Any], Values]
    """Values the world in which a playout ends."""
    is_settled: Callable[[Any], bool] = lambda world: world.ending is not None
    """Whether a playout ends here."""
    early: Callable[[Any], Values | None] = lambda world: None
    """Values a world at which a playout may stop before the end, and no other."""
    span: float | None = 1.0
    """About the difference between a good game and a bad one. None where that is a share of the usual score."""


def measure_for(game: Game, states: Sequence[State]) -> Measure:
    """The best measure that holds for all of these states."""
    valuation, value = hindsight_of(game).valuation(), learned_value(game)
    plain = _by_ending(game, valuation)
    if value and _is_of_the_whole_game(value, states):
        return _learned(value)
    if estimate := valuation.estimate:
        return replace(
            plain,
            method="estimate",
            unit="points",
            title=estimate.title,
            final=estimate.of,
            early=lambda world: estimate.of(world) if estimate.holds_at(world) else None,
            span=estimate.span,
        )
    return plain


def _is_of_the_whole_game(value: Value, states: Sequence[State]) -> bool:
    """An outcome that is settled and then open again is that of a part, such as one mission of a campaign."""
    settled = [value.features.outcome(internal.world(state), 0) is not None for state in states]
    return settled == sorted(settled)


def _learned(value: Value) -> Measure:
    features = value.features

    def early(world: Any) -> Values | None:
        return value.of_seats(world) if features.is_leaf(world) else None

    def is_settled(world: Any) -> bool:
        return world.ending is not None or features.outcome(world, 0) is not None

    if features.predicts == CHANCE:
        return Measure("learned", "chances", f"Chance of {features.goal}", value.of_seats, is_settled, early)
    return Measure("learned", "points", _FINAL_SCORE, value.of_seats, is_settled, early, span=None)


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
