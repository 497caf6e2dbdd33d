"""Fits a value with scikit-learn: first the linear part, then a hidden layer to what that leaves unexplained.

Held-out games choose the penalty, stop the hidden layer's training, and calibrate the result. So a hidden layer
that does not help is left out.
"""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from startable.engine.hooks.value import CHANCE, Unit
from startable.training.dataset import Dataset
from startable.training.logistic import logistic_regression
from startable.training.model import Array, Model, Positions, loss
from startable.training.plan import Fit
from startable.training.scaling import Scaling

_PENALTIES = (100.0, 25.0, 6.0, 1.5, 0.4, 0.1)
"""Tried in turn until one is no better. The rows' weights add up to the number of games."""
_MAX_RIDGE_STEPS = 200
_LOG_ODDS_A_DEVIATION = 2.0
"""Points are fitted in a unit that gives them the spread of an even game's result, so the same penalties serve."""
_MIN_CURVATURE = 0.03
_HIDDEN_PENALTY = 10.0
_BATCH = 256
_LEARNING_RATE = 0.002
_ROWS_A_ROUND = 100 * _BATCH
_MAX_EPOCHS = 25
_PATIENCE = 6
"""The rounds without a better held-out loss after which the hidden layer's training stops."""
_AVERAGING = 0.3
"""The newest round's share of the running average of the weights, which is what is kept."""
_CALIBRATION_PRIOR = 3.0
"""Holds the calibration near none at all, as firmly as a few dozen games would."""
_FEW_FEATURES = 10
"""So few linear weights do not overfit. Calibrating them on the held-out games would only add those games' luck."""


@dataclass(frozen=True)
class Fitted:
    model: Model
    loss: float
    """On the held-out games."""


@dataclass(frozen=True)
class FitResult:
    best: Fitted
    linear_loss: float
    constant_loss: float
    penalty: float
    held_out: Positions


def fit(dataset: Dataset, predicts: Unit, settings: Fit, seed: int) -> FitResult:
    # With more threads, sums would be rounded differently from one computer to the next.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        fitter = _Fitter(*dataset.draw(None), predicts)
        penalty = settings.penalty or _PENALTIES[1]
        by_outcomes = fitter.linear(penalty)
        fitter.targets = dataset.draw(by_outcomes.model)[0].targets
        linear, penalty = (fitter.linear(penalty), penalty) if settings.penalty else fitter.best_linear()
        best = fitter.with_hidden(linear, settings.hidden, seed) if settings.hidden else linear
        if best is not linear and settings.trace < 1:
            fitter.targets = dataset.draw(best.model)[0].targets
            again = fitter.with_hidden(fitter.linear(penalty), settings.hidden, seed)
            best = min(best, again, key=lambda fitted: fitted.loss)
        return FitResult(best, linear.loss, fitter.constant_loss(), penalty, fitter.held_out)


class _Fitter:
    def __init__(self, positions: Positions, held_out: Positions, predicts: Unit) -> None:
        self.targets = positions.targets
        self.held_out = held_out
        self._predicts = predicts
        self._features = positions.features
        self._scaling = Scaling(positions.features)
        self._scaled = self._scaling.apply(positions.features)
        self._games = len(np.unique(positions.games))
        self._weights = positions.weights * self._games / positions.weights.sum()
        self._mean = float(np.average(positions.outcomes, weights=self._weights))
        self._unit = 1.0 if predicts == CHANCE else (float(positions.outcomes.std()) or 1.0) / _LOG_ODDS_A_DEVIATION
        self._logistic = np.zeros(self._scaled.shape[1] + 1)

    def constant_loss(self) -> float:
        """That of a value which knows nothing of the position."""
        constant = Model.of_linear(self._predicts, 0.0, np.zeros(0))
        even = constant.values(self.held_out, np.zeros(len(self.held_out)))
        return loss(self._predicts, self.held_out, np.where(self.held_out.shared, even, self._mean))

    def best_linear(self) -> tuple[Fitted, float]:
        best = self.linear(_PENALTIES[0]), _PENALTIES[0]
        for penalty in _PENALTIES[1:]:
            fitted = self.linear(penalty)
            if fitted.loss >= best[0].loss:
                break
            best = fitted, penalty
        return best

    def linear(self, penalty: float) -> Fitted:
        if self._predicts == CHANCE:
            self._logistic = logistic_regression(self._scaled, self.targets, self._weights, penalty, self._logistic)
            slopes, intercept = self._logistic[:-1], self._logistic[-1]
        else:
            ridge = Ridge(penalty * _LOG_ODDS_A_DEVIATION**2, solver="lsqr", max_iter=_MAX_RIDGE_STEPS)
            ridge.fit(self._scaled, self.targets, self._weights)
            slopes, intercept = ridge.coef_, ridge.intercept_
        linear, bias = self._scaling.undo(slopes[:, None], np.array([intercept]))
        model = Model.of_linear(self._predicts, float(bias[0]), linear[:, 0])
        if len(linear) > _FEW_FEATURES or self.held_out.shared.any():
            return self._calibrated(model)
        return Fitted(model, loss(self._predicts, self.held_out, model.values(self.held_out)))

    def with_hidden(self, linear: Fitted, units: int, seed: int) -> Fitted:
        """Adds a hidden layer, a round of rows at a time. Returns `linear` if that is no worse."""
        base, size = linear.model.raw(self._features), len(self.targets)
        chooser = np.random.default_rng(seed)
        network = MLPRegressor(
            hidden_layer_sizes=(units,),
            alpha=_HIDDEN_PENALTY * _BATCH / self._games,
            batch_size=min(_BATCH, size),
            learning_rate_init=_LEARNING_RATE,
            random_state=int(chooser.integers(2**32)),
        )
        best, average, waited = linear, None, 0
        for _ in range(max(_MAX_EPOCHS, _MAX_EPOCHS * size // _ROWS_A_ROUND)):
            rows = chooser.integers(size, size=min(_ROWS_A_ROUND, 2 * size))
            scaled = self._scaled[rows]
            wanted, weights = self._newton_step(rows, base[rows], network.predict(scaled) if average else 0.0)
            _train_round(network, scaled, wanted, weights)
            now = [np.array(layer, float) for layer in (*network.coefs_, *network.intercepts_)]
            average = [old + _AVERAGING * (new - old) for old, new in zip(average or now, now, strict=True)]
            fitted = self._calibrated(self._added(linear.model, *average))
            best, waited = (fitted, 0) if fitted.loss < best.loss else (best, waited + 1)
            if waited == _PATIENCE:
                break
        return best

    def _newton_step(self, rows: Array, linear: Array, hidden: Array | float) -> tuple[Array, Array]:
        """The hidden layer's targets, and the rows' weights, whose least squares approximate the loss near its output.

        scikit-learn's classifier would take neither soft targets nor a linear part beside its layer.
        """
        targets, weights = self.targets[rows], self._weights[rows]
        if self._predicts == CHANCE:
            chances = expit(linear + hidden)
            curvature = np.maximum(chances * (1 - chances), _MIN_CURVATURE)
            wanted, weights = hidden + (targets - chances) / curvature, weights * curvature
        else:
            wanted = (targets - linear) / self._unit
        return wanted, weights / weights.mean()

    def _added(self, model: Model, inputs: Array, outputs: Array, biases: Array, bias: Array) -> Model:
        inputs, biases = self._scaling.undo(inputs, biases)
        total_bias = model.bias + float(bias[0]) * self._unit
        return replace(model, bias=total_bias, inputs=inputs, biases=biases, outputs=outputs[:, 0] * self._unit)

    def _calibrated(self, model: Model) -> Fitted:
        """Among rivals it fits the sharpness. Otherwise it fits a scale and a shift."""
        held_out, raw = self.held_out, model.raw(self.held_out.features)
        rivals, games, middle = held_out.shared.any(), len(np.unique(held_out.games)), raw.mean()

        def adjusted(change: Array) -> tuple[float, float, float]:
            scale = float(np.exp(np.clip(change[0], -2, 2)))
            return (1.0, 0.0, scale) if rivals else (scale, float(middle * (1 - scale) + change[1] * self._unit), 1.0)

        def loss_of(change: Array) -> float:
            scale, shift, sharpness = adjusted(change)
            values = replace(model, sharpness=sharpness).values(held_out, raw * scale + shift)
            return loss(self._predicts, held_out, values)

        def objective(change: Array) -> Any:
            each = loss_of(change)
            each = each if self._predicts == CHANCE else (each / self._unit / _LOG_ODDS_A_DEVIATION) ** 2 / 2
            return each + _CALIBRATION_PRIOR * change.dot(change) / games

        change = minimize(objective, np.zeros(1 if rivals else 2), method="L-BFGS-B", tol=1e-6).x
        scale, shift, sharpness = adjusted(change)
        return Fitted(replace(model.rescaled(scale, shift), sharpness=sharpness), loss_of(change))


def _train_round(network: Any, features: Any, wanted: Array, weights: Array) -> None:
    """scikit-learn answers Ctrl-C with a warning and goes on. Here it stops the command."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Training interrupted by user")
        try:
            network.partial_fit(features, wanted.astype(np.float32), sample_weight=weights.astype(np.float32))
        except UserWarning as warning:
            if isinstance(warning.__context__, KeyboardInterrupt):
                raise KeyboardInterrupt from None
            raise
