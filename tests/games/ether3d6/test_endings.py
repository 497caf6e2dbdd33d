"""Stages 3 and 4. Housing A is 1, 2, 3; B is 1-3, 4, 4; C is 1-5, 2-6, 2-6; D is 1-5, 2-6, 1-5."""

import pytest

from tests.games.ether3d6.positions import RESEARCHED, by_symbol, laid, offered, phase, play, sheet

PASSING = [6, 6, 1]


def attempted(table, **more):
    return laid(table, stage=3, dice=PASSING, **more).view(0)["last_round"]["housing"]


@pytest.mark.parametrize(
    ("table", "housing"),
    [
        ("166 121 663", "a"),
        ("266 121 663", None),  # one column must match exactly
        ("136 441 114", "b"),
        ("146 441 114", None),  # two columns need two dice in the range
        ("555 661 666", "c"),  # 6, 2 was written from high to low
        ("555 666 111", "d"),  # 1, 3, 5: the middle value is ignored
        ("556 666 111", None),
    ],
)
def test_a_housing_needs_a_die_in_range_for_each_column(table, housing):
    assert attempted(table) == housing


@pytest.mark.parametrize(("table", "housing"), [("234 666 111", "d"), ("235 666 111", None)])
def test_a_middle_value_outside_the_range_does_not_widen_it(table, housing):
    assert attempted(table, research=RESEARCHED | {"d": "264 246 531"}) == housing


def test_a_housing_is_produced_only_once():
    assert attempted("166 121 663", produced="a") is None


def test_the_first_player_chooses_one_of_several_housings():
    state = laid("123 244 334", stage=3, first=2)
    assert (state.to_act, offered(state, "produce", 2)) == ([2], {"a", "b", "c", "d"})
    assert list(sheet(play(state, 2, "produce c", dice=PASSING))["produced"]) == ["c"]
    assert phase(state) == (3, "place")


@pytest.mark.parametrize(
    ("marks", "dice", "ends", "passes"),
    [
        (0, [5, 6, 1], [5, 6, 1], True),
        (0, [6, 4, 4], [6, 4, 4], False),
        (2, [6, 4, 4, 1, 5], [6, 1, 5], True),
        (2, [1, 1, 1, 6, 4, 4], [6, 4, 4], False),
        (3, [1, 1, 1, 4, 5, 4, 6, 2], [6, 5, 2], True),
    ],
)
def test_the_check_needs_two_dice_at_the_stability_value_and_keeps_successes(marks, dice, ends, passes):
    state = laid("166 121 663", stage=3, stability=2, efficiency=(marks,) * 3, dice=dice)
    assert state.view(0)["last_round"]["check"] == ends
    assert ("a" in sheet(state)["produced"]) == passes


def test_whoever_gave_most_dice_marks_the_squares():
    assert sheet(laid("166 112 663", stage=3, dice=PASSING))["produced"] == {"a": 2}
    assert sheet(laid("166 121 663", stage=3, dice=PASSING, first=1))["produced"] == {"a": 1}  # one die each


@pytest.mark.parametrize(
    ("holders", "winners", "scores"), [([1, 1, 0, 2], [1], [21, 22, 21]), ([0, 2, 0, 2], [0, 2], [22, 20, 22])]
)
def test_the_fourth_housing_is_outcome_1_and_most_awards_wins(holders, winners, scores):
    awards = dict(zip(("replication", "efficiency", "stability", "research"), holders, strict=True))
    result = laid("166 121 663", stage=3, produced="bcd", dice=PASSING, pieces={"awards": awards}).result
    assert (result.ending, result.winners, result.scores) == ("outcome1", winners, scores)


@pytest.mark.parametrize(
    ("total", "done"), [(12, by_symbol([14, 15, 18])), (15, {"wave": 15, "core": 18}), (18, {"core": 18})]
)
def test_a_symbol_is_transferred_when_its_dice_reach_the_total(total, done):
    assert sheet(laid("554 456 666", stage=4, transfer=total))["transferred"] == done


def test_the_last_symbol_is_outcome_2_which_everyone_shares():
    result = laid("111 555 111", stage=4, sheet={"transferred": {"spark": 15, "core": 16}}).result
    assert (result.ending, result.winners, result.scores) == ("outcome2", [0, 1, 2], [10, 10, 10])


def test_the_fourth_paced_round_of_stage_4_counts_and_is_the_last():
    assert laid("555 555 555", stage=4, rounds=4).result.ending == "outcome2"
    assert not laid("555 555 554", stage=4, rounds=3).over
    result = laid("555 555 554", stage=4, rounds=4).result
    assert (result.ending, result.winners, result.scores) == ("outcome3", [], [0, 0, 0])
