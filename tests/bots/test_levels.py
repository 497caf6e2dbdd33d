from collections import Counter
from types import SimpleNamespace
from unittest.mock import patch

import startable
from startable.bots import levels
from startable.engine import internal
from tests.games.aristeia import positions as arena
from tests.games.void.positions import position


def easy_choices(ratings):
    """How often easy takes each of the toy's six doodles, if they are rated like this."""
    game = startable.load("toy", doodles=1)
    judgement = SimpleNamespace(rate=lambda world, seat, actions, wishes: (ratings * 2)[: len(actions)])
    state = game.new(seed=1)
    with patch.object(type(internal.title(game)), "judgement", return_value=judgement):
        return Counter(state.legal(0).index(levels.make("easy", seed, {}).choose(state, 0)) for seed in range(200))


def test_easy_slips_only_to_what_is_nearly_the_best(toy):
    taken = easy_choices([10, 9, 2, 0, -1, -50])
    assert set(taken) == {0, 1}
    assert 100 < taken[1] < 140  # three times in five
    assert set(easy_choices([100, 9, 2, 0, -1, -50])) == {0}


def test_easy_sometimes_dawdles_but_not_with_the_win_at_hand():
    def choices(state):
        return {levels.make("easy", seed, {}).choose(state, 0) for seed in range(30)}

    road = {"d2": "straight ns", "d3": "straight ns"}
    assert choices(position("d1", 4, up=road)) == {"advance d2"}
    assert choices(position("d1", 9, up={"d2": "straight ns"})) == {"advance d2", "end"}


def test_easy_does_not_stroll_about_before_it_ends_an_activation():
    state = arena.position(mushashi=arena.ZONES["centre"])
    normal = levels.make("normal", 0, {})
    state.apply(0, "move")
    while (action := normal.choose(state, 0)) != "end":
        state.apply(0, action)
    assert any(action.startswith("walk") for action in state.legal(0))
    assert {levels.make("easy", seed, {}).choose(state, 0) for seed in range(12)} == {"end"}
