"""How the seats stood through a game."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, variance

from startable.engine.state import State
from startable.review.losses import Loss, means
from startable.review.measures import Values
from startable.review.playouts import Budget, Playouts, world_seed

_MIN_POINTS, _MAX_POINTS = 8, 100
_WORLDS_TO_THE_END, _WORLDS_WITH_A_VALUE = 80, 12
"""The worlds that a point should have. A small budget has fewer points before it has fewer of these."""
_MAX_WORLDS = 4
"""As a multiple of those."""


def standings(states: Mapping[int, State], playouts: Playouts, budget: Budget) -> tuple[dict[int, Values], float]:
    """Values some of the states, evenly spaced, with the first and the last. Also gives their usual standard error.

    The worlds are resampled for each seat in turn, so a card counts from when somebody knows of it.
    """
    steps = list(states)
    wanted = _WORLDS_TO_THE_END if playouts.measure.method == "playouts" else _WORLDS_WITH_A_VALUE
    players = states[steps[0]].game.players

    def value(step: int, number: int) -> Values:
        return playouts.value(states[step], number % players, (), world_seed("chart", 0, number), budget)

    before, trial = budget.left, _spread(steps, _MIN_POINTS)
    for step in trial:
        value(step, 0)
    points = budget.left / wanted / ((before - budget.left) / len(trial))
    samples: dict[int, list[Values]] = {step: [] for step in _spread(steps, min(_MAX_POINTS, max(_MIN_POINTS, points)))}
    for number in range(_MAX_WORLDS * wanted):
        if budget.left <= 0 and number > 1 and number % players == 0:
            break
        for step, values in samples.items():
            values.append(value(step, number))
    error = math.sqrt(fmean(variance([each[0] for each in values]) / len(values) for values in samples.values()))
    return {step: means(values) for step, values in samples.items()}, error


def with_losses(chart: Mapping[int, Values], losses: Sequence[Loss]) -> dict[int, Values]:
    """The chart with each loss as a drop of its own size. `losses` has the largest first, which prevails."""
    spans = [range(loss.step, loss.choice.decisions[-1].step + 2) for loss in losses]
    drawn = {step: values for step, values in chart.items() if not any(step in span for span in spans)}
    for loss in reversed(losses):
        drawn |= {loss.step: loss.better, loss.step + 1: loss.played}
    return dict(sorted(drawn.items()))


def _spread(steps: list[int], most: float) -> list[int]:
    count = int(most)
    return sorted({steps[round(place * (len(steps) - 1) / (count - 1))] for place in range(count)})
