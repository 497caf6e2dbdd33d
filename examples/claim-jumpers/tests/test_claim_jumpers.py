from claim_jumpers.title import ClaimJumpers

import startable
from startable.testing import Conformance


class TestConformance(Conformance):
    title = ClaimJumpers


def mine_the_first_rock(*claims):
    state = startable.load("jumpers", players=len(claims)).new(seed=1)
    ore = state.view(None)["ore"]["A"]
    for seat, rock in enumerate(claims):
        state.apply(seat, f"stake {rock}")
    state.apply(0, "mine A")
    return state, ore


def test_a_rock_that_no_rival_has_claimed_is_the_miners():
    state, ore = mine_the_first_rock("A", "B")
    assert state.view(None)["holds"] == [ore, 0]


def test_a_claimed_rock_goes_to_the_next_rival_and_all_its_claims_are_used_up():
    state, ore = mine_the_first_rock("C", "B", "A", "A")
    assert state.view(None)["holds"] == [0, 0, ore, 0]
    assert [state.view(seat)["claim"] for seat in range(4)] == ["C", "B", None, None]
    assert state.to_act == [2]


def test_the_ship_passes_over_a_mined_rock_and_reaches_as_far_as_the_die_shows():
    state, _ = mine_the_first_rock("C", "B")
    assert state.legal(1) == [f"mine {rock}" for rock in "BCDEF"[: state.view(1)["reach"]]]
