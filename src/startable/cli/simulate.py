"""`startable simulate`."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from startable.bots.catalog import bot
from startable.cli.games import AsJson
from startable.engine import packs
from startable.engine.errors import BadInput, quote
from startable.engine.registry import assemble, find_title
from startable.lab import simulate as lab
from startable.lab.batch import Run
from startable.lab.estimates import Estimate

MOST_WORKERS = 256
_PAIR = "KEY=VALUE"


def simulate(
    game: Annotated[str, typer.Argument(help="A game's id, from `startable games`.")],
    players: Annotated[int | None, typer.Option(show_default="one for each bot, or the game's usual")] = None,
    bots: Annotated[str, typer.Option(help="One bot fills every seat; several rotate through them.")] = "greedy",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 0,
    option: Annotated[list[str] | None, typer.Option(metavar=_PAIR, help="A game option. Repeatable.")] = None,
    pack: Annotated[Path | None, typer.Option(help="A content pack.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar=_PAIR, help="Change one content value. Repeatable.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=MOST_WORKERS, show_default="one for each core")] = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play many games, and report who won and how."""
    title = find_title(game)
    names = tuple(name.strip() for name in bots.split(","))
    for name in names:
        bot(name)
    if players is None and len(names) > 1:
        players = len(names)
    changes = [] if pack is None else [packs.read_pack(pack)]
    changes += [packs.read_setting(title.id, key, value) for key, value in _pairs("--set", settings)]
    loaded = assemble(title, players, dict(_pairs("--option", option)), packs.content_of(title, changes))

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task(title.name, total=games)
        run = Run(loaded, names, games, seed)
        summary = lab.simulate(run, workers or _cores(), lambda done: progress.update(task, completed=done))
    if as_json:
        print(json.dumps(asdict(summary), indent=2))
    else:
        _print_tables(summary)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _pairs(flag: str, given: list[str] | None) -> list[tuple[str, str]]:
    pairs = []
    for text in given or []:
        key, equals, value = text.partition("=")
        if not equals:
            raise BadInput(f"{flag} takes {_PAIR}, not {quote(text)}.")
        pairs.append((key.strip().lower(), value.strip()))
    return pairs


def _figure(estimate: Estimate | None, form: str) -> list[str]:
    if estimate is None:
        return ["-", "-"]
    return [format(estimate.mean, form), f"{estimate.low:{form}} to {estimate.high:{form}}"]


def _table(first: str, *figures: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, show_edge=False)
    for figure in figures:
        table.add_column(figure, justify="right")
    return table


def _print_tables(summary: lab.Summary) -> None:
    standings = _table("Player", "Wins", "95% interval", "Score", "95% interval")
    rows = [(f"seat {seat}", standing) for seat, standing in enumerate(summary.seats)]
    for name, standing in [*rows, *summary.bots.items()]:
        standings.add_row(name, *_figure(standing.win_rate, ".1%"), *_figure(standing.score, ".2f"))
    metrics = _table("Metric", "Mean", "95% interval", "n")
    for name, estimate in summary.metrics.items():
        metrics.add_row(name, *_figure(estimate, ".3f"), f"{estimate.n:,}" if estimate else "-")

    console = Console(markup=False, highlight=False)
    console.print(f"{summary.games:,} games and {summary.actions:,} actions in {summary.seconds:.1f} s.")
    endings = (f"{name} {count:,} ({count / summary.games:.1%})" for name, count in summary.endings.items())
    console.print(f"Endings: {', '.join(endings)}.")
    for table in (standings, metrics):
        console.print()
        console.print(table)
