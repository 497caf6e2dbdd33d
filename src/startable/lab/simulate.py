"""The work of `startable simulate`: plays one run, assesses it, and writes the files that were asked for."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from startable.engine import atomic, extras
from startable.lab import skill
from startable.lab.pieces import usage
from startable.lab.report import notable_games
from startable.lab.running.session import EveryGameCrashed, Session
from startable.lab.spec import Run, Study
from startable.lab.stats.findings import Assessment, Finding
from startable.lab.stats.totals import Totals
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
class Simulation:
    summary: Summary
    assessment: Assessment | None
    findings: list[Finding]


def run_simulation(
    session: Session,
    run: Run,
    outputs: Outputs,
    with_findings: bool = True,
    skill_games: int | None = None,
    stops_early: bool = False,
) -> Simulation:
    """With no findings, outputs or match-ups to give, the games are not tracked, and there is only a summary."""
    tracked = with_findings or stops_early or outputs != Outputs() or (run.has_rivals and bool(run.matched_roles))
    skill_games = skill.usual_games(run) if skill_games is None else skill_games
    skill_study = skill.study_for(run, skill_games) if outputs.report and skill_games else None
    session.expected = run.games + (skill_study.games if skill_study else 0)
    if skill_study:
        extra = skill_study.games
        session.listener.say(f"The report's chart of skill against luck adds {extra:,} games (--skill-games).")
    study = Study((run,), tracked, rows=outputs.csv is not None, stops_early=stops_early)

    def assess(so_far: list[Totals]) -> Assessment:
        return Assessment(run, so_far[0], study.share_of_risk(so_far[0].dealt))

    (totals,) = session.play(
        study, lambda so_far, part: assess(so_far).forecast(part), outputs.csv, lambda so_far: assess(so_far).is_known
    )
    summary = summarise(run, totals, session.seconds)
    if not tracked:
        return Simulation(summary, None, [])

    assessment = assess([totals])
    findings = usage.warnings(run, totals) + assessment.findings()
    curve = None
    with suppress(EveryGameCrashed):  # the report can do without this side experiment
        curve = skill.curve_of(skill_study, session.play(skill_study)) if skill_study else None
    if curve is not None:
        findings.append(curve.finding())
    saved = [] if outputs.records is None else notable_games.unusual(run, totals, outputs.records)
    if outputs.report is not None:
        from startable.lab.report import balance  # Altair is an extra, and slow to import

        session.listener.drawing()
        crashes = [] if outputs.records is None else notable_games.crashes(session.crashes, outputs.records)
        page = balance.page(assessment, findings, curve, crashes + saved, outputs.report, outputs.csv)
        atomic.write(outputs.report, page.encode(errors="replace"))
    return Simulation(summary, assessment, findings)
