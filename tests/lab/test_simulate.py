from dataclasses import replace

import pytest

import startable
from startable.lab.spec import Run
from tests.lab.conftest import summary_of
from tests.toy.title import SealedBids


def test_the_figures_depend_on_the_seed():
    run = Run(startable.load("void", round_limit=2), ("greedy", "random"), games=12, seed=4)
    assert summary_of(run) == summary_of(run) != summary_of(replace(run, seed=5))


def test_games_differ_from_one_another(toy):
    score = summary_of(Run(startable.load("toy"), ("greedy",), games=40, seed=0)).seats[0].score
    assert score.low < score.mean < score.high


def test_several_bots_rotate_through_the_seats():
    run = Run(startable.load("void", players=3), ("a", "b", "c"), games=3, seed=0)
    assert ["".join(run.lineup(index)) for index in range(3)] == ["abc", "bca", "cab"]


def test_shared_wins_are_fractions_and_a_bots_figure_is_the_mean_of_its_seats(toy):
    summary = summary_of(Run(startable.load("toy", players=3), ("greedy",), games=200, seed=0))
    assert sum(seat.win_rate.mean for seat in summary.seats) == pytest.approx(1)
    assert (summary.bots["greedy"].win_rate.mean, summary.bots["greedy"].win_rate.n) == pytest.approx((1 / 3, 200))


def test_in_a_cooperative_game_a_shared_win_is_a_whole_one(toy, monkeypatch):
    monkeypatch.setattr(SealedBids, "cooperative", True)
    summary = summary_of(Run(startable.load("toy", players=3), ("greedy",), games=200, seed=0))
    wins = [seat.win_rate.mean * 200 for seat in summary.seats]
    assert wins == pytest.approx([round(count) for count in wins])
    assert sum(wins) > 200.5


def test_on_a_real_clock_each_action_takes_a_second(toy, tmp_path):
    # With two seconds, the first seat bids and seals, and the second never gets to move.
    (tmp_path / "pack.toml").write_text('game = "toy"\nformat = 1\nseconds = 2')
    summary = summary_of(Run(startable.load("toy", pack=tmp_path / "pack.toml"), ("greedy",), games=20, seed=0))
    assert summary.seats[0].score.low > 3
    assert summary.seats[1].score.mean <= 0


@pytest.mark.parametrize(("bots", "rotations"), [("a", 1), ("aa", 1), ("ab", 2), ("abab", 2), ("aab", 3)])
def test_each_deal_is_played_once_in_every_rotation(bots, rotations):
    run = Run(startable.load("void", players=4), tuple(bots), games=12, seed=0)
    games = [(run.seed_of(index), tuple(run.lineup(index))) for index in range(12)]
    assert (len({seed for seed, _ in games}), len(set(games))) == (12 // rotations, 12)


def test_a_last_deal_that_is_not_whole_still_gives_the_games_asked_for(toy):
    summary = summary_of(Run(startable.load("toy"), ("greedy", "random"), games=7, seed=0))
    assert (summary.games, summary.seats[0].win_rate.n, summary.seats[0].score.n) == (7, 7, 7)
