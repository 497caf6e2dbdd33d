import pytest

import startable
from startable.bots.players import GreedyBot
from startable.bots.search import SearchBot
from startable.engine import internal
from startable.games.ether3d6.judgement import sheet_value
from startable.games.ether3d6.judgement.match_odds import match_chance
from startable.games.ether3d6.judgement.pace import TimeLeft
from tests.games.ether3d6.positions import RESEARCHED, SHEET, everyone, laid, play, position, sheet


def choice(state, seat=0, flag=None, iterations=40):
    """By a new bot, as at a table."""
    return SearchBot(1, {"aim": flag} if flag else {}, iterations).choose(state, seat)


def finish_round(state, flag=None):
    number = state.view(0)["round"], state.view(0)["stage"]
    while not state.over and (state.view(0)["round"], state.view(0)["stage"]) == number:
        seat = state.to_act[0]
        state.apply(seat, choice(state, seat, flag))
    return state


def test_three_full_rows_of_one_range_need_three_fitting_dice_from_every_technician():
    marked = internal.world(position(3, research=RESEARCHED | {"d": "135 135 531"})).sheet
    three_of_four = (5 / 6) ** 4 + 4 * (5 / 6) ** 3 / 6
    assert match_chance(marked, 3, rerolls=0) == pytest.approx(three_of_four**3)
    # Two rounds for this housing alone, and a check against 6 passes 16 times in 216.
    once = three_of_four**3 * 16 / 216
    assert sheet_value.PLAIN.production(marked, 1 << 3, TimeLeft(2)) == pytest.approx(1 - (1 - once) ** 2, rel=0.01)


def test_sheets_that_share_a_model_of_production_keep_their_own_chances():
    """All have the same research, and mean to produce with one reroll."""

    def chance(rounds=7, work=sheet_value.WorkToGoal, efficiency=(2, 2, 2), stability=1):
        marked = internal.world(position(research=RESEARCHED, efficiency=efficiency, stability=stability)).sheet
        marked.box = box
        return work(marked, 2).chance(rounds)

    box = internal.world(position()).box
    assert chance(rounds=6) < chance() < chance(stability=2)
    assert chance(efficiency=(2, 2, 1)) < chance()
    assert chance(rounds=4, work=sheet_value.WorkIfWaiting) == 0 < chance(rounds=4)


def test_it_gives_up_a_high_die_that_is_not_high_enough():
    """Only a 6 makes 15 with the others' 5 and 4. Four dice find one 52% of the time, and three 42%."""
    done = {"transferred": {"spark": 15, "wave": 15}}
    state = position(4, "1115 1115 1114", rolling=True, efficiency=(2, 2, 2), rounds=4, sheet=done)
    play(play(state, 1, "keep"), 2, "keep")
    assert GreedyBot(1, {}).choose(state, 0) == "hold 5"
    assert choice(state, iterations=300) == "reroll"


def test_it_rerolls_for_a_hard_housing_when_an_easy_one_is_safe():
    """The others' dice match C by themselves, and A lacks only a 3."""
    state = position(3, "4455 1245 1245", rolling=True, efficiency=(2, 2, 2), stability=5, produced="bd", rounds=17)
    play(play(state, 1, "keep"), 2, "keep")
    assert GreedyBot(1, {}).choose(state, 0) == "keep"
    assert choice(state) == "reroll"
    play(state, 0, "reroll", dice=[3, 6, 6, 6])
    assert finish_round(state).view(0)["last_round"]["housing"] == "a"


def test_it_makes_a_poor_mark_only_when_there_is_no_time_to_wait_for_a_better():
    """Four housings take four rounds, so research has to end in round 14 of 18."""

    def last_row(rounds):
        research = RESEARCHED | {"d": "135 246 53"}
        state = laid("111 111 444", research=research, efficiency=(4, 4, 4), stability=5, rounds=rounds)
        return sheet(finish_round(state))["research"]["d"]["core"]["values"]

    assert (last_row(8), last_row(14)) == ([5, 3], [5, 3, 4])


def test_it_votes_by_the_time_that_is_left_unless_a_flag_stands():
    def offered(rounds):
        research = RESEARCHED | {"a": "- - -"}
        return laid("411 141 114", research=research, stability=3, efficiency=(2, 2, 2), rounds=rounds)

    def reviewing(rounds):
        state = laid("511 511 511", research=RESEARCHED, stability=1, efficiency=(2, 2, 2), rounds=rounds)
        return everyone(state, "stabilise")

    assert (choice(offered(12)), choice(offered(14))) == ("stabilise", "decline")
    assert choice(offered(14), flag="stability") == "stabilise"
    assert (choice(reviewing(10)), choice(reviewing(14))) == ("keep improving", "start production")
    assert choice(reviewing(10), flag="production") == "start production"


@pytest.mark.parametrize("housing", "ac")
def test_it_produces_the_flagged_housing(housing):
    state = finish_round(position(3, "1234 2344 2345"), f"housing {housing}")
    assert state.view(0)["last_round"]["housing"] == housing


def test_it_completes_the_row_that_a_teammate_began():
    state = position(dice="1236 1266 1234", efficiency=(2, 2, 2))
    play(state, 1, "place spark 6", "place core 6", "place wave 1")
    assert choice(state) == "place wave 6"


@pytest.mark.parametrize(
    "options",
    [
        {"players": 1, "round_seconds": 90, "transfer": 15},
        {"players": 2, "pack": SHEET, "clock": "real"},
        {"players": 3, "tempo": 2, "transfer": 18},
    ],
)
def test_it_finishes_without_dithering_and_whatever_it_remembers(options):
    state = startable.load("ether3d6", **options).new(seed=1)
    since_roll, step = set(), 0
    other_games = [position(dice="1236 1266 1234", rounds=rounds) for rounds in (1, 2)]
    while not state.over:
        seat, step = state.to_act[0], step + 1
        action = SearchBot(step, {}, 4).choose(state, seat)
        if step % 10 == 0:
            for other_game in other_games:
                choice(other_game)  # replaces what the search kept from this round
            assert SearchBot(step, {}, 4).choose(state, seat) == action
        verb, _, face = action.partition(" ")
        assert verb != "hold" or f"release {face}" not in since_roll
        since_roll = since_roll | {action} if verb in ("hold", "release") else set()
        state.apply(seat, action)
        state.advance(2)
