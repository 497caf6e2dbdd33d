"""The measure of luck by which benchmarks/larger_budget.py narrows its interval."""

import pytest

from benchmarks.larger_budget import luck_of_roll
from startable.engine import internal
from tests.games.reynoldsworld.positions import NO_RIVAL, ark, position


def test_an_impact_is_as_unlucky_as_the_misses_are_lucky():
    # Two supplies are a hex from a planet that pays 2 for each. Two of the die's six faces cost one of them.
    before = position(ark("ss/TT/EE", at="b6", visited=[3, 4, 5, 6]), round=9, reached={2: 2})
    lucks = []
    for impact in range(1, 7):
        after = before.copy()
        internal.world(after).chance.script = [NO_RIVAL, impact]
        after.apply(0, "stop")
        lucks.append(luck_of_roll(before, "stop", after, (1000, 2000)))
    assert lucks == pytest.approx([-4 / 3] * 2 + [2 / 3] * 4, abs=0.15)
