import random

import pytest

from startable.lab.estimates import Sums, student_t


def estimate(is_share, observations):
    sums = Sums(is_share)
    for observation in observations:
        sums.add(*observation)
    return sums.estimate()


@pytest.mark.parametrize(("freedom", "tabled"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (120, 1.980)])
def test_students_t_matches_the_tables(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, abs=0.001)


def test_a_mean_gets_students_interval():
    # The standard deviation of 1 to 5 is the root of 2.5, so the margin is 2.776 * sqrt(2.5 / 5).
    found = estimate(False, [(value,) for value in range(1, 6)])
    assert (found.mean, found.low, found.high, found.n) == pytest.approx((3, 1.037, 4.963, 5), abs=0.001)


@pytest.mark.parametrize(("wins", "games", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611)])
def test_a_win_rate_gets_wilsons_interval(wins, games, low, high):
    found = estimate(True, [(game < wins,) for game in range(games)])
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.0001)


def test_too_little_data_gives_no_estimate():
    assert estimate(False, [(3,)]) is None
    assert estimate(True, []) is None


def test_intervals_hold_when_the_trials_of_a_game_go_together():
    chooser = random.Random(1)

    def game():
        odds, trials = chooser.choice([0.1, 0.5]), chooser.randint(1, 20)
        return sum(chooser.random() < odds for _ in range(trials)), trials

    intervals = [estimate(True, [game() for _ in range(100)]) for _ in range(600)]
    assert 552 <= sum(found.low <= 0.3 <= found.high for found in intervals) <= 588  # 95%, within 3 points
