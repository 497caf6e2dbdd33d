from tests.games.ether3d6.positions import laid, phase, play, position, sheet


def marks(state):
    return list(sheet(state)["replication"].values())


def test_the_highest_die_on_each_symbol_marks_a_box():
    assert marks(laid("612 254 135", stage=1)) == [[0], [1], [2]]


def test_tied_technicians_all_mark_in_the_order_of_their_other_two_dice():
    assert marks(laid("666 143 132", stage=1))[0] == [1, 2, 0]


def test_when_the_boxes_run_out_the_later_ones_mark_nothing():
    assert marks(laid("666 143 132", stage=1, replication=(5, 0, 0)))[0][5:] == [1, 2]


def test_spare_dice_settle_the_last_box_and_are_rolled_again_on_a_tie():
    state = laid("661 341 431", stage=1, replication=(6, 0, 0), dice=[2, 2, 3, 5])
    assert marks(state)[0][6:] == [1]


def test_a_player_with_two_technicians_rolls_both_spare_dice_and_takes_the_better():
    state = laid("661 341 431", stage=1, players=2, third=0, replication=(6, 0, 0), dice=[1, 6, 5])
    assert marks(state)[0][6:] == [0]


def test_most_boxes_earn_the_award_and_the_first_turn_and_stage_2_begins():
    boxes = {"replication": {"spark": [2] * 7, "wave": [2, 2, 2, 1, 1, 1, 1], "core": [0] * 6}}
    view = laid("111 111 621", stage=1, sheet=boxes).view(0)
    assert (view["awards"], view["first_player"]) == ({"replication": 2}, 2)
    assert (view["stage"], view["cards"], view["clock"]["setback"]) == (2, ["setback1", "stage2"], 1)


def test_a_tie_for_the_award_is_rolled_off():
    boxes = {"replication": {"spark": [2] * 7, "wave": [1] * 7, "core": [0] * 6}}
    assert laid("111 111 621", stage=1, sheet=boxes, dice=[3, 6, 6, 2, 1]).view(0)["awards"] == {"replication": 1}


def test_dice_and_placements_are_secret_until_all_have_placed():
    state = play(position(1, "1256 3333 1234"), 0, "place spark 6", "place wave 5", "place core 2")
    assert phase(state) == (1, "place")
    for viewer in (1, None):
        view = state.view(viewer)
        assert (view["hands"][0], view["intention"]["spark"], view["waiting"]) == (None, [0, 0, 0], [1, 2])
    assert state.view(0)["intention"]["spark"] == [6, 0, 0]
    assert len({state.resample(1, seed).view(0)["intention"]["spark"][0] for seed in range(20)}) > 1


def test_a_die_with_a_twin_does_not_give_itself_away_by_placing_itself():
    state = play(position(1, "3333 1234 1234"), 0, "place spark 3", "place wave 3")
    assert state.legal(0) == ["place core 3"]
