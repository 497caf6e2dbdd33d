"""`startable compare`."""

from typing import Annotated

import typer

from startable.cli import running
from startable.cli.games import AsJson
from startable.engine.errors import BadInput
from startable.kit.drawing.phrases import counted
from startable.lab import variants
from startable.lab.compare import Compared, run_comparison
from startable.lab.differences import HEADERS, Comparison
from startable.lab.pieces.plan import PiecePlan
from startable.lab.pieces.verdicts import Verdict
from startable.lab.spec import MAX_GAMES

_USUAL_GAMES = 500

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
Pieces = Annotated[
    list[str] | None,
    typer.Option("--piece", metavar="KEY", help="Judge this piece, or all of a table such as tactics. Repeatable."),
]
Swaps = Annotated[
    list[str] | None,
    typer.Option("--swap", metavar="OLD=NEW", help="Give a seat one piece, then the other, on the same deals."),
]
Games = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=MAX_GAMES,
        help="How many games to play with each variant, and at most with each piece.",
        show_default=f"{_USUAL_GAMES}, stopping early",
    ),
]
Measures = Annotated[
    list[str] | None, typer.Option("--measure", metavar="NAME", help="Compare only this, more sharply. Repeatable.")
]


def compare(
    game: running.GameId,
    versus: Versus = None,
    sweep: Sweep = None,
    names: Pieces = None,
    swaps: Swaps = None,
    measures: Measures = None,
    players: running.Players = None,
    bots: running.Bots = "greedy",
    games: Games = None,
    stop_early: running.StopEarly = False,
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
    """Play variants of a game on the same deals, and say what the change does, piece by piece."""
    setup = running.setup_of(game, players, bots, options, pack, settings)
    deals, asked, is_about_pieces = games or _USUAL_GAMES, measures or [], bool(names or swaps)
    if (versus and sweep is not None) or not (versus or sweep is not None or is_about_pieces or setup.packs):
        raise BadInput("Say what to compare with either --vs CHANGE or --sweep KEY=A,B,C, or a --piece. (See --help.)")
    if asked and is_about_pieces:
        raise BadInput("A piece is judged by the lab's own measures, so --measure cannot go with --piece or --swap.")
    plan = None
    if sweep is not None:
        plan = variants.sweep(setup, sweep, deals, seed, asked)
    elif versus:
        plan = variants.between(setup, versus, deals, seed, asked)
    elif not is_about_pieces:
        plan = variants.against_original(setup.run(deals, seed), asked)
    elif csv is not None:
        raise BadInput("--csv has the games of variants, so it needs --vs or --sweep.")
    pieces = PiecePlan(plan.variants[0].run if plan else setup.run(deals, seed), setup.options)
    if plan is not None:
        plan.stops_early = stop_early or games is None
    if not asked:
        pieces.choose(plan, names or [], swaps or [])
    outputs = running.outputs_of(report, csv, records)
    with running.session_for(setup.title.name, workers, scheduler, resume, outputs) as session:
        compared = run_comparison(session, plan, pieces, outputs)
    if as_json:
        running.print_json(_json(compared), session)
    else:
        running.print_findings(setup.title.name, compared.pack, compared.findings)
        if compared.comparison and not compared.comparison.is_untouched:
            _print_tables(compared.comparison, compared.seconds)
    running.print_paths(outputs)


def _json(compared: Compared) -> dict[str, object]:
    nothing: dict[str, object] = {"deals": 0, "comparisons": 0, "variants": [], "differences": []}
    variants = comparison_json(compared.comparison) if compared.comparison else nothing
    pieces = list(map(_verdict_json, compared.verdicts))
    return {"seconds": round(compared.seconds, 3), **variants, "pieces": pieces, "findings": compared.findings}


def _verdict_json(verdict: Verdict) -> dict[str, object]:
    subject = verdict.question.experiment.subject
    named = {"key": subject.key, "name": subject.name, "variant": verdict.question.variant, "verdict": verdict.word}
    return named | {"games": verdict.games, "used": verdict.used, "differences": verdict.differences}


def comparison_json(comparison: Comparison) -> dict[str, object]:
    plan = comparison.plan
    entries = [
        {"label": variant.label, "games": totals.games}
        | {"measures": {name: totals.estimate(name) for name in (*plan.main, *plan.others)}}
        for variant, totals in zip(plan.variants, comparison.totals, strict=True)
    ]
    return {
        "deals": comparison.deals,
        "comparisons": plan.comparisons,
        "variants": entries,
        "differences": comparison.differences,
    }


def _print_tables(comparison: Comparison, seconds: float) -> None:
    plan, console = comparison.plan, running.console()
    first = plan.variants[0]
    console.print()
    console.print(
        f"{len(plan.variants)} variants on {counted(comparison.deals, 'deal')} in {seconds:.1f} s, against "
        f"{first.name}. Intervals allow for {counted(plan.comparisons, 'comparison')}."
    )
    for measure in plan.main:
        table = running.table(measure, *HEADERS)
        for difference in comparison.differences:
            if difference.measure == measure:
                table.add_row(plan.variants[difference.variant].name, *difference.figures())
        if table.rows:
            running.print_table(table)
