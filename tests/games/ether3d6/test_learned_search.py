"""The learned chance of outcome 1, and the search that it guides."""

from itertools import islice
from random import Random
from statistics import fmean, median

import pytest

import startable
from startable.bots.values import features_of, learned_value, value_with, weights_for
from startable.engine import internal
from startable.games.ether3d6.judgement import pace
from startable.games.ether3d6.judgement.learned_value import LearnedSheetValue
from startable.games.ether3d6.judgement.mark_search import mark_search_for
from startable.games.ether3d6.judgement.odds import DISCOUNT
from startable.games.ether3d6.judgement.pace import TimeLeft
from startable.games.ether3d6.judgement.production_odds import ALL_HOUSINGS
from startable.games.ether3d6.judgement.sheet_value import PLAIN
from tests.games.ether3d6.positions import RESEARCHED, SHEET, everyone, laid, position
from tests.games.ether3d6.test_search import choice, finish_round

WIDE = {"a": "1 2 3", "b": "15 26 4", "c": "15 26 62", "d": "135 246 531"}
ONE_REROLL = {"pack": None, "efficiency": (2, 2, 2)}
CHECK_AGAINST_3 = 3 * (8 / 9) ** 2 / 9 + (8 / 9) ** 3
"""With one reroll, each of the three dice reaches 3 eight times in nine, and two must."""


def chance(state):
    return learned_value(state.game).of(internal.world(state), 0)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_the_shipped_weights_fit_every_option_but_no_other_sheet(players):
    assert learned_value(startable.load("ether3d6", players=players, clock="real", tempo=2, transfer=18))
    assert learned_value(startable.load("ether3d6", players=players, round_seconds=20))
    assert learned_value(startable.load("ether3d6", players=players, pack=SHEET)) is None


@pytest.mark.parametrize(
    ("produced", "rounds", "expected"),
    [
        ("", 15, CHECK_AGAINST_3**4),
        ("ad", 17, CHECK_AGAINST_3**2),
        ("abd", 17, 1 - (1 - CHECK_AGAINST_3) ** 2),
        ("", 16, 0),
    ],
)
def test_in_production_the_chance_is_that_of_passing_the_checks_in_time(produced, rounds, expected):
    state = position(3, research=WIDE, stability=4, produced=produced, rounds=rounds, **ONE_REROLL)
    assert chance(state) == pytest.approx(expected, abs=0.03)


def test_the_chance_falls_with_each_lost_round_and_with_a_narrow_range():
    by_round = [chance(position(pack=None, rounds=rounds)) for rounds in range(1, 7)]
    assert by_round == sorted(set(by_round), reverse=True)
    wide, narrow = (
        chance(position(3, research=WIDE | {"d": rows}, stability=4, rounds=15, **ONE_REROLL))
        for rows in ("135 246 531", "333 333 333")
    )
    assert narrow < 0.1 < wide


def test_the_lesser_win_counts_for_nothing_and_is_known_when_stage_4_begins():
    assert chance(position(4, pack=None, transfer=12)) == 0


def test_the_search_values_a_sheet_as_training_describes_it_but_never_below_its_odds():
    """Weights that had learned from teams which gave up would otherwise make the search give up too."""
    state = position(3, research=WIDE, stability=2, rounds=14, **ONE_REROLL)
    table, names = internal.world(state), features_of(state.game).names

    def with_bias(bias):
        linear = [float(name.startswith("paced clock")) for name in names]
        return value_with(state.game, weights_for([state.game], names, bias, linear, []))

    def searched(value):
        return value.production(table.sheet, ALL_HOUSINGS, TimeLeft(5))

    assert searched(LearnedSheetValue(with_bias(1))) == pytest.approx(with_bias(1).of(table, 0) * DISCOUNT**4)
    assert searched(LearnedSheetValue(with_bias(-1))) == pytest.approx(searched(PLAIN))


@pytest.mark.parametrize("options", [{"players": 1}, {"players": 3, "clock": "real"}])
def test_each_timed_round_has_one_leaf(options):
    state, bot = startable.load("ether3d6", **options).new(seed=1), startable.bot("greedy", seed=1)
    table, leaves = internal.world(state), 0
    while not state.over:
        leaves += features_of(state.game).is_leaf(table)
        state.apply(state.to_act[0], bot.choose(state, state.to_act[0]))
    assert leaves == sum(table.rounds[1:])


@pytest.mark.parametrize("round_seconds", [45, 90])
def test_on_the_real_clock_a_team_at_the_usual_pace_is_expected_to_keep_it(round_seconds):
    """A round takes 50 seconds, and each of the first two has 12 actions in place of 15.75. The period has 840."""
    state, seconds = position(pack=None, clock="real", rounds=5, round_seconds=round_seconds), 100 + 100 * 12 / 15.75
    state.advance(seconds)
    assert pace.with_this_round(internal.world(state)).rounds == pytest.approx((840 - seconds) / 50)


@pytest.mark.parametrize("timed", [0, 8])
def test_the_chance_that_rounds_fit_is_that_of_the_teams_that_training_draws(timed):
    """Each team is timed over some rounds of 14 actions, and then plays 6 more."""
    random, chances = Random(0), []
    for _ in range(1000):
        delays = pace.delays(2, random)
        past, future = sum(islice(delays, 14 * timed)), sum(islice(delays, 14 * 6))
        usual, doubt = 50 * 14 / 14.5, TimeLeft(0, timed).doubt()
        guess = doubt * usual + (1 - doubt) * past / max(1, timed)
        chances.append(TimeLeft(future / guess, timed).chance_of_fitting(6))
    assert median(chances) == pytest.approx(0.5, abs=0.06)
    assert fmean(not 0.1 < chance < 0.9 for chance in chances) == pytest.approx(0.2, abs=0.05)


def test_on_the_real_clock_a_slower_team_has_the_lower_chance():
    def after(seconds):
        state = position(pack=None, clock="real", rounds=4, efficiency=(2, 2, 2), stability=1)
        state.advance(seconds)
        return chance(state)

    assert after(90) > 0.95 > after(140) > 0.05 > after(240)


def test_it_votes_by_the_time_that_is_left_unless_a_flag_stands():
    def reviewing(rounds):
        return everyone(laid("511 511 511", research=WIDE, stability=1, rounds=rounds, **ONE_REROLL), "stabilise")

    assert (choice(reviewing(10)), choice(reviewing(14))) == ("keep improving", "start production")
    assert choice(reviewing(10), flag="production") == "start production"


@pytest.mark.parametrize(("flag", "vote"), [("stability", "stabilise"), ("research", "decline")])
def test_a_flag_decides_the_vote_on_a_row(flag, vote):
    assert choice(laid("611 161 116", rounds=3, **ONE_REROLL), flag=flag) == vote


@pytest.mark.parametrize("housing", "ac")
def test_it_produces_the_flagged_housing(housing):
    state = finish_round(position(3, "1234 2344 2345", pack=None, research=RESEARCHED), f"housing {housing}")
    assert state.view(0)["last_round"]["housing"] == housing


def test_the_plain_and_the_learned_search_do_not_share_what_they_have_worked_out():
    table = internal.world(position(rounds=3, **ONE_REROLL))
    learned = LearnedSheetValue(learned_value(startable.load("ether3d6")))
    searches = [mark_search_for(value, table, [0, 1, 2]) for value in (PLAIN, PLAIN, learned)]
    assert searches[0] is searches[1] is not searches[2]
