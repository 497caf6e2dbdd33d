import pytest

from tests.games.ether3d6.positions import RESEARCHED, by_symbol, everyone, laid, offered, phase, play, sheet

NEARLY = RESEARCHED | {"a": "1 2 -"}


def test_technicians_mark_clockwise_from_the_first_player():
    state = laid("123 123 123", first=1)
    order = []
    for _ in range(3):
        order += state.to_act
        everyone(state, "pass")
    assert order == [1, 2, 0]


def test_an_efficiency_box_takes_only_a_die_in_its_range():
    # The second row takes 1-3, 3-5 and 4-6.
    state = laid("341 261 431", efficiency=(1, 1, 1))
    assert offered(state, "efficiency") == {"spark", "core"}
    play(state, 0, "efficiency core")
    assert sheet(state)["efficiency"]["core"] == [0, 0]
    assert offered(state, "efficiency", 1) == {"core"}  # the third row takes 3-4


def test_a_full_column_or_row_takes_no_more():
    state = laid("511 211 411", efficiency=(4, 0, 0), research={"a": "1 - 3"})
    assert offered(state, "efficiency") == {"wave", "core"}
    assert offered(state, "research a") == {"wave"}


def test_research_writes_the_die_in_the_leftmost_free_column():
    state = play(play(laid("251 111 111"), 0, "research d spark"), 1, "research d spark")
    assert sheet(state)["research"]["d"]["spark"] == {"values": [2, 5], "seats": [0, 1]}


def test_a_1_and_a_6_cannot_share_a_row_but_can_share_a_housing():
    state = laid("622 122 122", research={"d": "1 36 -", "c": "- - 1"})
    assert offered(state, "research d") == {"core"}
    assert offered(state, "research c") == {"spark", "wave", "core"}


@pytest.mark.parametrize(
    ("table", "rows", "asked"),
    [("611 161 116", 0, True), ("666 666 555", 0, False), ("511 511 511", 0, False), ("511 511 511", 1, True)],
)
def test_only_the_lowest_open_stability_row_is_offered_and_only_on_all_three_symbols(table, rows, asked):
    assert phase(laid(table, stability=rows)) == (2, "stabilise" if asked else "mark")


def test_a_stability_row_takes_the_whole_round_and_is_shared_by_those_who_showed_it():
    state = everyone(laid("661 161 666"), "stabilise")
    assert sheet(state)["stability"] == [by_symbol([[0, 1], [1], [0, 1, 2]])]
    assert (state.view(0)["stability"], state.view(0)["round"]) == (6, 2)


def test_one_refusal_sends_everyone_to_their_own_marks():
    state = play(play(laid("611 161 116"), 0, "stabilise"), 2, "decline")
    assert (phase(state), state.to_act, sheet(state)["stability"]) == ((2, "mark"), [0], [])


@pytest.mark.parametrize(
    ("research", "rows", "asked"), [(NEARLY, 1, False), (RESEARCHED, 0, False), (RESEARCHED, 1, True)]
)
def test_production_needs_all_research_and_a_stability_row(research, rows, asked):
    state = laid("111 222 333", research=research, stability=rows)
    for _ in range(3):
        everyone(state, "pass")
    assert phase(state) == (2, "review" if asked else "place")


def reviewing(**more):
    return everyone(laid("551 151 115", research=RESEARCHED, stability=1, **more), "stabilise")


def test_one_player_can_keep_the_team_in_stage_2():
    state = play(play(reviewing(), 0, "start production"), 1, "keep improving")
    assert (phase(state), state.view(0)["awards"]) == ((2, "place"), {})


def test_the_awards_are_given_as_production_starts():
    # Stability: seat 0 has a half and a third of a box, and seat 1 a box, a half and a third. Then 551 151 115.
    marks = {"efficiency": by_symbol([[2], [2], [1]]), "stability": [by_symbol([[0, 1], [1], [0, 1, 2]])]}
    view = everyone(reviewing(sheet=marks), "start production").view(0)
    assert view["awards"] == {"efficiency": 2, "stability": 1, "research": 0}
    assert (view["stage"], view["stability"], view["cards"]) == (3, 5, ["stage3"])


def test_a_shared_stability_box_counts_as_its_fraction():
    # Seats 0 and 1 are in four boxes, for 1/3 + 1/2 + 1/2 + 1/2. Seat 2 is in three, for 1/3 + 1 + 1.
    marks = {"stability": [by_symbol([[0, 1, 2], [0, 1], [2]])]}
    state = everyone(laid("551 551 115", research=RESEARCHED, sheet=marks), "stabilise")
    assert everyone(state, "start production").view(0)["awards"]["stability"] == 2


def test_tied_players_roll_one_die_each_for_an_award():
    marks = {"efficiency": by_symbol([[2], [1], []])}
    state = everyone(reviewing(sheet=marks), "start production", dice=[4, 4, 2, 3])
    assert state.view(0)["awards"]["efficiency"] == 2


def test_alone_there_are_no_awards():
    state = everyone(reviewing(players=1), "start production")
    assert (state.view(0)["stage"], state.view(0)["awards"]) == (3, {})


def test_with_nothing_left_to_improve_production_starts_by_itself():
    state = everyone(laid("311 131 113", research=RESEARCHED, stability=4, efficiency=(4, 4, 4)), "stabilise")
    assert phase(state) == (3, "roll")
