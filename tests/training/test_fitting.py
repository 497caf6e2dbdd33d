"""Fitting, on made-up positions whose true value is known."""

from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from startable.training import calibration, fitting
from startable.training.dataset import td_targets
from startable.training.logistic import logistic_regression
from startable.training.model import Positions
from startable.training.plan import Fit, split_games

ROWS = 6000


def fitted(predicts, features, outcomes, hidden=0, seats=1):
    """Each game has one leaf, with a row for each of `seats`."""
    rows = np.arange(len(outcomes))
    matrix, games = sparse.csr_matrix(features, dtype=np.float32), rows // seats
    shared = np.full(len(rows), seats > 1)
    positions = Positions(matrix, outcomes, outcomes, np.ones(len(rows)), games, rows % seats == 0, shared)
    dataset = SimpleNamespace(draw=lambda model: (positions.only(games % 3 > 0), positions.only(games % 3 == 0)))
    return fitting.fit(dataset, predicts, Fit(hidden, trace=1), seed=0)


def test_a_target_blends_the_next_value_of_its_own_seat_with_the_next_target():
    # Three leaves of two seats, and then a game of one leaf and one seat.
    values, outcomes = np.array([0.5, 0.5, 0.2, 0.8, 0.6, 0.4, 0.3]), np.array([1, 0, 1, 0, 1, 0, 1])
    left, seats = np.array([2, 2, 1, 1, 0, 0, 0]), np.array([2, 2, 2, 2, 2, 2, 1])
    assert td_targets(values, outcomes, left, seats, 0.5) == pytest.approx([0.5, 0.5, 0.8, 0.2, 1, 0, 1])
    assert td_targets(values, outcomes, left, seats, 1) == pytest.approx(outcomes)


def test_soft_targets_give_what_scikit_learn_does_with_each_row_won_and_lost():
    random = np.random.default_rng(0)
    features, targets, weights = random.normal(size=(200, 3)), random.random(200), random.random(200)
    targets[features[:, 0] > 0] **= 4
    peer = LogisticRegression(C=1 / 5, tol=1e-8).fit(
        np.vstack([features] * 2), np.repeat([1, 0], 200), np.append(weights * targets, weights * (1 - targets))
    )
    ours = logistic_regression(sparse.csr_matrix(features, dtype=np.float32), targets, weights, 5, np.zeros(4))
    assert ours == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=0.005)


def test_points_are_found_in_the_features_own_units_and_an_unseen_feature_weighs_nothing():
    random = np.random.default_rng(1)
    large, rare = random.normal(500, 100, ROWS), random.random(ROWS) < 0.1
    points = 40 + 0.1 * large - 8 * rare + random.normal(size=ROWS)
    model = fitted("points", np.column_stack([large, rare, np.zeros(ROWS)]), points).best.model
    assert [model.bias, *model.linear] == pytest.approx([40, 0.1, -8, 0], rel=0.03)


def test_a_value_of_a_few_features_does_not_take_on_the_luck_of_the_held_out_games():
    games = np.arange(600)
    won = np.where(games % 3 == 0, 1.0, games // 3 % 2)  # all that are held out, and half of the others
    assert fitted("chance", games[:, None] % 2, won).best.model.bias == pytest.approx(0, abs=0.01)


def test_the_hidden_layer_learns_what_no_linear_value_can():
    random = np.random.default_rng(2)
    features = random.choice([3.0, 5.0], (ROWS, 2))
    won = (random.random(ROWS) < np.where(features[:, 0] == features[:, 1], 0.9, 0.1)).astype(float)
    result = fitted("chance", features, won, hidden=8)
    corners = sparse.csr_matrix([[3, 3], [3, 5], [5, 3], [5, 5]], dtype=np.float32)
    assert result.linear_loss == pytest.approx(np.log(2), abs=0.01)
    assert expit(result.best.model.raw(corners)) == pytest.approx([0.9, 0.1, 0.1, 0.9], abs=0.04)


def test_ctrl_c_stops_a_fit_though_scikit_learn_would_go_on():
    features = np.random.default_rng(0).normal(size=(60, 2))
    with patch.object(MLPRegressor, "_backprop", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        fitted("points", features, features[:, 0], hidden=2)


def test_rivals_whose_rows_hold_only_their_own_strength_are_still_calibrated():
    random = np.random.default_rng(3)
    strengths = random.normal(size=(ROWS, 2))
    first = random.random(ROWS) < expit(strengths[:, 0] - strengths[:, 1])
    result = fitted("chance", strengths.reshape(-1, 1), np.column_stack([first, ~first]).ravel() * 1.0, seats=2)
    truth = expit(strengths[::3, 0] - strengths[::3, 1])
    assert np.abs(result.best.model.values(result.held_out)[::2] - truth).mean() < 0.035


def test_a_bands_interval_counts_games_and_not_their_positions():
    outcomes, games = np.array([1.0] * 70 + [0.0] * 30), np.arange(100)
    (once,) = calibration.bands("chance", np.full(100, 0.7), outcomes, games)
    (often,) = calibration.bands("chance", np.tile([0.66, 0.74], 1000), outcomes.repeat(20), games.repeat(20))
    assert (often.rated, often.outcome.mean, often.games) == (pytest.approx(0.7), 0.7, 100)
    assert (once.outcome.low, once.outcome.high) == pytest.approx((0.604, 0.781), abs=0.001)  # Wilson's, of 70 in 100
    assert (often.outcome.low, often.outcome.high) == pytest.approx((0.604, 0.781), abs=0.005)


@pytest.mark.parametrize(("games", "generations", "split"), [(1000, 3, [800, 100, 100]), (50, 1, [50]), (3, 3, [3])])
def test_greedy_plays_four_fifths_of_the_games(games, generations, split):
    assert split_games(games, generations) == split
