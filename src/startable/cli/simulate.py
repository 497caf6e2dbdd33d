"""`startable simulate`."""

from itertools import chain
from typing import Annotated

import typer

from startable.cli import running
from startable.cli.games import AsJson
from startable.kit.drawing.phrases import counted
from startable.lab import phrases
from startable.lab.simulate import run_simulation
from startable.lab.spec import MAX_GAMES
from startable.lab.stats import measures
from startable.lab.stats.crosstabs import Crosstab, crosstabs_of
from startable.lab.stats.estimates import MIN_DEALS
from startable.lab.stats.findings import Assessment
from startable.lab.summary import Summary

_MAX_COLUMNS = 10

SkillGames = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=MAX_GAMES,
        help="Extra games for each level of the report's chart of skill against luck. 0 leaves it out.",
        show_default="a fifth of --games, from 60 to 400",
    ),
]


def simulate(
    game: running.GameId,
    players: running.Players = None,
    bots: running.Bots = "greedy",
    games: running.Games = 200,
    stop_early: running.StopEarly = False,
    seed: running.Seed = 0,
    options: running.Options = None,
    pack: running.PackPath = None,
    settings: running.Settings = None,
    report: running.Report = None,
    csv: running.Csv = None,
    records: running.Records = None,
    skill_games: SkillGames = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    resume: running.Resume = False,
    as_json: AsJson = False,
) -> None:
    """Have bots play many games, and report who won and how."""
    setup = running.setup_of(game, players, bots, options, pack, settings)
    run, outputs = setup.run(games, seed), running.outputs_of(report, csv, records)
    with running.session_for(setup.title.name, workers, scheduler, resume, outputs) as session:
        found = run_simulation(session, run, outputs, not as_json, skill_games, stop_early)
    if as_json or found.assessment is None:
        running.print_json(found.summary, session)
    else:
        running.print_findings(setup.title.name, run.pack, found.findings)
        _print_tables(found.summary, found.assessment)
        for crosstab in crosstabs_of(run, found.assessment.totals):
            _print_crosstab(crosstab)
    running.print_paths(outputs)


def _print_tables(summary: Summary, assessment: Assessment) -> None:
    run, totals = assessment.run, assessment.totals
    nouns = {assessment.yardstick: assessment.noun, measures.SCORE: "Score"}
    standings = running.table("Player", *(head for noun in nouns.values() for head in (noun, "95% interval")))
    rows = {f"seat {seat}": [measures.of_seat(seat, name) for name in nouns] for seat in range(run.game.players)}
    if len(run.entrants) > 1 or not run.has_rivals:  # a bot that plays only itself gets the fair share
        rows |= {each.bot: [measures.of_bot(place, name) for name in nouns] for place, each in enumerate(run.entrants)}
    shares = [totals.sums[name].is_share for name in nouns]
    for player, names in rows.items():
        estimates = map(totals.estimate, names)
        standings.add_row(player, *chain.from_iterable(map(phrases.level_and_span, estimates, shares)))
    metrics = running.table("Metric", "Mean", "95% interval", "n")
    for name, estimate in summary.metrics.items():
        is_share = estimate is not None and totals.sums[name].is_share
        metrics.add_row(name, *phrases.level_and_span(estimate, is_share), f"{estimate.n:,}" if estimate else "-")

    console = running.console()
    console.print()
    console.print(f"{counted(summary.games, 'game')} and {summary.actions:,} actions in {summary.seconds:.1f} s.")
    endings = (f"{name} {count:,} ({count / summary.games:.1%})" for name, count in summary.endings.items())
    console.print(f"Endings: {', '.join(endings)}.")
    running.print_table(standings)
    running.print_table(metrics)


def _print_crosstab(crosstab: Crosstab) -> None:
    """The columns are numbered, since their names would not fit."""
    console = running.console()
    console.print()
    if len(crosstab.columns) > _MAX_COLUMNS:
        console.print(f"{crosstab.title}: too wide for a terminal. See --report.")
        return
    columns = ", ".join(f"{number} {name}" for number, name in enumerate(crosstab.columns, 1))
    console.print(f"{crosstab.title}. {crosstab.caption} A ? marks fewer than {MIN_DEALS} games. Columns: {columns}.")
    table = running.table("", *map(str, range(1, len(crosstab.columns) + 1)))
    for name, cells in zip(crosstab.rows, crosstab.cells, strict=True):
        table.add_row(name, *(f"{'?' * crosstab.is_thin(cell)}{cell.mean:.0%}" if cell else "-" for cell in cells))
    running.print_table(table)
