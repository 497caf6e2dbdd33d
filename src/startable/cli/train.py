"""`startable train`."""

import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from startable.bots import catalog, guides, weights
from startable.cli import running
from startable.engine import atomic, extras, internal
from startable.engine.errors import BadInput, StartableError, quote
from startable.lab.running.checkpoints import code_digest, remove_abandoned
from startable.lab.spec import MAX_GAMES
from startable.training.kept import KeptGames
from startable.training.plan import Fit, Plan, pooled_games, split_games

_USUAL_MINUTES = 10.0
_USUAL_GENERATIONS = 3
_USUAL_ITERATIONS = 16
_MAX_GENERATIONS = 20
_MAX_MINUTES = 100_000
_MAX_TIMED_MATCH = 2000
_FITTING = "Fitting"

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The bot to write, such as mine.json.")]
Games = Annotated[
    str | None, typer.Option(metavar="N", help="How many games to learn from, or N,N,N for each generation.")
]
Minutes = Annotated[
    float | None, typer.Option(help="About how long to take, in place of --games.", show_default=f"{_USUAL_MINUTES:g}")
]
Generations = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=_MAX_GENERATIONS,
        help="Greedy plays the first, and the learning bot the rest.",
        show_default=str(_USUAL_GENERATIONS),
    ),
]
Iterations = Annotated[int, typer.Option(min=2, max=100_000, help="The learning bot's budget in its own games.")]
Start = Annotated[
    Path | None, typer.Option("--from", metavar="FILE", help="A trained bot to play the first generation.")
]
MatchGames = Annotated[
    int | None,
    typer.Option(
        "--match", min=0, max=MAX_GAMES, help="The games of the final match.", show_default="by the training's size"
    ),
]
Players = Annotated[int | None, typer.Option(show_default="all that the game asks for")]
Keep = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep the games there, to fit on them again.")]
Resume = Annotated[bool, typer.Option("--resume/--anew", help="Go on from where the same command was interrupted.")]
Hidden = Annotated[
    int, typer.Option(min=0, max=weights.MAX_HIDDEN, help="Hidden units. 0 is linear.", rich_help_panel=_FITTING)
]
Trace = Annotated[
    float, typer.Option("--lambda", help="From 0 to 1, which learns from outcomes alone.", rich_help_panel=_FITTING)
]
Penalty = Annotated[
    float | None, typer.Option(help="On large weights.", show_default="the best", rich_help_panel=_FITTING)
]
Rows = Annotated[
    int, typer.Option(min=1000, max=10_000_000, help="The most that are held in memory.", rich_help_panel=_FITTING)
]


def train(
    game: running.GameId,
    output: Output,
    pack: running.PackPath = None,
    settings: running.Settings = None,
    players: Players = None,
    options: running.Options = None,
    games: Games = None,
    minutes: Minutes = None,
    generations: Generations = None,
    iterations: Iterations = _USUAL_ITERATIONS,
    start: Start = None,
    match_games: MatchGames = None,
    seed: running.Seed = 0,
    workers: running.Workers = None,
    scheduler: running.Scheduler = None,
    keep: Keep = None,
    resume: Resume = True,
    hidden: Hidden = Fit.hidden,
    trace: Trace = Fit.trace,
    penalty: Penalty = Fit.penalty,
    rows: Rows = Fit.rows,
) -> None:
    """Have a bot learn a game by playing itself, and write it to a file."""
    setup = running.setup_of(game, players, "search", options, pack, settings)
    _check_numbers(games, minutes, trace, penalty)
    if keep is not None and not resume:
        raise BadInput("--keep goes on with the games in its folder. To start anew, name another.")
    _check_output(output)
    plan = Plan(
        pooled_games(setup.title, setup.content(), players, setup.options),
        _schedule(games, generations),
        None if games is not None else minutes or _USUAL_MINUTES,
        iterations,
        Fit(hidden, trace, penalty, rows),
        seed,
        None if start is None else weights.read_file(start),
    )
    plan.check()
    extras.require("train", "Training")
    from startable.cli import train_report  # these two import scikit-learn, which takes a second
    from startable.training.trainer import Trainer

    # A file is shared, so it names no folder of this computer.
    flags = [("--pack", pack and pack.absolute().name), ("--from", start and start.name), ("--players", players)]
    flags += [*(("--set", text) for text in settings or []), *(("--option", text) for text in options or [])]

    def command(schedule: Sequence[int]) -> str:
        return _command(plan, output, flags, schedule)

    terminal = train_report.Terminal(plan)
    if guides.ignores_weights(plan.games[0]):
        terminal.say("This game's search uses no learned value, so the file will play just as search does.")
        match_games = 0
    workers_or_cluster = running.executor_for(workers, scheduler, terminal.say)
    with _kept_games(plan, output, keep, resume) as kept, workers_or_cluster as executor, terminal.bar:
        trainer = Trainer(plan, kept, executor, terminal)
        trained = trainer.train(command)
        atomic.write(output, weights.write(trained.weights))
        terminal.say(f"Wrote {output}.")
        match_games = _usual_match(plan) if match_games is None else match_games
        match = trainer.final_match(trained.weights, match_games) if match_games else None
    train_report.print_report(plan, trained, match, output, start.name if start else "search")


def _check_numbers(games: str | None, minutes: float | None, trace: float, penalty: float | None) -> None:
    if games is not None and minutes is not None:
        raise BadInput("Give --games or --minutes, not both.")
    if minutes is not None and not 0 < minutes <= _MAX_MINUTES:
        raise BadInput(f"--minutes is above 0 and up to {_MAX_MINUTES:,}, not {minutes:g}.")
    if not 0 <= trace <= 1:
        raise BadInput(f"--lambda is from 0 to 1, not {trace:g}.")
    if penalty is not None and not 0.001 <= penalty <= 1e6:
        raise BadInput(f"--penalty is from 0.001 to 1,000,000, not {penalty:g}.")


def _check_output(output: Path) -> None:
    """The file must work as a bot's name, and may replace only a trained bot, so that a typo cannot cost a pack."""
    if output.suffix.lower() == ".py" or str(output).lower() in catalog.KINDS or {":", ","} & set(output.name):
        raise BadInput(f"{quote(output.name)} would not work as the bot's name. Take one such as mine.json.")
    running.check_writable("--output", output, [output.suffix.lower()])
    if output.is_file() and output.stat().st_size:
        with output.open("rb") as file:
            if not weights.looks_trained(file.read(weights.HEADING_BYTES)):
                raise BadInput(f"{output} is there already, and is no trained bot. Name another file.")


def _schedule(games: str | None, generations: int | None) -> list[int]:
    if games is None:
        return [MAX_GAMES] * (generations or _USUAL_GENERATIONS)
    words = [word.strip() for word in games.split(",")]
    if any(len(word) > 1 and word.startswith("0") for word in words):
        raise BadInput(f"Write --games without separators of thousands, not as {quote(games)}.")
    if not all(word.isdecimal() and len(word) < 10 and 1 <= int(word) <= MAX_GAMES for word in words):
        raise BadInput(f"--games takes a number from 1 to {MAX_GAMES:,}, or several with commas, not {quote(games)}.")
    if len(words) == 1:
        return split_games(int(words[0]), generations or _USUAL_GENERATIONS)
    if len(words) > _MAX_GENERATIONS or generations not in (None, len(words)):
        raise BadInput(f"--games names {len(words)} generations, where there can be {generations or _MAX_GENERATIONS}.")
    return [int(word) for word in words]


def _usual_match(plan: Plan) -> int:
    return _MAX_TIMED_MATCH if plan.minutes else min(400, max(20, sum(plan.schedule) // 10))


def _command(plan: Plan, output: Path, flags: Sequence[tuple[str, object]], schedule: Sequence[int]) -> str:
    """With the games that were played in place of any minutes, and without what cannot change the weights."""
    unusual = [
        ("--generations", len(schedule) if len(schedule) == 1 else None, None),
        ("--iterations", plan.iterations, _USUAL_ITERATIONS),
        ("--hidden", plan.fit.hidden, Fit.hidden),
        ("--lambda", plan.fit.trace, Fit.trace),
        ("--penalty", plan.fit.penalty, Fit.penalty),
        ("--rows", plan.fit.rows, Fit.rows),
    ]
    flags = [
        *flags,
        ("--games", ",".join(map(str, schedule))),
        *((flag, value) for flag, value, usual in unusual if value != usual),
        ("--seed", plan.seed),
        ("-o", output.name),
    ]
    words = [word for flag, value in flags if value is not None for word in (flag, str(value))]
    return shlex.join(["startable", "train", plan.games[0].id, *words])


@contextmanager
def _kept_games(plan: Plan, output: Path, keep: Path | None, resume: bool) -> Iterator[KeptGames]:
    """Without `keep`, they are in the user's cache, under a digest of the command and the code, until it ends."""
    cache = platformdirs.user_cache_path("startable", appauthor=False) / "training"
    folder = keep or cache / plan.digest(code_digest(internal.package(plan.games[0])), bytes(output.absolute()))
    if not resume:
        shutil.rmtree(folder, ignore_errors=True)
    kept = None
    try:
        kept = KeptGames(folder, plan.deals_digest())
        yield kept
    except KeyboardInterrupt:
        running.console(stderr=True).print(f"Stopped.{_how_to_resume(kept)}", soft_wrap=True)
        raise typer.Exit(running.INTERRUPTED) from None
    except OSError as error:
        raise StartableError(
            f"Cannot use {error.filename or folder}: {error.strerror}.{_how_to_resume(kept)}"
        ) from None
    if keep is None:
        shutil.rmtree(folder, ignore_errors=True)
        remove_abandoned(cache)


def _how_to_resume(kept: KeptGames | None) -> str:
    return " To go on from there, run the same command again." if kept and kept.count(0) else ""
