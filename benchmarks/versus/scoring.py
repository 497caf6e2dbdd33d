"""The yardstick's statistics. A deal is one observation, since its games share their luck."""

import math
from dataclasses import dataclass, field
from statistics import fmean, variance
from typing import Any

from startable.lab.stats.estimates import MIN_DEALS, RISK, Contrast, Estimate, Sums

BOUND = math.log((1 - RISK) / RISK)
"""Wald's bound on the log-likelihood ratio, for the same risk of either error."""


def measured(result: dict[str, Any], measure: str, seat: int, has_rivals: bool) -> float:
    """`measure` is win, defeat, score, a metric or an ending."""
    if measure in ("win", "defeat"):
        won = (1 / len(result["winners"]) if has_rivals else 1.0) if seat in result["winners"] else 0.0
        return won if measure == "win" else 1 - won
    if measure == "score":
        return float(result["scores"][seat])
    return float(result["metrics"].get(measure, result["ending"] == measure))


@dataclass
class Score:
    shared_by: int
    """The rivals among whom the measure is a share of one win. With 0, the two sides' means are compared."""
    new: list[float] = field(default_factory=list)
    old: list[float] = field(default_factory=list)
    """Each side's mean in each deal."""

    def add(self, new: float, old: float) -> None:
        self.new.append(new)
        self.old.append(old)

    def observations(self) -> list[float]:
        """Their mean is the challenger's share of the wins, or else the ratio of the two means, to first order."""
        if self.shared_by:
            return self.new
        if not (level := fmean(self.old)):
            return []
        ratio = fmean(self.new) / level
        return [ratio + (new - ratio * old) / level for new, old in zip(self.new, self.old, strict=True)]

    def estimate(self) -> Estimate | None:
        """Of the share or the ratio."""
        sums, games = Sums(bool(self.shared_by)), self.shared_by or 1
        for observation in self.observations():
            sums.add(observation * games, games)
        return sums.estimate()

    def difference(self) -> Estimate | None:
        contrast = Contrast.empty({*self.new, *self.old} <= {0, 1})
        for new, old in zip(self.new, self.old, strict=True):
            contrast.add(old, 1, new, 1)
        return contrast.estimate()

    def log_likelihood_ratio(self, null: float, alternative: float) -> float:
        """Of the generalized sequential probability ratio test (GSPRT), in its normal approximation."""
        observations = self.observations()
        if len(observations) < MIN_DEALS:
            return 0.0
        # As if one more deal had differed by the usual amount, or a run of equal deals would settle the matter.
        usual = 1 / self.shared_by if self.shared_by else math.sqrt(variance(self.old)) / fmean(self.old)
        spread = max(variance(observations) + usual**2 / len(observations), 1e-12)
        return len(observations) * (alternative - null) * (fmean(observations) - (null + alternative) / 2) / spread
