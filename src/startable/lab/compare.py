"""The work of `startable compare`: plays the variants, then judges each piece, and writes the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from startable.engine import atomic
from startable.lab.differences import Comparison
from startable.lab.pieces import wording
from startable.lab.pieces.plan import PiecePlan, Question
from startable.lab.pieces.verdicts import Verdict
from startable.lab.report import notable_games
from startable.lab.running.session import Session
from startable.lab.simulate import Outputs
from startable.lab.spec import Run
from startable.lab.stats.estimates import RISK
from startable.lab.stats.findings import Finding
from startable.lab.stats.totals import Totals
from startable.lab.tune import Tuning
from startable.lab.variants import ComparisonPlan

_OUT_OF_TIME = Finding(
    "observed",
    "There was time for only some of the games.",
    "The findings allow for that, so they may miss a small difference. Fewer pieces at once get more games each.",
)


@dataclass(frozen=True)
class Compared:
    first: Run
    comparison: Comparison | None
    """None if only pieces were asked about."""
    verdicts: Sequence[Verdict]
    findings: Sequence[Finding]
    seconds: float = 0.0

    @property
    def pack(self) -> str:
        """The names of the packs in play: the one variant's, or else those that all variants share."""
        variants = self.comparison.plan.variants if self.comparison else []
        return variants[1].run.pack if len(variants) == 2 else self.first.pack


def run_comparison(session: Session, plan: ComparisonPlan | None, pieces: PiecePlan, outputs: Outputs) -> Compared:
    session.expected = pieces.games + (plan.study().games if plan else 0)
    comparison, seconds, verdicts = None, 0.0, []
    if plan is not None:
        plan.total_risk = RISK - pieces.comparisons * risk_for_each(plan, pieces)
        plan.judged = [question.experiment.subject.key for question in pieces.questions]
        plan.changes_more = bool(pieces.others)
        study = plan.study(outputs.csv is not None)
        totals = session.play(study, plan.forecast, outputs.csv, lambda so_far: Comparison(plan, so_far).is_known)
        comparison, seconds = Comparison(plan, totals), session.seconds
    for question in pieces.questions:
        if question.study is not None:
            verdicts.append(judge(session, question, risk_for_each(plan, pieces)))
            seconds += session.seconds
        elif comparison is not None and question.experiment.runs:
            verdicts.append(Verdict.of_comparison(question, comparison))
        else:
            verdicts.append(Verdict(question, [], []))
    findings = wording.findings(verdicts, pieces) + (comparison.findings() if comparison else [])
    findings = [_OUT_OF_TIME] * session.ran_out_of_time + findings
    compared = Compared(pieces.first, comparison, wording.in_order(verdicts), findings, seconds)
    write_report(session, compared, outputs)
    return compared


def risk_for_each(plan: ComparisonPlan | None, pieces: PiecePlan) -> float:
    """The risk of a false finding for each measure of each piece. Beside variants, the pieces have half in all."""
    return (RISK / 2 if plan else RISK) / max(1, pieces.comparisons)


def judge(session: Session, question: Question, risk: float) -> Verdict:
    """Plays a piece's games until its verdict is known. `risk` is for each of its measures."""
    assert question.study is not None
    verdict = partial(Verdict.of_study, question, risk=risk)

    def is_known(so_far: list[Totals]) -> bool:
        return verdict(so_far).is_known

    session.listener.say(f"Judging {question.name}.")
    return verdict(session.play(question.study, is_known=is_known))


def write_report(session: Session, compared: Compared, outputs: Outputs, tuning: Tuning | None = None) -> None:
    if outputs.report is not None:
        from startable.lab.report.comparison import page  # Altair is an extra, and slow to import

        session.listener.drawing()
        saved = [] if outputs.records is None else notable_games.crashes(session.crashes, outputs.records)
        text = page(compared, saved, outputs.report, outputs.csv, tuning)
        atomic.write(outputs.report, text.encode(errors="replace"))
