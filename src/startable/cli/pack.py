"""`startable pack`."""

import io
import json
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from startable.bots import trial
from startable.cli.games import AsJson
from startable.engine import packs
from startable.engine.errors import BadInput, BadPack, Mistake
from startable.engine.packs import ChangedPiece, exporting
from startable.engine.packs.layers import Applied
from startable.engine.packs.readback import Reading, read_back
from startable.engine.registry import assemble, find_title
from startable.engine.title import Title
from startable.kit.drawing.phrases import counted, plural
from startable.lab.pieces import usage
from startable.lab.spec import Run

_MAX_CHANGES_SHOWN = 20
_TRIES_A_GAME = 2
"""For each quick game of a set-up, a piece gets this many in which to be played."""


class _Use(NamedTuple):
    piece: ChangedPiece
    played: bool | None
    outcome: str


def add_to(app: typer.Typer) -> None:
    group = typer.Typer(help="Write a game's content out to edit, and check what you have made of it.")
    group.callback()(_print_any_name)
    group.command()(export)
    group.command()(check)
    app.add_typer(group, name="pack")


def _print_any_name() -> None:
    """Escapes the characters that a terminal or pipe cannot encode, so that any name can be printed."""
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
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A TOML file, or a folder or zip with its pictures.")],
    games: Annotated[
        int, typer.Option(min=0, max=1000, help="Quick games for each player count, map, scenario and mission.")
    ] = len(trial.BOTS),
    as_json: AsJson = False,
) -> None:
    """List every mistake in a pack. If there is none, show each piece as it was understood, and play quick games."""
    if as_json:
        _check_as_json(path, games)
        return
    pack, title, laid = _lay(path)
    changes = packs.changes(title, laid.content)
    print(f"{pack.name}, a pack for {title.name}, makes {_counted(len(changes), 'change')}{':' if changes else '.'}")
    for change in changes[:_MAX_CHANGES_SHOWN]:
        print(f"  {change}")
    if len(changes) > _MAX_CHANGES_SHOWN:
        print(f"  and {len(changes) - _MAX_CHANGES_SHOWN} more.")
    if laid.note:
        print(laid.note)
    if laid.idle:
        print(f"Keys that do nothing, which format {packs.FORMAT} refuses:", *laid.idle, sep="\n  ")

    readings = list(read_back(title, laid.content))
    for reading in readings:
        _print_reading(reading)

    print("\n" * bool(readings) + ("Quick games, by random and greedy bots:" if games else "Set-ups:"))
    tried = []
    for each in trial.trials(title, laid.content, games):
        endings = ", ".join(f"{ending} ({_counted(count, 'game')})" for ending, count in each.endings.most_common())
        outcome = f"cannot be played. {each.refusal}" if each.refusal else f"ended by {endings}" if games else "fine"
        print(f"  {each.set_up}: {outcome}", flush=True)
        tried.append(each)
    refused = _count_refused(pack, tried)
    unplayed = _print_uses(_uses(title, laid.content, readings, tried, games))
    caveats = [f"{_counted(refused, 'set-up')} cannot be played"] * bool(refused)
    caveats += [f"the bots never played {_counted(unplayed, 'piece')}"] * bool(unplayed)
    caveats += [f"the rules ignore {_counted(len(laid.idle), 'key')}"] * bool(laid.idle)
    print(f"No mistakes found, but {' and '.join(caveats)}." if caveats else "No mistakes found.")


def _print_reading(reading: Reading) -> None:
    lines = [*reading.lines, *(f'In your words: "{text}"' for text in reading.wording)]
    lines += ["It has a picture."] * reading.has_picture
    if lines:
        print(f"\n{reading.piece.name} ({reading.piece.key}, {reading.piece.kind})", *lines, sep="\n  ")


def _uses(
    title: Title[Any, Any], content: object, readings: Sequence[Reading], tried: Sequence[trial.Trial], games: int
) -> Iterator[_Use]:
    """Whether each piece is played once it is dealt. Changes to what is never dealt, such as a cost, are left out."""
    if not games:
        return
    playable = min((each for each in tried if not each.refusal), key=lambda each: each.players != title.default_players)
    game = assemble(title, playable.players, playable.options, content)
    absent = {subject.key: subject.absent for subject in Run(game, ("greedy",), 1, 0).analysis.subjects()}
    tries = _TRIES_A_GAME * games
    for piece in (reading.piece for reading in readings):
        if piece.key not in absent:
            yield from [_Use(piece, None, "not followed, since no game deals it on its own")] * (piece.kind == "added")
        elif (found := usage.uses(game, piece.key, tries)) is None:
            yield _Use(piece, False, f"never played. {absent[piece.key] or 'It cannot be dealt.'}")
        else:
            played = found[piece.key] > 0
            yield _Use(piece, played, "played" if played else f"never played in {counted(tries, 'game')}")


def _print_uses(uses: Iterable[_Use]) -> int:
    """Returns how many pieces were never played."""
    unplayed = 0
    for number, use in enumerate(uses):
        if not number:
            print("Games of greedy bots that are dealt each piece:")
        print(f"  {use.piece.name}: {use.outcome}", flush=True)
        unplayed += use.played is False
    return unplayed


def _check_as_json(path: Path, games: int) -> None:
    found: dict[str, object] = {"mistakes": [], "idle": [], "changes": [], "pieces": [], "set_ups": []}
    try:
        pack, title, laid = _lay(path)
        found |= {"name": pack.name, "game": pack.game, "format": pack.format}
        found |= {"idle": laid.idle, "changes": packs.changes(title, laid.content)}
        readings = list(read_back(title, laid.content))
        found["set_ups"] = tried = list(trial.trials(title, laid.content, games))
        _count_refused(pack, tried)
        played = {use.piece: use.played for use in _uses(title, laid.content, readings, tried, games)}
        found["pieces"] = [
            {
                **vars(each.piece),
                "lines": each.lines,
                "wording": each.wording,
                "picture": each.has_picture,
                "played": played.get(each.piece),
            }
            for each in readings
        ]
    except BadPack as error:
        found["mistakes"] = error.mistakes
        raise
    finally:
        print(json.dumps(found, indent=2, default=vars))


def _lay(path: Path) -> tuple[packs.Pack, Title[Any, Any], Applied[Any]]:
    pack = packs.read_pack(path)
    try:
        title = find_title(pack.game)
    except BadInput as error:
        raise BadPack([Mistake("", str(error), pack.origin), *pack.mistakes]) from None
    return pack, title, packs.apply_packs(title, [pack])


def _count_refused(pack: packs.Pack, tried: Sequence[trial.Trial]) -> int:
    refused = sum(bool(each.refusal) for each in tried)
    if refused == len(tried):
        raise BadPack([Mistake("", f"{pack.origin} cannot be played in any set-up.")])
    return refused


def _counted(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {plural(noun)}"
