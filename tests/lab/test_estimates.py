import random

import pytest
import scipy.special

from startable.lab.stats.estimates import MIN_DEALS, Contrast, Sums, detectable, student_t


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


@pytest.mark.parametrize("risk", [0.05, 1e-3, 1e-5])
@pytest.mark.parametrize("freedom", [1, 2, 3, 4, MIN_DEALS - 1, 60, 5000])
def test_students_t_matches_scipy_far_into_the_tail(freedom, risk):
    assert student_t(freedom, risk) == pytest.approx(scipy.special.stdtrit(freedom, 1 - risk / 2), rel=2e-4)


def test_a_deal_played_twice_with_the_same_result_counts_about_once():
    twice = estimate(True, [(2 * (deal < 50), 2) for deal in range(100)])
    assert (twice.low, twice.high, twice.n) == pytest.approx((0.4038, 0.5962, 200), abs=0.002)


def test_deals_that_all_split_narrow_the_interval_but_never_close_it():
    # If 3 deals in 100 could be won both ways and none be seen, the truth could be 1.5 points off.
    split = estimate(True, [(1, 2)] * 100)
    assert 0.01 < split.high - 0.5 < 0.02


def contrast(is_share, pairs):
    found = Contrast.empty(is_share)
    for first, second in pairs:
        found.add(first or 0, first is not None, second or 0, second is not None)
    return found


def test_a_difference_is_taken_deal_by_deal():
    # The differences are 1 to 5, as above. The large spread between the deals must not count.
    found = contrast(False, [(100 * n, 101 * n) for n in range(1, 6)]).estimate()
    assert (found.mean, found.low, found.high, found.n) == pytest.approx((3, 1.037, 4.963, 5), abs=0.001)


def test_a_difference_between_separate_deals_adds_their_variances():
    found = contrast(False, [(n, None) for n in range(1, 6)] + [(None, 2 * n) for n in range(1, 6)])
    assert (found.estimate().mean, found.error) == pytest.approx((3, (2.5 / 5 + 10 / 5) ** 0.5))


def test_shares_that_never_differed_may_still_differ():
    assert contrast(True, [(0, 0)] * 100).estimate().high == pytest.approx(1.984 * 2**0.5 / 100, abs=1e-4)


def test_the_detectable_difference_is_the_textbooks():
    # 785 games find 55% against 50% four times in five.
    assert detectable(0.5 / 785**0.5, 0.05) == pytest.approx(0.05, abs=1e-4)
