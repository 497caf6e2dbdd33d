"""Finds which of a seat's choices lost something, and how much.

The played line and its alternatives are played out in the same worlds, with the same dice. A screening spends its
worlds on the choices that may yet prove costly, and picks each one's better line. The best of many noisy figures is
too high, so each suspect's loss is then measured in fresh worlds, whose number is fixed beforehand.
"""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from startable.review.alternatives import Alternative
from startable.review.history import Choice
from startable.review.measures import Values
from startable.review.playouts import Budget, Playouts, world_seed

# Sizes are shares of `Playouts.span`.
MIN_LOSS = 0.02
_USUAL_LOSS, _DOUBTFUL_LOSS = 0.04, 0.16
"""Before any playout: the standard deviation of a choice's loss, with no doubt and with most."""
_NOISE_TO_THE_END, _NOISE_WITH_A_VALUE = 0.5, 0.15
"""Likewise, that of the difference between two lines in one world."""
_NOISE_WEIGHT = 3
"""How many worlds that guess counts for. A few equal results are then not taken for certainty."""

_SCREENING_SHARE = 0.45
_WORLDS_AT_A_TIME = 4
_WORLDS_FOR_ALL_LINES = 24
_MAX_SCREENING_WORLDS = 160
_OPTIMISM = 1.5
"""A choice is screened on by what it may have lost: its estimate, and this many standard errors."""
_NEARLY_AS_GOOD = 0.75
_MIN_WORLDS, _MAX_WORLDS = 12, 600
_PRECISION = 7
"""Measuring aims at a standard error of the loss over this."""
_CLEAR = 2.5
"""A loss of this many standard errors is not noise."""


@dataclass(frozen=True)
class Loss:
    choice: Choice
    alternative: Alternative
    better: Values
    played: Values
    error: float
    """The standard error of `size`."""

    @property
    def before(self) -> float:
        return self.better[self.choice.seat]

    @property
    def size(self) -> float:
        return self.before - self.played[self.choice.seat]

    @property
    def step(self) -> int:
        return self.choice.decisions[self.alternative.parts_at].step


def find(doubted: Sequence[tuple[Choice, list[Alternative]]], playouts: Playouts, budget: Budget) -> list[Loss]:
    """The losses that are clear, the largest first."""
    suspects = [_Suspect(choice, alternatives, playouts) for choice, alternatives in doubted]
    least = MIN_LOSS * playouts.span
    _screen(suspects, least, budget)
    likely = [each for each in suspects if each.worlds and each.estimate >= max(least, each.error / 2)]
    likely.sort(key=lambda suspect: suspect.estimate, reverse=True)
    losses = []
    for rank, suspect in enumerate(likely):
        # A suspect leaves the others as much as their estimates ask for, but never needs to leave more than half.
        share = max(0.5, suspect.estimate / sum(other.estimate for other in likely[rank:]))
        worlds = min(suspect.worlds_needed(least), int(share * budget.left / suspect.cost_of_a_world))
        if worlds >= _MIN_WORLDS:
            losses.append(suspect.measure(worlds, budget))
    clear = [loss for loss in losses if loss.size >= max(least, _CLEAR * loss.error)]
    return sorted(clear, key=lambda loss: loss.size, reverse=True)


def _screen(suspects: Sequence["_Suspect"], least: float, budget: Budget) -> None:
    reserve = (1 - _SCREENING_SHARE) * budget.left
    queue = [(-suspect.may_have_lost, number) for number, suspect in enumerate(suspects)]
    heapq.heapify(queue)
    while queue and budget.left > reserve:
        number = heapq.heappop(queue)[1]
        suspect = suspects[number]
        suspect.screen(budget)
        settled = suspect.worlds >= _MIN_WORLDS and suspect.estimate > _CLEAR * suspect.error
        if not settled and suspect.worlds < _MAX_SCREENING_WORLDS and suspect.may_have_lost > least:
            heapq.heappush(queue, (-suspect.may_have_lost, number))


class _Suspect:
    """A choice, with what the screening has shown of it so far."""

    def __init__(self, choice: Choice, alternatives: list[Alternative], playouts: Playouts) -> None:
        self._choice, self._playouts = choice, playouts
        self._gains: dict[Alternative, list[float]] = {alternative: [] for alternative in alternatives}
        self._better = alternatives[0]
        doubt, to_the_end = max(each.doubt for each in alternatives), playouts.measure.method == "playouts"
        self._prior_error = playouts.span * (_USUAL_LOSS + doubt * (_DOUBTFUL_LOSS - _USUAL_LOSS))
        self._prior_noise = playouts.span * (_NOISE_TO_THE_END if to_the_end else _NOISE_WITH_A_VALUE)
        self.worlds = 0
        self.estimate, self.error = 0.0, self._prior_error
        self.cost_of_a_world = 1.0
        """For two lines."""

    @property
    def may_have_lost(self) -> float:
        return self.estimate + _OPTIMISM * self.error

    def screen(self, budget: Budget) -> None:
        """Plays a few more worlds, and weighs all of them against the prior."""
        before, seat = budget.left, self._choice.seat
        for number in range(self.worlds, self.worlds + _WORLDS_AT_A_TIME):
            played = self._value(self._choice.actions, "screen", number, budget)[seat]
            for alternative, gains in self._gains.items():
                gains.append(self._value(alternative.actions, "screen", number, budget)[seat] - played)
        self.worlds += _WORLDS_AT_A_TIME
        self.cost_of_a_world = 2 * (before - budget.left) / _WORLDS_AT_A_TIME / (1 + len(self._gains))
        self._better = self._best_alternative()
        gains = self._gains[self._better]
        if self.worlds >= _WORLDS_FOR_ALL_LINES:
            self._gains = {self._better: gains}
        evidence = self.worlds / self._variance(gains)
        self.error = (evidence + self._prior_error**-2) ** -0.5
        self.estimate = fmean(gains) * evidence * self.error**2

    def worlds_needed(self, least: float) -> int:
        error = max(self.estimate / _PRECISION, least / _CLEAR)
        return min(_MAX_WORLDS, max(2 * _MIN_WORLDS, math.ceil(self._variance(self._gains[self._better]) / error**2)))

    def measure(self, worlds: int, budget: Budget) -> Loss:
        seat = self._choice.seat
        better, played = (
            [self._value(line, "measure", number, budget) for number in range(worlds)]
            for line in (self._better.actions, self._choice.actions)
        )
        variance = self._variance([one[seat] - other[seat] for one, other in zip(better, played, strict=True)])
        return Loss(self._choice, self._better, means(better), means(played), math.sqrt(variance / worlds))

    def _value(self, line: Sequence[str], purpose: str, number: int, budget: Budget) -> Values:
        first = self._choice.decisions[0]
        return self._playouts.value(
            first.known, self._choice.seat, line, world_seed(purpose, first.step, number), budget
        )

    def _best_alternative(self) -> Alternative:
        """Of those nearly as good as the best, the one that parts latest, since that is nearest to the fault."""
        totals = {alternative: sum(gains) for alternative, gains in self._gains.items()}
        best = max(totals.values())
        good = [each for each in totals if totals[each] >= min(best, _NEARLY_AS_GOOD * best)]
        return max(good, key=lambda each: (each.parts_at, totals[each]))

    def _variance(self, gains: Sequence[float]) -> float:
        mean = fmean(gains)
        squares = sum((gain - mean) ** 2 for gain in gains)
        return (squares + _NOISE_WEIGHT * self._prior_noise**2) / (len(gains) - 1 + _NOISE_WEIGHT)


def means(samples: Sequence[Values]) -> Values:
    return [fmean(of_a_seat) for of_a_seat in zip(*samples, strict=True)]
