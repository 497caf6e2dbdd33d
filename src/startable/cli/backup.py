"""`startable backup` and `startable restore`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.filesize import decimal

from startable.cli.database import Database, place_of
from startable.cli.running import INTERRUPTED
from startable.engine.errors import BadInput, some_of
from startable.kit.drawing.phrases import counted

if TYPE_CHECKING:
    from startable.store.restore import Restored
    from startable.store.snapshot import Inventory


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The backup to write.")],
    db: Database = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE, unless it holds more.")] = False,
) -> None:
    """Copy every table and player into one file, while play goes on."""
    from startable.store import database
    from startable.store.backup import back_up

    path, place = _path(file), place_of(db)
    with _interruptible("Interrupted. No partial file was left."):
        made = back_up(place, path, overwrite)
    written = made.file if made.kept_because else path
    print(f"Backed up {database.shown(place)} to {written} ({decimal(written.stat().st_size)}).")
    print(_contents(made.inventory))
    if damaged := made.inventory.damaged:
        print(f"Warning: these are damaged in the database, and so in the backup: {some_of(damaged)}.", file=sys.stderr)
    if made.kept_because:
        advice = "Restore from it, or delete it if you no longer need it."
        print(f"Warning: {path} was not replaced, because {made.kept_because}. {advice}", file=sys.stderr)
    if damaged or made.kept_because:
        raise typer.Exit(1)


def restore_backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, or any SQLite file of startable's.")],
    db: Database = None,
    skip_damaged: Annotated[bool, typer.Option("--skip-damaged", help="Restore what is sound of FILE.")] = False,
) -> None:
    """Add a backup's tables and players to a database. No later change is undone."""
    from startable.store import database
    from startable.store.restore import restore

    path, place = _path(file), place_of(db)
    with _interruptible("Interrupted. All of it or none was restored, and it is safe to try again."):
        restored = restore(path, place, skip_damaged)
    print(f"Read {path}. {_contents(restored.inventory)}")
    print(f"In {database.shown(place)}:")
    for line in _outcome(restored):
        print(f"  {line}")


def _path(file: str) -> Path:
    if "://" in file:  # it may hold a password, so it is not quoted
        raise BadInput("FILE is the path of a backup, not a URL. Name the database with --db.")
    return Path(os.path.expanduser(file))  # noqa: PTH111 - this one never raises


@contextmanager
def _interruptible(message: str) -> Iterator[None]:
    """Makes SIGTERM, as systemd sends it, clean up just as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        print(message, file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _contents(inventory: "Inventory") -> str:
    packs = counted(inventory.uploads, "uploaded pack")
    people = f" It knows {counted(inventory.players, 'player')}." if inventory.players else ""
    if inventory.last_change is None:
        return f"It holds no tables, and {packs}.{people}"
    games = ", ".join(f"{count:,} {game}" for game, count in inventory.tables.items())
    tables = counted(sum(inventory.tables.values()), "table")
    last = datetime.fromtimestamp(inventory.last_change).astimezone()
    return (
        f"It holds {tables} ({games}), {counted(inventory.steps, 'step')} and {packs}. "
        f"The last step is from {last:%Y-%m-%d %H:%M:%S %Z}.{people}"
    )


def _outcome(restored: "Restored") -> Iterator[str]:
    players = restored.players + restored.updated_players + restored.forgotten_players
    if not (restored.added or restored.extended or restored.uploads or players):
        yield "Nothing was changed."
    for count, noun, what in (
        (restored.added, "table", "Added {}."),
        (restored.uploads, "uploaded pack", "Added {}."),
        (restored.players, "player", "Added {}."),
        (restored.updated_players, "player", "Brought the name, codes and devices of {} up to date."),
        (restored.forgotten_players, "player", "Deleted {} who had asked to be forgotten."),
        (restored.withheld, "deleted table", "Left out {} of players who have asked to be forgotten."),
        (restored.extended, "table", "Added the later steps of {}."),
        (restored.same, "table", "Kept {} that it already had."),
        (restored.ahead, "table", "Kept {} where play has gone on since the backup."),
        (len(restored.diverged), "table", "Kept {} where play went another way than in the backup:"),
    ):
        if count:
            yield what.format(counted(count, noun))
    if restored.diverged:
        yield f"  {some_of(restored.diverged)}"
    if restored.inventory.damaged:
        yield f"Skipped what is damaged in the backup: {some_of(restored.inventory.damaged)}."
    if restored.ahead or restored.diverged:
        yield "To go back to the tables as the backup has them, restore it into a new database."
