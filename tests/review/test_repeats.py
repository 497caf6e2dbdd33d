"""A chance that is missed again and again."""

import pytest

from startable.review import repeats
from startable.review.alternatives import Alternative
from startable.review.history import Choice, Decision
from startable.review.losses import Loss


def choice(step, *actions):
    return Choice(0, [Decision(step + place, None, action, True) for place, action in enumerate(actions)])


def loss(step, better, before, after):
    return Loss(choice(step, "wait"), Alternative(0, better, 1.0), [before, 1 - before], [after, 1 - after], 0.01)


def joined(losses, *other_choices):
    return repeats.joined(losses, [*(each.choice for each in losses), *other_choices])


def test_a_chance_that_stays_open_is_given_away_once():
    attack = ("frag", "target i7")
    (missed,) = joined([loss(10, attack, 0.7, 0.3), loss(20, (*attack, "step k7"), 0.8, 0.1), loss(30, attack, 0.5, 0)])
    assert (missed.shown.step, missed.size) == (20, pytest.approx(0.8))
    assert missed.changes() == pytest.approx([-0.8, 0.8])


@pytest.mark.parametrize("second", [(0.4, 0.3), (0.2, 0.1)])
def test_misses_that_each_cost_more_add_up_but_bad_luck_between_them_does_not(second):
    (missed,) = joined([loss(10, ("draft a",), 0.6, 0.4), loss(20, ("draft a",), *second)])
    assert (missed.shown.step, missed.size) == (10, pytest.approx(0.3))


@pytest.mark.parametrize(
    ("later", "between"),
    [("hide", []), ("end", [choice(15, "end")]), ("end", [choice(step, "wait") for step in range(11, 24)])],
    ids=["another move", "taken in between", "long after"],
)
def test_other_chances_are_other_mistakes(later, between):
    found = joined([loss(10, ("end",), 0.6, 0.4), loss(30, (later,), 0.6, 0.3)], *between)
    assert [(each.shown.step, round(each.size, 2)) for each in found] == [(30, 0.3), (10, 0.2)]
