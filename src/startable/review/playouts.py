"""Plays games on with the greedy bot, within a budget of work.

Work is counted in actions and never in seconds, so the same record gives the same review on any computer.
"""

import statistics
from collections.abc import Callable, Sequence
from random import Random

from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.game import Game
from startable.engine.hindsight import Valuation
from startable.engine.state import State
from startable.review.measures import Measure, Values

_MAX_ACTIONS = 4000
"""A playout that has not ended by then is valued as it stands."""
_OVERHEAD = 3
"""What resampling and valuing cost, in actions."""
_GAMES_FOR_A_SPAN = 4
_SPAN_OF_A_SCORE = 0.5


class Budget:
    """Some work to spend. `on_spend` is told of each amount, and at the end of a `with` of what was not needed."""

    def __init__(self, work: float, on_spend: Callable[[float], None] = lambda amount: None) -> None:
        self.left = work
        self._on_spend = on_spend

    def spend(self, work: float) -> None:
        self._on_spend(min(work, max(0.0, self.left)))
        self.left -= work

    def __enter__(self) -> "Budget":
        return self

    def __exit__(self, *error: object) -> None:
        self.spend(max(0.0, self.left))


class Playouts:
    def __init__(self, game: Game, measure: Measure, valuation: Valuation, seconds_an_action: float) -> None:
        self.measure = measure
        self._valuation = valuation
        self._judgement = internal.judgement(game)
        self._seconds = seconds_an_action
        self.span = measure.span or self._span_of_scores(game)
        """What thresholds and priors are shares of: 1 for chances."""

    def value(self, state: State, seat: int, line: Sequence[str], seed: int, budget: Budget) -> Values:
        """Plays the line and on, in a world resampled for the seat. One seed gives each line the same dice."""
        state, ties = state.resample(seat, seed), Random(seed)
        world, offers, rate = internal.world(state), internal.offers, self._judgement.rate
        # What is chosen at the same time as the others is often a plan, whose worth shows by the next such phase.
        planning = world.lanes if line else []
        for action in line:
            if action not in offers(state)[seat]:
                break
            self._take(state, seat, action)
        actions, least = 0, self._valuation.horizon if line else self._valuation.chart_horizon
        while not self.measure.is_settled(world) and actions < _MAX_ACTIONS:
            may_stop = actions >= least and (not planning or (world.lanes and world.lanes is not planning))
            if may_stop and self.measure.is_leaf(world):
                break
            mover = seat if offers(state)[seat] else state.to_act[0]
            legal = offers(state)[mover]
            action = legal[0] if len(legal) == 1 else best_rated(legal, rate(world, mover, legal, {}), ties)
            self._take(state, mover, action)
            actions += 1
        budget.spend(len(line) + actions + _OVERHEAD)
        return self.measure.of(world)

    def _take(self, state: State, seat: int, action: str) -> None:
        timed = state.deadline is not None
        state.apply(seat, action)
        if timed:
            state.advance(self._seconds)

    def _span_of_scores(self, game: Game) -> float:
        scores = [self.value(game.new(seed), 0, (), seed, Budget(0))[0] for seed in range(_GAMES_FOR_A_SPAN)]
        return max(1.0, _SPAN_OF_A_SCORE * abs(statistics.fmean(scores)))


def best_rated(actions: list[str], ratings: list[float], ties: Random) -> str:
    best = max(ratings)
    if ratings.count(best) == 1:
        return actions[ratings.index(best)]
    return ties.choice([action for action, rating in zip(actions, ratings, strict=True) if rating == best])


def world_seed(purpose: str, step: int, number: int) -> int:
    """Each purpose has worlds of its own, so a loss is never measured in those that made it look large."""
    return derive_seed(number, f"{purpose}/{step}")
