"""How the seats stood through a game."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from statistics import fmean, variance

from startable.engine import internal
from startable.engine.hindsight import hindsight_of
from startable.engine.state import State
from startable.review.losses import Loss, means
from startable.review.measures import Measure, Values
from startable.review.playouts import Budget, Playouts, world_seed

_MIN_POINTS, _MAX_POINTS = 8, 100
_WORLDS_TO_THE_END, _WORLDS_WITH_A_VALUE = 80, 20
"""The worlds that a point should have. A small budget has fewer points before it has fewer of these."""
_MAX_WORLDS = 2
"""As a multiple of those."""


def standings(
    states: Mapping[int, State], needed: Collection[int], playouts: Playouts, budget: Budget
) -> tuple[dict[int, Values], float]:
    """Values the needed steps, and some others evenly spaced. Also gives their usual standard error.

    The worlds are resampled for each seat in turn, so a card counts from when somebody knows of it.
    """
    steps = _steadiest(states, playouts.measure)
    wanted = _WORLDS_TO_THE_END if playouts.measure.method == "playouts" else _WORLDS_WITH_A_VALUE
    players = states[steps[0]].game.players

    def value(step: int, number: int) -> Values:
        return playouts.value(states[step], number % players, (), world_seed("chart", 0, number), budget)

    before, trial = budget.left, _spread(steps, _MIN_POINTS)
    for step in trial:
        value(step, 0)
    points = int(budget.left / wanted / ((before - budget.left) / len(trial)))
    chosen = _spread(steps, min(_MAX_POINTS, max(_MIN_POINTS, points))) | set(needed)
    samples: dict[int, list[Values]] = {step: [] for step in sorted(chosen)}
    for number in range(_MAX_WORLDS * wanted):
        if budget.left <= 0 and number > 1 and number % players == 0:
            break
        for step, values in samples.items():
            values.append(value(step, number))
    error = math.sqrt(fmean(variance([each[0] for each in values]) / len(values) for values in samples.values()))
    return {step: means(values) for step, values in samples.items()}, error


def with_losses(chart: Mapping[int, Values], losses: Sequence[Loss], further: int) -> dict[int, Values]:
    """The chart with each loss as a drop of its own size. Where two meet, the larger prevails.

    A loss was measured `further` actions further ahead than a point, so it replaces the points that it saw past.
    """
    spans = [range(loss.step, loss.choice.decisions[-1].step + 1 + further) for loss in losses]
    drawn = {step: values for step, values in chart.items() if not any(step in span for span in spans)}
    for loss in sorted(losses, key=lambda loss: loss.size):
        drawn |= {loss.step: loss.better, loss.step + 1: loss.played}
    return dict(sorted(drawn.items()))


def _steadiest(states: Mapping[int, State], measure: Measure) -> list[int]:
    """Leaves, or else the starts of turns, if there are enough. In mid-turn, greedy would finish a player's plan."""
    worlds = {step: internal.world(state) for step, state in states.items()}
    turn = hindsight_of(states[0].game).turn
    leaves = [step for step, world in worlds.items() if measure.is_leaf(world)]
    starts = [next(steps) for _, steps in groupby(worlds, lambda step: turn(worlds[step]))]
    return next((steps for steps in (leaves, starts) if len(steps) >= _MIN_POINTS), list(states))


def _spread(steps: list[int], count: int) -> set[int]:
    return {steps[round(place * (len(steps) - 1) / (count - 1))] for place in range(count)}
