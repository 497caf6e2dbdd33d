"""Means, shares and differences with intervals, from running sums that can be merged.

Deals are independent. The games of one deal are not, and nor are the trials within one game. So each deal
gives one observation, a total over some trials, and every interval rests on the spread between deals.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

RISK = 0.05
POWER = 0.8
MIN_DEALS = 20
"""With fewer deals nothing counts as established, since the far tails of the intervals cannot be trusted."""

_PRIOR_DEALS = 4
"""A spread below the binomial's is shrunk toward it, as if this many more deals had shown the binomial spread."""


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    n: int

    def excludes(self, value: float) -> bool:
        return not self.low - 1e-9 <= value <= self.high + 1e-9

    def less(self, value: float) -> "Estimate":
        return Estimate(self.mean - value, self.low - value, self.high - value, self.n)


def _normal(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def student_t(freedom: int, risk: float = RISK) -> float:
    """The two-sided critical value of Student's t at that risk.

    Up to 4 degrees of freedom, the exact distribution is inverted. Above that, the Cornish-Fisher series is within
    0.001 at 5%, and from `MIN_DEALS` on at any risk that the lab uses. With SciPy, `simulate` would need an extra.
    """
    if freedom <= 4:
        return _student_t_for_few(freedom, risk)
    z = _normal(risk)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


def _student_t_for_few(freedom: int, risk: float) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        sine, cosine = math.sin(angle), math.cos(angle)
        within = (2 * angle / math.pi, sine, 2 * (angle + sine * cosine) / math.pi, sine * (1 + cosine**2 / 2))
        low, high = (angle, high) if within[freedom - 1] < 1 - risk else (low, angle)
    return math.tan(low) * math.sqrt(freedom)


def detectable(error: float, risk: float) -> float:
    """The smallest true difference that an estimate with this standard error establishes four times in five."""
    return (_normal(risk) + NormalDist().inv_cdf(POWER)) * error


@dataclass(slots=True)
class Sums:
    is_share: bool
    deals: int = 0
    trials: int = 0
    total: float = 0.0
    total_squared: float = 0.0
    total_by_trials: float = 0.0
    trials_squared: int = 0

    def add(self, total: float, trials: int = 1) -> None:
        """Adds one deal's observation."""
        self.deals += 1
        self.trials += trials
        self.total += total
        self.total_squared += total * total
        self.total_by_trials += total * trials
        self.trials_squared += trials * trials

    def merge(self, other: "Sums") -> None:
        self.deals += other.deals
        self.trials += other.trials
        self.total += other.total
        self.total_squared += other.total_squared
        self.total_by_trials += other.total_by_trials
        self.trials_squared += other.trials_squared

    @property
    def mean(self) -> float:
        return self.total / self.trials

    @property
    def _spread(self) -> float:
        """The variance of a ratio of sums, to first order, before the correction for few deals."""
        mean = self.mean
        residual = self.total_squared - 2 * mean * self.total_by_trials + mean * mean * self.trials_squared
        return max(residual, 0.0) / self.trials**2

    @property
    def variance(self) -> float:
        return self._spread * self.deals / (self.deals - 1)

    def estimate(self, risk: float = RISK) -> Estimate | None:
        """None when there is too little to give an interval."""
        if self.deals < (1 if self.is_share else 2):
            return None
        if self.is_share:
            return self._wilson(risk)
        margin = student_t(self.deals - 1, risk) * math.sqrt(self.variance)
        return Estimate(self.mean, self.mean - margin, self.mean + margin, self.trials)

    def effective_trials(self, risk: float = RISK) -> float:
        """The effective sample size of a share: how many independent trials would give the spread between deals."""
        binomial = self.mean * (1 - self.mean) / self.trials
        if binomial < 1e-15 or self.deals == 1:
            return self.deals
        effect = self._spread / binomial
        if effect < 1:
            effect = (self.deals * effect + _PRIOR_DEALS) / (self.deals + _PRIOR_DEALS)
        if self.trials == self.deals:
            return self.trials / effect
        # Korn and Graubard's allowance for having estimated the effect.
        effect *= self.deals / (self.deals - 1) * (student_t(self.deals - 1, risk) / _normal(risk)) ** 2
        return max(1.0, self.trials / effect)

    def _wilson(self, risk: float) -> Estimate:
        share, n, z = self.mean, self.effective_trials(risk), _normal(risk)
        centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
        margin = z * math.sqrt(max(share * (1 - share), 0.0) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
        low, high = max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
        return Estimate(share, low, high, self.trials)


@dataclass(slots=True)
class Contrast:
    """Running sums for the difference of two means, paired by deal. A deal may give trials to either or to both."""

    first: Sums
    second: Sums
    totals: float = 0.0
    first_total_by_trials: float = 0.0
    second_total_by_trials: float = 0.0
    trials: int = 0
    """These four are sums of products: one side's total or trials by the other side's."""
    differing: int = 0
    """The deals on which the two were not the same."""

    @classmethod
    def empty(cls, is_share: bool) -> "Contrast":
        return cls(Sums(is_share), Sums(is_share))

    def add(self, first: float, first_trials: int, second: float, second_trials: int) -> None:
        if first_trials:
            self.first.add(first, first_trials)
        if second_trials:
            self.second.add(second, second_trials)
        self.totals += first * second
        self.first_total_by_trials += first * second_trials
        self.second_total_by_trials += second * first_trials
        self.trials += first_trials * second_trials
        self.differing += (first, first_trials) != (second, second_trials)

    def merge(self, other: "Contrast") -> None:
        self.first.merge(other.first)
        self.second.merge(other.second)
        self.totals += other.totals
        self.first_total_by_trials += other.first_total_by_trials
        self.second_total_by_trials += other.second_total_by_trials
        self.trials += other.trials
        self.differing += other.differing

    @property
    def deals(self) -> int:
        return min(self.first.deals, self.second.deals)

    @property
    def error(self) -> float:
        first, second = self.first, self.second
        covariance = (
            self.totals
            - second.mean * self.first_total_by_trials
            - first.mean * self.second_total_by_trials
            + first.mean * second.mean * self.trials
        ) / (first.trials * second.trials)
        covariance *= math.sqrt(first.deals / (first.deals - 1) * second.deals / (second.deals - 1))
        variance = max(first.variance + second.variance - 2 * covariance, 0.0)
        if first.is_share:
            # As Bonett and Price do, suppose one more deal that differs each way. Rare events need it.
            variance += 1 / first.deals**2 + 1 / second.deals**2
        return math.sqrt(variance)

    def estimate(self, risk: float = RISK) -> Estimate | None:
        """The second mean minus the first. Its `n` counts deals."""
        if self.deals < 2:
            return None
        difference = self.second.mean - self.first.mean
        margin = student_t(self.deals - 1, risk) * self.error
        most = 1.0 if self.first.is_share else math.inf
        return Estimate(difference, max(difference - margin, -most), min(difference + margin, most), self.deals)
