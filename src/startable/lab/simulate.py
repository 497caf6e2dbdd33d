"""All that `simulate` does with one run: play it, judge it, and write the files that were asked for."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from startable.engine import atomic, extras
from startable.lab import skill
from startable.lab.report import notable_games
from startable.lab.report.notable_games import Kept
from startable.lab.running.session import EveryGameCrashed, Session
from startable.lab.spec import Run, Study
from startable.lab.stats.findings import Finding, Review
from startable.lab.summary import Summary, summarise


@dataclass(frozen=True)
class Outputs:
    report: Path | None = None
    csv: Path | None = None
    records: Path | None = None
    """The folder for unusual and crashed games."""

    def check(self) -> None:
        if self.report is not None:
            extras.require("lab", "A report", "altair", "vl_convert")


@dataclass(frozen=True)
class Survey:
    summary: Summary
    review: Review | None
    findings: list[Finding]
    kept: list[Kept]


def survey(session: Session, run: Run, outputs: Outputs, judged: bool = True, skill_games: int | None = None) -> Survey:
    """Unless it is `judged` or has outputs, a run is not watched, and has only its summary."""
    watched = judged or outputs != Outputs()
    skill_games = skill.usual_games(run) if skill_games is None else skill_games
    rungs = skill.study_for(run, skill_games) if outputs.report and skill_games else None
    session.expected = run.games + (rungs.games if rungs else 0)
    if rungs:
        session.listener.say(f"The report's chart of skill against luck adds {rungs.games:,} games (--skill-games).")
    study = Study((run,), watched, rows=outputs.csv is not None)
    (totals,) = session.play(study, lambda so_far, part: Review(run, so_far[0]).forecast(part), outputs.csv)
    summary = summarise(run, totals, session.seconds)
    if not watched:
        return Survey(summary, None, [], [])

    review = Review(run, totals)
    findings = review.findings()
    ladder = None
    with suppress(EveryGameCrashed):  # the report can do without this side experiment
        ladder = skill.ladder(rungs, session.play(rungs)) if rungs else None
    if ladder is not None:
        findings.append(ladder.finding())
    kept = [] if outputs.records is None else notable_games.unusual(run, totals, outputs.records)
    if outputs.report is not None:
        from startable.lab.report import balance  # Altair is an extra, and slow to import

        session.listener.drawing()
        crashes = [] if outputs.records is None else notable_games.crashes(session.crashes, outputs.records)
        page = balance.page(review, findings, ladder, crashes + kept, outputs.report, outputs.csv)
        atomic.write(outputs.report, page.encode(errors="replace"))
    return Survey(summary, review, findings, kept)
