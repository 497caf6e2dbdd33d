"""The statistics, on made-up playouts whose truth is known."""

import statistics
from random import Random
from types import SimpleNamespace

from startable.review import losses
from startable.review.alternatives import Alternative
from startable.review.history import Choice, Decision
from startable.review.playouts import Budget

PLAYOUTS = 6000


class CoinFlips:
    """Each line wins with its own chance, whatever the others do in that world: the most noise that there can be."""

    span, measure = 1.0, SimpleNamespace(method="playouts")

    def __init__(self, chances):
        self._chances = chances

    def value(self, known, seat, line, seed, budget):
        budget.spend(1)
        return [float(Random(f"{seed}{line}").random() < self._chances.get(line, 0.5))]


def find(chances, first_step):
    """Thirty choices, each with three alternatives."""
    doubted = [
        (Choice(0, [Decision(step, None, f"played {step}", True)]), [Alternative(0, (name,), 1.0) for name in "abc"])
        for step in range(first_step, first_step + 30)
    ]
    budget = Budget(PLAYOUTS)
    found = losses.find(doubted, CoinFlips(chances), budget)
    assert budget.left >= 0
    return found


def test_the_luckiest_of_many_equal_lines_is_seldom_called_better():
    """A test at 2.5 standard errors passes one suspect in 160, and each game has about ten."""
    assert sum(len(find({}, 100 * game)) for game in range(8)) <= 2


def test_a_true_loss_is_found_among_them_at_its_true_size():
    found = []
    for step in range(7, 800, 100):
        found += [loss for loss in find({(f"played {step}",): 0.15}, step - 7) if loss.step == step]
    assert len(found) >= 6
    assert abs(statistics.fmean(loss.size for loss in found) - 0.35) < 0.05
