import pytest

import startable
from tests.games.ether3d6.positions import everyone, laid, offered, phase, play, position


def hand(state, seat=0):
    seen = state.view(None)["hands"][seat]
    return sorted(seen["loose"] + seen["held"] + seen["kept"])


def test_held_dice_stay_and_the_others_are_rolled_again():
    state = position(dice="1256 1111 1111", rolling=True, efficiency=(2, 2, 2))
    assert state.to_act == [0, 1, 2]
    play(state, 0, "hold 5", "hold 6")
    assert hand(play(state, 0, "reroll", dice=[3, 4])) == [3, 4, 5, 6]
    assert state.to_act == [1, 2]


def test_a_die_held_for_one_reroll_can_be_rolled_in_the_next():
    state = position(dice="1256 1111 1111", rolling=True, efficiency=(3, 3, 3))
    assert offered(play(state, 0, "hold 6"), "release") == set()
    play(state, 0, "reroll", dice=[2, 2, 2])
    assert offered(state, "release") == {"6"}
    play(state, 0, "release 6", "hold 2", "hold 2", "hold 2")
    assert hand(play(state, 0, "reroll", dice=[2])) == [2, 2, 2, 2]


def test_nobody_places_until_everyone_has_settled():
    state = position(dice="1256 1234 1234", rolling=True, efficiency=(2, 2, 2))
    play(play(state, 0, "keep"), 2, "keep")
    assert state.to_act == [1]
    play(state, 1, "keep")
    assert state.to_act == [0, 1, 2]
    assert offered(state, "place wave") == {"1", "2", "5", "6"}


def test_each_technician_puts_one_die_on_each_symbol():
    state = play(position(dice="1256 1234 1234"), 0, "place wave 5")
    assert offered(state, "place wave") == set()
    assert offered(state, "place core") == {"1", "2", "6"}
    assert state.view(1)["intention"]["wave"] == [5, 0, 0]


def test_a_full_section_gives_its_rerolls_from_the_next_round():
    state = laid("111 222 444", efficiency=(2, 2, 1))
    assert state.view(0)["rerolls"] == 0
    play(play(play(state, 0, "efficiency core"), 1, "pass"), 2, "pass")
    assert phase(state) == (2, "roll")
    assert [seen["rerolls"] for seen in state.view(0)["hands"]] == [1, 1, 1]


@pytest.mark.parametrize(("marks", "rerolls"), [((1, 4, 4), 0), ((2, 3, 3), 1), ((3, 4, 3), 2), ((4, 4, 4), 3)])
def test_rerolls_come_from_whole_sections(marks, rerolls):
    assert position(efficiency=marks).view(0)["rerolls"] == rerolls


def test_alone_there_is_one_pool_of_twelve_and_no_stage_1():
    view = startable.load("ether3d6", players=1).new(seed=1).view(0)
    assert (view["stage"], view["cards"]) == (2, ["stage1", "setback1", "stage2"])
    assert len(view["hands"][0]["loose"]) == 12
    assert [len(marks) for marks in view["sheet"]["replication"].values()] == [7, 7, 7]


def test_alone_the_first_three_dice_go_to_different_technicians():
    state = play(position(dice="112233445566", players=1), 0, "place spark 6", "place wave 5", "place spark 4")
    assert state.view(0)["intention"] == {"spark": [6, 0, 4], "wave": [0, 5, 0], "core": [0, 0, 0]}


def test_two_players_swap_the_third_technician_each_round():
    state = laid("123 456 123", players=2, third=1)
    order = []
    for _ in range(3):
        order += state.to_act
        everyone(state, "pass")
    assert order == [0, 1, 1]
    view = state.view(0)
    assert (view["owners"], [len(seen["loose"]) for seen in view["hands"]]) == ([0, 1, 0], [8, 4])
