"""The learned values."""

import pytest

import startable
from startable.bots import guides, values
from startable.engine import internal
from startable.engine.features import Row
from startable.training.selfplay import SelfPlay
from tests.games.reynoldsworld.positions import ark, play, position
from tests.playing import random_moves

MAPS = ["standard", "maze", "cakewalk", "sieve"]
ONLY_PLANET_1 = [2, 3, 4, 5, 6]


def described(state, seat=0):
    features, row = values.features_of(state.game), Row()
    features.describe(internal.world(state), seat, row)
    return {features.names[index]: amount for index, amount in zip(row.indices, row.amounts, strict=True)}


@pytest.mark.parametrize("map_id", MAPS)
def test_shipped_weights_give_a_lone_player_points_and_rivals_chances_and_leave_the_search_plain(map_id):
    solo, *others = (startable.load("reynoldsworld", players=players, map=map_id) for players in range(1, 7))
    assert values.learned_value(solo).features.predicts == "points"
    assert {values.learned_value(game).features.predicts for game in others} == {"chance"}
    assert all(guides.search_guide(game) is guides.plain_guide(game) for game in (solo, *others))


def test_the_forecast_of_a_sure_last_delivery_is_its_points():
    # Planet 1 is a clear hex away, and the round's impact has missed: 2 colonists at 5 and 2 supplies at 2.
    terms = described(position(ark("cs/cs/TT/EE", visited=ONLY_PLANET_1), round=10))
    assert terms["forecast"] == terms["trip/outward/next delivery"] == terms["risks/outward/round's worth"] == 14
    assert terms["cargo/outward/colonists' points"] == 10


def test_a_delivery_that_needs_a_boost_hangs_on_the_reactor():
    # At speed 2, planet 4 is four hexes from d12. Its two supplies earn 4.
    slow = {"at": "d12", "launched": 5, "visited": [1, 2, 3, 5, 6]}
    terms = described(position(ark("s./sR/TT/EE", **slow), round=10))
    assert terms["forecast"] == terms["risks/outward/reactor's worth"] == 4
    assert "forecast" not in described(position(ark("s./sH/TT/EE", **slow), round=10))


def test_a_lead_over_a_rival_is_the_difference_of_the_forecasts_from_either_side():
    # Forecasts of 14 and 2, in a unit of 1 + sqrt(16) / 2.
    state = position(ark("cs/cs/TT/EE", visited=ONLY_PLANET_1), ark("s/T/E", visited=ONLY_PLANET_1), round=10)
    assert [described(state, seat)["race/lead"] for seat in (0, 1)] == pytest.approx([4, -4])
    assert values.features_of(state.game).is_leaf(internal.world(state))
    assert not values.features_of(state.game).is_leaf(internal.world(play(state, "stop", seat=1)))


@pytest.mark.parametrize("players", [1, 3])
def test_any_leaf_of_random_play_is_valued_alike_by_a_fresh_game_and_is_left_unchanged(players):
    game = startable.load("reynoldsworld", players=players, map="sieve")
    state, value, leaves = game.new(seed=2), values.learned_value(game), 0
    for seat, action in random_moves(state, 2):
        if value.features.is_leaf(table := internal.world(state)):
            before, leaves = state.to_json(), leaves + 1
            fresh = type(value.features)(internal.rules(game))
            fresh.describe(table, 0, row := Row())
            assert value.raw(table, 0) == value.of_row(row)
            assert state.to_json() == before
        state.apply(seat, action)
    assert leaves >= 7


@pytest.mark.parametrize("players", [1, 2])
def test_a_training_game_does_not_depend_on_those_played_before_it(players):
    job = SelfPlay([startable.load("reynoldsworld", players=players, map="sieve")], None, 16, 5)
    played = job.play(range(3))
    assert all(game.rows and not game.error for game in played)
    assert job.play(range(1, 2)) == played[1:2]
