"""The verdict on a piece, from the totals of its games."""

from dataclasses import dataclass
from typing import Literal

from startable.lab.differences import Comparison, Difference, difference_of
from startable.lab.pieces.plan import Question
from startable.lab.stats import measures
from startable.lab.stats.stopping import MIN_DEALS_TO_DISMISS
from startable.lab.stats.totals import Totals, pair_key

Word = Literal[
    "never used", "stronger", "weaker", "easier", "harder", "different", "not judged", "unclear", "even", "used"
]
"""In the order that verdicts are listed."""


@dataclass(frozen=True)
class Verdict:
    question: Question
    differences: list[Difference]
    totals: list[Totals]
    """One for each run of the experiment."""

    @classmethod
    def of_study(cls, question: Question, totals: list[Totals], risk: float) -> "Verdict":
        """`risk` is for each measure, over all the looks."""
        assert question.study is not None
        risk *= question.study.share_of_risk(totals[0].dealt)
        last, found = totals[-1], []
        for measure in question.experiment.measures:
            if question.experiment.against == "average":
                contrast = last.within.get(pair_key(measures.WIN_RATE, measure))
            else:
                contrast = last.against_first.get(measure)
            found.append(difference_of(contrast, question.variant, measure, True, risk))
        return cls(question, [difference for difference in found if difference], totals)

    @classmethod
    def of_comparison(cls, question: Question, comparison: Comparison) -> "Verdict":
        names, variant = question.experiment.measures, question.variant
        found = [d for d in comparison.differences if d.variant == variant and d.measure in names]
        return cls(question, found, [comparison.totals[0], comparison.totals[variant]])

    @property
    def games(self) -> int:
        """Those with the piece."""
        return self.totals[-1].games if self.totals else 0

    def games_using(self, key: str) -> int:
        return self.totals[-1].table("used_in")[key] if self.totals else 0

    @property
    def used(self) -> int:
        return self.games_using(self.question.experiment.subject.key)

    @property
    def established(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.established]

    @property
    def is_known(self) -> bool:
        """Whether more games would not change it."""
        if not self.used:
            return self.games >= MIN_DEALS_TO_DISMISS
        if self.word in ("easier", "harder"):
            return self.differences[0].settled
        return len(self.differences) == len(self.question.experiment.measures) and all(
            d.settled for d in self.differences
        )

    @property
    def word(self) -> Word:
        experiment = self.question.experiment
        if not self.totals:
            return "not judged"
        if not self.used:
            return "never used"
        if not experiment.against:
            return "used"
        for difference in self.established:
            up = difference.after > difference.before
            if difference.measure == measures.HOLDER:
                return "stronger" if up else "weaker"
            if difference.measure == experiment.runs[-1].yardstick and not experiment.runs[-1].has_rivals:
                return "easier" if up else "harder"
        if self.established:
            return "different"
        return "even" if self.differences and all(d.negligible for d in self.differences) else "unclear"
