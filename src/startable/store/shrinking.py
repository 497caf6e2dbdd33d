"""Gives the space of deleted rows back to the disk. SQLite would otherwise only reuse it."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec
import sqlalchemy as sa
from rich.filesize import decimal

from startable.store import database

POSTGRES_ADVICE = (
    "PostgreSQL reuses the space by itself. To give it back to the disk, stop every server and run "
    "VACUUM FULL in psql, with room for a copy of what remains."
)
_REUSED = "New games will reuse the space."


class Shrunk(msgspec.Struct, frozen=True):
    before: int | None
    """The bytes of a SQLite file and its log."""
    after: int | None
    advice: str | None = None
    """Why the space was not given back, and what to do."""


def shrink(writer: sa.Engine, path: Path, checkpoint: Callable[[str], None], most_kept: int | None) -> Shrunk:
    """Rewrites the file, unless more than `most_kept` bytes remain in it. No other write may run meanwhile.

    SQLite's auto_vacuum would need no such pause, but every move would pay for it with another page.
    """
    before = _size(path)
    checkpoint("TRUNCATE")
    with closing(writer.raw_connection()) as connection:
        cursor = connection.cursor()
        pages, free, page_size = (
            cursor.execute(f"PRAGMA {name}").fetchall()[0][0] for name in ("page_count", "freelist_count", "page_size")
        )
        kept = (pages - free) * page_size
        advice = _obstacle(path, kept, most_kept) if free else None
        if free and not advice:
            cursor.execute("VACUUM")
    checkpoint("TRUNCATE")
    if not advice and _size(path) > path.stat().st_size:
        advice = "Another program is reading the file, so it shrinks once that has finished."
    return Shrunk(before, _size(path), advice)


def _obstacle(path: Path, kept: int, most_kept: int | None) -> str | None:
    if most_kept is not None and kept > most_kept:
        return f"Rewriting {decimal(kept)} would hold up play. {_REUSED} To shrink it, stop the server and prune again."
    if shutil.disk_usage(path.parent).free < 2 * kept:  # a temporary copy, and the log
        return f"To shrink it takes {decimal(2 * kept)} of free disk for a while. {_REUSED}"
    return None


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, database.side_file(path, "wal")) if file.exists())
