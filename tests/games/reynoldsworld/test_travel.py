import pytest

from tests.games.reynoldsworld.positions import (
    MISS,
    NO_RIVAL,
    ark,
    cargo,
    crossed_out,
    fly,
    offered,
    play,
    position,
    sheet,
    system,
    when,
)

SLOW = 5
"""The launch round of a ship with speed 2."""


def slow(drawing="SS/cs/RR/TT/EE", **more):
    """With a second seat, so that the phase stays open."""
    return position(ark(drawing, launched=SLOW, **more), ark(), round=6)


def test_a_shield_takes_two_impacts_and_then_the_system_under_it_is_hit():
    state = position(ark(), dice=[1])
    assert (system(state, "1f")["circles"], crossed_out(state)) == (1, set())
    play(state, "stop", dice=[NO_RIVAL, 1])
    assert (system(state, "1f")["circles"], crossed_out(state)) == (2, {"1f"})
    play(state, "stop", dice=[NO_RIVAL, 1])
    assert crossed_out(state) == {"1f", "1e"}


def test_cargo_is_destroyed_with_its_hold():
    state = position(ark("cs/TT/EE"), dice=[2])
    assert (crossed_out(state), cargo(state)) == ({"2c"}, {"1c": "colonists"})


@pytest.mark.parametrize(
    ("drawing", "lost", "hit"),
    [
        ("R/S/T/E", "", {"1d"}),
        ("T/E", "", {"1b"}),
        ("T/E", "1b", {"1a", "1b"}),
        ("T/E", "1a 1b", {"1a", "1b"}),
        ("HH/.H/TT/EE", "1d", {"1d", "1b"}),
        (".T/.E", "", set()),
    ],
)
def test_an_impact_takes_the_topmost_system_that_is_left_if_there_is_one(drawing, lost, hit):
    assert crossed_out(position(ark(drawing, lost=lost), dice=[1])) == hit


def test_one_die_hits_every_launched_ship_wherever_it_is():
    state = position(ark(), ark(at="c5", visited=[1]), ark(at="d9"), dice=[2])
    assert [system(state, "2f", seat)["circles"] for seat in range(3)] == [1, 1, 1]


def test_a_ship_flies_to_adjacent_hexes_up_to_its_speed_and_never_into_an_empty_one():
    state = slow("S/T/E")
    assert offered(state, "fly") == {"d5", "c5", "c6", "e6", "d7"}
    assert fly(state, "d7").to_act == [0, 1]
    assert fly(state, "d8").to_act == [1]
    assert sheet(state)["trail"] == ["d6", "d7", "d8"]


def test_a_ship_may_fly_less_than_it_could_or_stay():
    assert sheet(fly(position(ark()), "d7", "stop"))["hex"] == "d7"
    assert when(play(position(ark()), "stop")) == (4, "travel")


def test_clear_space_adds_no_impact():
    assert sheet(fly(position(ark()), "d7 d8 d9 d10 d11"))["impacts"] == []


def test_only_the_first_light_nebula_of_a_round_is_an_impact_and_every_dark_one_is():
    state = fly(position(ark()), "d5 d4", dice=[1])
    assert sheet(state)["impacts"] == [1]
    fly(state, "d3 d2 d1", dice=[1, 2])
    assert sheet(state)["impacts"] == [1, 1, 2]
    assert (crossed_out(state), system(state, "2f")["circles"]) == ({"1f"}, 1)


def test_light_nebula_counts_again_in_the_next_round_but_not_the_hex_that_a_ship_starts_on():
    state = fly(position(ark()), "d5", "stop", dice=[MISS, NO_RIVAL, MISS])
    assert sheet(fly(state.copy(), "d6"))["impacts"] == []
    assert sheet(fly(state, "d4", dice=[3]))["impacts"] == [3]


def test_nebula_dice_are_each_players_own():
    state = position(ark(), ark())
    fly(state, "d5", dice=[1])
    fly(state, "d5", seat=1, dice=[2])
    assert [[system(state, name, seat)["circles"] for name in ("1f", "2f")] for seat in (0, 1)] == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("drawing", "lost", "boost"),
    [
        ("R/TTT/EEE", "", 3),
        ("R/TTT/EEE", "2b", 2),
        ("R/TTT/EEE", "2b 2a", 2),
        ("R/TTT/EEE", "1c", 0),
        ("H/TTT/EEE", "", 0),
    ],
)
def test_maximum_boost_is_the_lesser_of_engines_and_tanks_and_needs_a_reactor(drawing, lost, boost):
    state = slow(drawing, lost=lost)
    assert sheet(state)["max_boost"] == boost
    fly(state, " ".join(f"d{row}" for row in range(7, 9 + boost)))
    assert state.to_act == [1]


def test_each_boosted_hex_fills_a_circle_on_a_reactor_of_the_players_choice():
    state = fly(slow(), "d7 d8 d9")
    assert (state.legal(0), sheet(state)["hex"]) == (["overload 1c", "overload 2c"], "d8")
    play(state, "overload 2c", "fly d10", "overload 1c")
    assert (sheet(state)["hex"], system(state, "1c")["circles"], system(state, "2c")["circles"]) == ("d10", 1, 1)


def test_a_reactor_takes_five_overloads_at_most():
    state = fly(slow(circles={"1c": 5, "2c": 4}), "d7 d8 d9")
    assert (system(state, "2c")["circles"], state.to_act) == (5, [1])


def test_an_impact_that_takes_a_tank_cuts_the_boost_at_once():
    state = slow("R./TT/EE", at="d8")
    fly(state, "d7 d6 d5", dice=[2])
    assert (sheet(state)["max_boost"], state.to_act) == (1, [1])


@pytest.mark.parametrize(("circles", "die", "melts"), [(1, 1, True), (1, 2, False), (3, 3, True), (5, 6, False)])
def test_a_reactor_melts_down_on_a_roll_no_higher_than_its_circles(circles, die, melts):
    state = play(position(ark(circles={"2c": circles})), "stop", dice=[die, NO_RIVAL, MISS])
    assert crossed_out(state) == ({"2c"} if melts else set())


def test_every_overloaded_reactor_is_checked_every_round_and_without_one_there_is_no_boost():
    state = position(ark(circles={"1c": 2, "2c": 1}))
    play(state, "stop", dice=[2, 2, NO_RIVAL, MISS])
    assert (crossed_out(state), sheet(state)["max_boost"]) == ({"1c"}, 2)
    play(state, "stop", dice=[1, NO_RIVAL, MISS])
    assert (crossed_out(state), sheet(state)["max_boost"], sheet(state)["speed"]) == ({"1c", "2c"}, 0, 6)
