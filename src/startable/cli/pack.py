"""`startable pack`."""

import io
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from startable.bots import trial
from startable.engine import packs
from startable.engine.errors import BadInput, BadPack, Mistake
from startable.engine.packs import exporting
from startable.engine.registry import find_title
from startable.kit.drawing.phrases import counted, plural

_MOST_CHANGES_SHOWN = 20


def add_to(app: typer.Typer) -> None:
    group = typer.Typer(help="Write a game's content out to edit, and check what you have made of it.")
    group.callback()(_print_any_name)
    group.command()(export)
    group.command()(check)
    app.add_typer(group, name="pack")


def _print_any_name() -> None:
    """A terminal or pipe that is not in UTF-8 gets escapes for the letters that it lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def export(
    game: Annotated[str, typer.Argument(help="The game's id.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one with no pack in it.")],
) -> None:
    """Write a game's built-in content as commented TOML, with a JSON Schema for editors."""
    for path in exporting.export(find_title(game), folder):
        print(path)
    print(f"Edit these, then run: startable pack check {shlex.quote(str(folder))}")


def check(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A TOML file, or a folder or zip of them.")],
    games: Annotated[
        int, typer.Option(min=0, max=1000, help="Quick games for each player count, map, scenario and mission.")
    ] = len(trial.BOTS),
) -> None:
    """List every mistake in a pack. If there is none, list its changes and play some quick games with it."""
    pack = packs.read_pack(path)
    try:
        title = find_title(pack.game)
    except BadInput as error:
        raise BadPack([Mistake("", str(error), pack.origin), *pack.mistakes]) from None
    content = packs.content_of(title, [pack])
    changes = packs.changes(title, content)
    print(f"{pack.name}, a pack for {title.name}, makes {_counted(len(changes), 'change')}{':' if changes else '.'}")
    for change in changes[:_MOST_CHANGES_SHOWN]:
        print(f"  {change}")
    if len(changes) > _MOST_CHANGES_SHOWN:
        print(f"  and {len(changes) - _MOST_CHANGES_SHOWN} more.")

    print("Quick games, by random and greedy bots:" if games else "Set-ups:")
    tried = []
    for each in trial.trials(title, content, games):
        endings = ", ".join(f"{count} {ending}" for ending, count in each.endings.most_common())
        outcome = f"cannot be played. {each.refusal}" if each.refusal else f"ended by {endings}" if games else "fine"
        print(f"  {each.set_up}: {outcome}", flush=True)
        tried.append(each)
    refused = sum(bool(each.refusal) for each in tried)
    if refused == len(tried):
        raise BadInput(f"{pack.origin} cannot be played in any set-up.")
    print(
        f"No mistakes found, but {_counted(refused, 'set-up')} cannot be played." if refused else "No mistakes found."
    )


def _counted(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {plural(noun)}"
