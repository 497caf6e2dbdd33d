"""`startable tune`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from startable.cli import running
from startable.cli.compare import comparison_json
from startable.cli.games import AsJson
from startable.engine import atomic, packs
from startable.engine.errors import BadInput
from startable.lab.compare import Compared, write_report
from startable.lab.spec import MAX_GAMES
from startable.lab.tune import CHECK_HEADERS, MAX_TRIALS, Search, Tuning

_CHECK_GAMES_FACTOR = 4

Vary = Annotated[
    list[str], typer.Option(metavar="KEY=LOW..HIGH", help="A content value to search: a range, or A,B,C. Repeatable.")
]
Targets = Annotated[
    list[str],
    typer.Option(
        "--target",
        metavar="MEASURE=VALUE",
        help="Such as even=seats, win_rate.first_player=50% or rounds=6..8. Repeatable.",
    ),
]
Out = Annotated[Path, typer.Option(metavar="FILE.toml", help="The pack to write. It must be new.")]
Tolerance = Annotated[
    float, typer.Option(min=0.01, max=100, help="How near will do: points of a share, or percent of an amount.")
]
CheckGames = Annotated[
    int | None, typer.Option(min=1, max=MAX_GAMES, help="Fresh games for the winner.", show_default="4 times --games")
]


def tune(
    game: running.GameId,
    vary: Vary,
    targets: Targets,
    out: Out = Path("tuned.toml"),
    tolerance: Tolerance = 5,
    trials: Annotated[int, typer.Option(min=1, max=MAX_TRIALS, help="The most sets of values to try.")] = 20,
    games: running.Games = 400,
    check_games: CheckGames = None,
    players: running.Players = None,
    bots: running.Bots = "greedy",
    seed: running.Seed = 0,
    options: running.Options = None,
    pack: running.PackPath = None,
    settings: running.Settings = None,
    report: running.Report = None,
    records: running.Records = None,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    resume: running.Resume = False,
    as_json: AsJson = False,
) -> None:
    """Search content values for a target, check the best on fresh deals, and write it as a pack."""
    setup = running.setup_of(game, players, bots, options, pack, settings)
    search, outputs = Search(setup, vary, targets, games, seed), running.outputs_of(report, None, records)
    if not tolerance > 0:
        raise BadInput("--tolerance takes a number above 0.")
    running.check_writable("--out", out, (".toml",))
    if out.exists():
        raise BadInput(f"{out} exists already. Remove it, or name another file with --out.")
    with running.session_for(setup.title.name, workers, scheduler, resume, outputs) as session:
        tuning = search.tune(session, trials, check_games or min(_CHECK_GAMES_FACTOR * games, MAX_GAMES), tolerance)
        findings = [tuning.finding(), *tuning.comparison.findings()]
        first = tuning.comparison.plan.variants[0].run
        write_report(session, Compared(first, tuning.comparison, [], findings), outputs, tuning)
        for name, picture in packs.pictures_of(setup.packs, setup.content()).items():
            atomic.write(out.with_name(name), picture)  # the tuned pack names them by their ids
        out = _write_new(out, tuning.pack)
    if as_json:
        found = {"values": tuning.best.values, "verdict": tuning.verdict, "checks": tuning.checks}
        rest = {"trials": tuning.trials, "comparison": comparison_json(tuning.comparison), "findings": findings}
        running.print_json(found | rest, session)
    else:
        running.print_findings(setup.title.name, first.pack, findings)
        _print_checks(tuning)
    running.console(stderr=True).print(f"Pack: {out}", soft_wrap=True)
    running.print_paths(outputs)


def _write_new(wanted: Path, text: str) -> Path:
    """Writes a new file and returns its path. If the name was taken during the search, a number is added."""
    path, number = wanted, 1
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    try:
        atomic.write(path, text.encode(errors="replace"))  # half a pack could be read as a whole one
    except BaseException:
        path.unlink()
        raise
    return path


def _print_checks(tuning: Tuning) -> None:
    table = running.table("On fresh games", *CHECK_HEADERS)
    for check in tuning.checks:
        table.add_row(check.target.measure, *check.figures())
    running.print_table(table)
