"""The policy of the search's playouts, where it differs from greedy."""

import pytest

import startable
from startable.engine import internal
from startable.engine.features import Row
from startable.games.void.judgement.laying import LAYING, Site
from startable.games.void.judgement.race import Race
from tests.games.void.positions import CELLS, position


def choice(state, seat=0):
    policy = internal.judgement(state.game).policy
    return policy.best_action(internal.world(state), seat, state.legal(seat))


def beside_a_known_card(energy, **more):
    """A discovery and two steps, 5 energy in all, lead to the centre."""
    state = position("c3", energy, {"c3": "bend ne"}, {"c4": "cross"}, **more)
    internal.world(state).explorers[0].surveyed = 1 << CELLS.index("c4")
    return state


def test_it_leaves_a_card_hidden_until_it_can_step_on_it():
    assert startable.bot("greedy", seed=1).choose(beside_a_known_card(4), 0) == "discover c4"
    assert choice(beside_a_known_card(4)) == "end"
    assert choice(beside_a_known_card(5)) == "discover c4"


def test_it_saves_no_energy_in_the_last_round():
    assert choice(beside_a_known_card(4, round=3, round_limit=3)) == "discover c4"


def test_it_goes_a_long_way_round_a_block_only_with_energy_that_waiting_would_waste():
    up = {"d2": "straight ns", "d3": "pit", "d1": "cross", "e1": "cross", "e2": "cross"}
    assert choice(position("d2", 8, up)) == "end"
    assert choice(position("d2", 15, up)) == "advance d1"


def test_it_stops_a_rival_who_is_about_to_win_rather_than_mend_its_own_way():
    up = {"b1": "straight ew", "c1": "bend ne", "f4": "straight ew", "e4": "cross"}
    state = position("b1", 2, up, hand=("bend", "cross", "cross"), rivals=["f4"], rival_energy=3)
    state.apply(0, "end")
    assert choice(state) == "lay e4"
    state.apply(0, "lay e4")
    assert choice(state).startswith("place bend")


@pytest.mark.parametrize("players", [2, 4])
def test_it_uses_nothing_that_its_seat_cannot_know(players):
    state = startable.load("void", players).new(3)
    while not state.over:
        seat = state.to_act[0]
        action = choice(state, seat)
        assert choice(state.resample(seat, 1), seat) == action
        state.apply(seat, action)


def test_the_terms_that_are_fitted_are_those_that_rate_a_card():
    state = position("b2", 4, {"c2": "pit"})
    table, row = internal.world(state), Row()
    site = Site(table, Race(internal.judgement(state.game).policy.model, table, 0), 0, CELLS.index("c2"))
    site.rate(table.box.placements["place tee new"], row)
    amounts = {LAYING.terms[term]: amount for term, amount in zip(row.indices, row.amounts, strict=True)}
    assert [term for term in amounts if term.startswith("spends")] == ["spends a tee"]
    assert amounts["own energy saved, face up"] > 0 and "own energy saved, face down" not in amounts
