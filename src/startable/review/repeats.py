"""Makes one mistake of a chance that was missed again and again.

Where neither the value nor greedy sees a good move, each miss seems to lose it for good, though it stays open. So
the losses of those misses would add up to far more than their player ever had.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from startable.review.history import Choice
from startable.review.losses import Loss
from startable.review.measures import Values

_MAX_CHOICES_BETWEEN = 12
"""About two rounds. After that, the same move is seldom the same chance."""


@dataclass(frozen=True)
class MissedChance:
    """The losses of one seat that had the same better move, in the order of play. Most have only one."""

    losses: list[Loss]

    @property
    def shown(self) -> Loss:
        """Of the losses that are at least half the largest, the one that had most on offer."""
        largest = max(loss.size for loss in self.losses)
        return max((loss for loss in self.losses if 2 * loss.size >= largest), key=lambda loss: loss.before)

    @property
    def size(self) -> float:
        """The fall from what was on offer to the worst that was left, as far as the losses explain it."""
        after = min(loss.before - loss.size for loss in self.losses)
        return min(self.shown.before - after, sum(loss.size for loss in self.losses))

    @property
    def error(self) -> float:
        return math.hypot(*(loss.error for loss in self.losses))

    def changes(self) -> Values:
        """What it did to each seat."""
        share = self.size / sum(loss.size for loss in self.losses)
        seats = range(len(self.losses[0].played))
        return [share * sum(loss.played[seat] - loss.better[seat] for loss in self.losses) for seat in seats]


def joined(losses: Sequence[Loss], choices: Sequence[Choice]) -> list[MissedChance]:
    """Joins one seat's losses, given all its choices. The costliest comes first."""
    runs: list[list[Loss]] = []
    for loss in sorted(losses, key=lambda loss: loss.step):
        run = next((run for run in reversed(runs) if _repeats(run[-1], loss, choices)), None)
        if run:
            run.append(loss)
        else:
            runs.append([loss])
    return sorted(map(MissedChance, runs), key=lambda missed: missed.size, reverse=True)


def _repeats(earlier: Loss, later: Loss, choices: Sequence[Choice]) -> bool:
    """Whether both left out much the same actions, which the seat did not take in between."""
    between = [choice for choice in choices if earlier.choice.step < choice.step < later.choice.step]
    first, second = _left_out(earlier), _left_out(later)
    both = (first & second).difference(*(choice.actions for choice in between))
    return len(between) <= _MAX_CHOICES_BETWEEN and 2 * len(both) >= max(1, min(len(first), len(second)))


def _left_out(loss: Loss) -> set[str]:
    return set(loss.alternative.actions) - set(loss.choice.actions)
