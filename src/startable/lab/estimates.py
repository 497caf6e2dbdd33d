"""Means and shares with 95% intervals, from running sums that can be merged.

Games are independent, but the trials within one game are not. So a share's interval is Wilson's, on
the number of independent trials that would give the spread seen between games.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    n: int


def student_t(freedom: int) -> float:
    """The 97.5th percentile, by the Cornish-Fisher series: within 0.001 from 5 degrees of freedom."""
    if freedom in _T_FOR_FEW:
        return _T_FOR_FEW[freedom]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


@dataclass
class Sums:
    """One observation for each game: a total, over some number of trials."""

    is_share: bool
    games: int = 0
    trials: int = 0
    total: float = 0.0
    total_squared: float = 0.0
    total_by_trials: float = 0.0
    trials_squared: int = 0

    def add(self, mean: float, trials: int = 1) -> None:
        total = mean * trials
        self.merge(Sums(self.is_share, 1, trials, total, total * total, total * trials, trials * trials))

    def merge(self, other: "Sums") -> None:
        self.games += other.games
        self.trials += other.trials
        self.total += other.total
        self.total_squared += other.total_squared
        self.total_by_trials += other.total_by_trials
        self.trials_squared += other.trials_squared

    def estimate(self) -> Estimate | None:
        """None when there is too little to give an interval."""
        if self.games < (1 if self.is_share else 2):
            return None
        mean = self.total / self.trials
        residual = self.total_squared - 2 * mean * self.total_by_trials + mean * mean * self.trials_squared
        variance = max(residual, 0.0) / self.trials**2
        if self.is_share:
            return self._wilson(mean, variance)
        margin = student_t(self.games - 1) * math.sqrt(variance * self.games / (self.games - 1))
        return Estimate(mean, mean - margin, mean + margin, self.games)

    def _wilson(self, share: float, variance: float) -> Estimate:
        spread = share * (1 - share)
        # With no spread to go by, each game counts as one trial. Never claim more trials than there were.
        worth = min(spread / variance, self.trials) if spread > 0 and variance > 1e-15 else self.games
        centre = (share + _Z**2 / (2 * worth)) / (1 + _Z**2 / worth)
        margin = _Z * math.sqrt(max(spread, 0.0) / worth + _Z**2 / (4 * worth**2)) / (1 + _Z**2 / worth)
        low, high = max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
        return Estimate(share, low, high, self.trials)
