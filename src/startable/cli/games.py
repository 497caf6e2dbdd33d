"""`startable games`."""

import json
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from startable.engine.options import describe_options
from startable.engine.registry import find_title, game_ids, player_range
from startable.engine.title import Title

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def games(as_json: AsJson = False) -> None:
    """List the games and their options."""
    titles = [find_title(game_id) for game_id in game_ids()]
    if as_json:
        print(json.dumps([_describe(title) for title in titles], indent=2))
        return
    table = Table("Id", "Game", "Players", "Options", box=box.SIMPLE_HEAD)
    for title in titles:
        options = [f"{option.name}={option.default}: {option.help}" for option in describe_options(title)]
        table.add_row(title.id, title.name, player_range(title), "\n".join(options))
    Console(markup=False, highlight=False).print(table)


def _describe(title: Title[Any, Any]) -> dict[str, object]:
    return {
        "id": title.id,
        "name": title.name,
        "players": list(title.player_counts),
        "endings": title.endings,
        "options": {
            option.name: {"default": option.default, "expected": option.expected, "help": option.help}
            for option in describe_options(title)
        },
    }
