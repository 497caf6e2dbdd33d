"""`startable compare`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from startable.cli import running
from startable.cli.games import AsJson
from startable.engine import atomic
from startable.engine.errors import BadInput
from startable.kit.drawing.phrases import counted
from startable.lab import variants
from startable.lab.compare import HEADERS, Comparison
from startable.lab.report import notable_games
from startable.lab.running.session import Session
from startable.lab.simulate import Outputs
from startable.lab.stats.findings import Finding
from startable.lab.tune import Tuning

Versus = Annotated[
    list[str] | None,
    typer.Option(
        "--vs",
        metavar="CHANGE",
        help="A variant: a pack's path, or KEY=VALUE for a content value, an option, players or bots. "
        "Join several changes with semicolons. Repeatable.",
    ),
]
Sweep = Annotated[str | None, typer.Option(metavar="KEY=A,B,C", help="A variant for each value. 1..4 is a range.")]
Measures = Annotated[
    list[str] | None, typer.Option("--measure", metavar="NAME", help="Compare only this, more sharply. Repeatable.")
]


def compare(
    game: running.GameId,
    versus: Versus = None,
    sweep: Sweep = None,
    measures: Measures = None,
    players: running.Players = None,
    bots: running.Bots = "greedy",
    games: running.Games = 500,
    seed: running.Seed = 0,
    options: running.Options = None,
    pack: running.PackPath = None,
    settings: running.Settings = None,
    report: running.Report = None,
    csv: running.Csv = None,
    records: running.Records = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    resume: running.Resume = False,
    as_json: AsJson = False,
) -> None:
    """Play variants of a game on the same deals, and say what the change does."""
    setup = running.setup_of(game, players, bots, options, pack, settings)
    if bool(versus) == (sweep is not None):
        raise BadInput("Say what to compare with either --vs CHANGE or --sweep KEY=A,B,C. (See --help.)")
    if sweep is None:
        plan = variants.between(setup, versus or [], games, seed, measures or [])
    else:
        plan = variants.sweep(setup, sweep, games, seed, measures or [])
    outputs = running.outputs_of(report, csv, records)
    with running.session_for(setup.title.name, workers, scheduler, resume, outputs) as session:
        comparison = Comparison(plan, session.play(plan.study(csv is not None), plan.forecast, csv))
        findings = comparison.findings()
        write_report(session, comparison, findings, outputs)
    if as_json:
        running.print_json(
            {"seconds": round(session.seconds, 3), **comparison_json(comparison), "findings": findings}, session
        )
    else:
        _print_tables(comparison, session.seconds)
        running.print_findings(findings)
    running.print_paths(outputs)


def write_report(
    session: Session,
    comparison: Comparison,
    findings: Sequence[Finding],
    outputs: Outputs,
    tuning: Tuning | None = None,
) -> None:
    if outputs.report is not None:
        from startable.lab.report.comparison import page  # Altair is an extra, and slow to import

        session.listener.drawing()
        saved = [] if outputs.records is None else notable_games.crashes(session.crashes, outputs.records)
        text = page(comparison, findings, saved, outputs.report, outputs.csv, tuning)
        atomic.write(outputs.report, text.encode(errors="replace"))


def comparison_json(comparison: Comparison) -> dict[str, object]:
    plan = comparison.plan
    entries = [
        {"label": variant.label, "games": totals.games}
        | {"measures": {name: totals.estimate(name) for name in (*plan.main, *plan.others)}}
        for variant, totals in zip(plan.variants, comparison.totals, strict=True)
    ]
    return {
        "deals": plan.variants[0].run.deals,
        "comparisons": plan.comparisons,
        "variants": entries,
        "differences": comparison.differences,
    }


def _print_tables(comparison: Comparison, seconds: float) -> None:
    plan, console = comparison.plan, running.console()
    first = plan.variants[0]
    console.print(
        f"{len(plan.variants)} variants on {counted(first.run.deals, 'deal')} in {seconds:.1f} s, against "
        f"{first.label}. Intervals allow for {counted(plan.comparisons, 'comparison')}."
    )
    for measure in plan.main:
        table = running.table(measure, *HEADERS)
        for difference in comparison.differences:
            if difference.measure == measure:
                table.add_row(plan.variants[difference.variant].label, *difference.figures())
        if table.rows:
            console.print()
            console.print(table)
