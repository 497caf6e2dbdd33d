"""Reads and checks a database as it is at one moment, without changing it or holding up its server."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import sqlalchemy as sa

from startable.engine.packs.pictures import id_of
from startable.store import database
from startable.store.rows import StoreError
from startable.store.schema import contents, pictures, players, steps, tables, uploads

FAILURES = (OSError, sqlite3.Error, sa.exc.SQLAlchemyError, StoreError)
"""The errors that a file, a disk or a database can raise."""
ROWS_AT_ONCE = 50
"""Few, since an uploaded pack's row can be some megabytes."""
_SQLITE_SIGNATURE = b"SQLite format 3\0"


class NotSqlite(StoreError):
    """The file is no SQLite database at all."""


class Damaged(StoreError):
    """The file as a whole is unsound."""


@dataclass(frozen=True)
class Inventory:
    tables: dict[str, int]
    """How many of each game."""
    steps: int
    uploads: int
    players: int
    last_change: float | None
    damaged: list[str]
    """The ids of the tables, uploads and pictures that do not read back as they were written."""


@contextmanager
def opened(place: str) -> Iterator[tuple[sa.Connection, str]]:
    """A read-only transaction, and the revision of the schema that it sees."""
    opener = _postgres(place) if database.is_postgres(place) else _sqlite(database.path_of(place).resolve())
    with opener as connection:
        revision = database.revision_of(connection)
        if revision is None:
            raise StoreError("startable has never stored anything in it")
        yield connection, revision


def cause(error: Exception) -> str:
    """The reason for an error, with the file's name if it is known, since a copy involves two files."""
    file = error.filename if isinstance(error, OSError) else None
    return database.reason(error) + (f" for {file}" if file else "")


def side_files(path: Path) -> list[Path]:
    """The existing files that hold part of a SQLite database while it is in use, and after a crash."""
    return [side for ending in ("wal", "journal") if (side := database.side_file(path, ending)).exists()]


def is_at(place: str, file: Path) -> bool:
    """Whether the file is that database, under any name."""
    with suppress(OSError):
        return not database.is_postgres(place) and database.path_of(place).samefile(file)
    return False


@contextmanager
def _postgres(place: str) -> Iterator[sa.Connection]:
    with database.disposing(database.engine_at(place)) as engine, engine.connect() as connection:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield connection


@contextmanager
def _sqlite(path: Path) -> Iterator[sa.Connection]:
    _check_signature(path)
    stamp = path.stat().st_mtime_ns
    if side_files(path):
        mode = "mode=ro"  # a connection that may write would fold a crashed server's log into the file
    elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        # A read-only connection would leave behind the side files that it makes. This one commits nothing, and on
        # closing it checkpoints only if it gets an exclusive lock, so never beside a server.
        mode = "mode=rw"
    else:
        mode = "immutable=1"  # side files cannot be made here, so no lock can be taken

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(database.sqlite_uri(path, mode), uri=True, isolation_level=None)
        connection.execute("PRAGMA query_only = ON")
        return connection

    with sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool).connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection
    if mode == "immutable=1" and path.stat().st_mtime_ns != stamp:
        raise StoreError("it changed while it was read. Try again as the user who runs the server")


def _check_signature(path: Path) -> None:
    if not path.is_file():
        raise StoreError(f"{path.name} is not a file" if path.exists() else f"there is no file {path}")
    # Closing any handle on a file drops the locks that this process has on it, so this comes before SQLite opens it.
    with path.open("rb") as file:
        signature = file.read(len(_SQLITE_SIGNATURE))
    if not signature:
        raise NotSqlite(f"{path.name} is empty")
    if signature != _SQLITE_SIGNATURE:
        raise NotSqlite(f"{path.name} is not a SQLite database. If it is compressed, unpack it first")


def check_structure(connection: sa.Connection) -> None:
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    if verdict != "ok" or connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Damaged("the file is damaged")


def examine(connection: sa.Connection) -> Inventory:
    """Reads every row of a SQLite file of any revision. Raises Damaged if the file as a whole is unsound."""
    check_structure(connection)
    has_uploads = sa.inspect(connection).has_table(uploads.name)
    count = sa.func.count()
    games = connection.execute(sa.select(tables.c.game, count).group_by(tables.c.game).order_by(tables.c.game))
    step_count, last_change = connection.execute(sa.select(count, sa.func.max(steps.c.made_at))).one()
    return Inventory(
        tables={game: number for game, number in games},  # noqa: C416 - dict() would take a result for a mapping
        steps=step_count,
        uploads=_count(connection, uploads),
        players=_count(connection, players),
        last_change=last_change,
        damaged=sorted(set(_damaged(connection, has_uploads))),
    )


def _count(connection: sa.Connection, table: sa.Table) -> int:
    """An earlier revision may lack the table."""
    if not sa.inspect(connection).has_table(table.name):
        return 0
    return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def _damaged(connection: sa.Connection, has_uploads: bool) -> Iterator[str]:
    """Yields ids whose values do not decompress or parse, or whose steps have gaps. SQLite checks neither."""
    for content_id, body in connection.execute(contents.select()):
        if not _is_sound([body], []):
            yield from connection.scalars(sa.select(tables.c.id).where(tables.c.content_id == content_id))
    for row in connection.execute(sa.select(*steps.c["table_id", "ledger", "state", "chance", "lines"])):
        if not _is_sound([row.ledger, row.state], [row.chance, row.lines]):
            yield row.table_id
    gapped = sa.func.count(steps.c.step) != sa.func.coalesce(sa.func.max(steps.c.step), 0) + 1
    yield from connection.scalars(sa.select(tables.c.id).outerjoin(steps).group_by(tables.c.id).having(gapped))
    if has_uploads:
        yield from (row.id for row in connection.execute(uploads.select()) if not _is_sound([row.body], []))
    if sa.inspect(connection).has_table(pictures.name):
        rows = connection.execute(pictures.select())
        yield from (row.id for row in rows if not isinstance(row.body, bytes) or id_of(row.body) != row.id)


def _is_sound(compressed: list[bytes], json: list[str]) -> bool:
    try:
        for value in compressed:
            zlib.decompress(value)
        for text in json:
            msgspec.json.decode(text)
    except (zlib.error, msgspec.DecodeError, TypeError):
        return False
    return True
