"""Opens the database and brings its schema up to date, or refuses it untouched.

Throughout the store, `place` is what --db takes: a file's path, or a sqlite:/// or postgresql:// URL.
"""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from startable.engine import extras
from startable.store.rows import StoreError

_REVISION_PREFIX = "startable_"
_SQLITE_URL = "sqlite:///"
_POSTGRES_URL = re.compile(r"postgres(ql)?(\+psycopg)?://", re.IGNORECASE)
_PASSWORD_PARAMETER = re.compile(r"[?&](ssl)?password=.*", re.DOTALL)
_MAX_CHECKED_SIZE = 256_000_000
"""In bytes. A larger file is not checked for damage, since reading all of it would delay every start."""


def default_path() -> Path:
    return platformdirs.user_data_path("startable", appauthor=False) / "tables.db"


def is_postgres(place: str) -> bool:
    return bool(_POSTGRES_URL.match(place))


def shown(place: str) -> str:
    """The place without its password or parameters, fit for a message."""
    scheme, is_url, rest = place.partition("://")
    if not is_url or place.startswith(_SQLITE_URL):
        return place
    address = _PASSWORD_PARAMETER.sub("", rest).rpartition("@")[2].partition("?")[0]
    return f"{'postgresql' if is_postgres(place) else scheme}://{address}"


def path_of(place: str) -> Path:
    if "://" in place and not place.startswith(_SQLITE_URL):
        kind = place.partition("://")[0]
        raise StoreError(f"Cannot use a {kind} database. Give the path of a SQLite file, or a postgresql:// URL.")
    return Path(os.path.expanduser(place.removeprefix(_SQLITE_URL))).absolute()  # noqa: PTH111 - this one never raises


def side_file(path: Path, ending: str) -> Path:
    """Where a file that belongs to a SQLite database is. As in SQLite, a link to the database is followed."""
    return Path(f"{os.path.realpath(path)}-{ending}")


def sqlite_uri(path: PurePath, parameters: str) -> str:
    """The URI of an absolute path. `as_uri` would make a Windows share's server the host, which SQLite refuses."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}?{parameters}"


def read_only_engine(path: Path) -> sa.Engine:
    """An engine whose connections cannot write, checkpoint or create the file."""
    connect = partial(
        sqlite3.connect, sqlite_uri(path, "mode=ro"), uri=True, isolation_level=None, check_same_thread=False
    )
    engine = sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool, hide_parameters=True)
    sa.event.listen(engine, "begin", _begin)
    return engine


def engine_at(place: str) -> sa.Engine:
    """An engine that connects only when it is used, and migrates nothing."""
    if is_postgres(place):
        extras.require("postgres", "A PostgreSQL database")
        from startable.store import postgres

        return postgres.engine_at(place.partition("://")[2])
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path_of(place))), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure_sqlite)
    sa.event.listen(engine, "begin", _begin)
    return engine


def connect(place: str) -> sa.Engine:
    """Opens the database and migrates it. A missing file and its folders are created."""
    engine = engine_at(place)
    try:
        if is_postgres(place):
            _prepare_postgres(engine)
        else:
            _prepare_sqlite(engine, path_of(place))
    except (OSError, sqlite3.Error, sa.exc.SQLAlchemyError, StoreError) as error:
        engine.dispose()
        raise StoreError(
            f"Cannot use the database {shown(place) if is_postgres(place) else path_of(place)}: {reason(error)}. "
            "Its contents were left as they were. Choose another with --db."
        ) from error
    return engine


@contextmanager
def disposing(engine: sa.Engine) -> Iterator[sa.Engine]:
    try:
        yield engine
    finally:
        engine.dispose()


def reason(error: BaseException) -> str:
    """The driver's own words, without the SQL."""
    words = str(getattr(error, "strerror", None) or getattr(error, "orig", None) or error)
    return words.partition("\n")[0].rstrip(".")


def migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", "startable.store:migrations")
    return config


def revision_of(connection: sa.Connection) -> str | None:
    """The revision of the schema, or None for an empty database. Refuses one that this version cannot read."""
    known = {script.revision for script in ScriptDirectory.from_config(migrations()).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_heads()
    if not known.issuperset(found) and found[0].startswith(_REVISION_PREFIX):
        raise StoreError("a newer version of startable wrote it")
    if not known.issuperset(found) or (not found and sa.inspect(connection).get_table_names()):
        raise StoreError("it belongs to another program")
    return found[0] if found else None


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    revision_of(connection)
    config = migrations()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _begin(connection: sa.Connection) -> None:
    connection.exec_driver_sql("BEGIN")


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    # The driver would not open a transaction for a schema change, so we open all of them ourselves.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # only `SqliteFile` checkpoints, and the last to close


def _prepare_sqlite(engine: sa.Engine, path: Path) -> None:
    if path.is_dir():
        raise StoreError("it is a folder, not a file")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it will hold every hand and seed
    if side_file(path, "wal").exists():  # a writer would fold a crashed server's log into a refused file
        with disposing(read_only_engine(path)) as reader, reader.connect() as connection:
            revision_of(connection)
    with engine.begin() as connection:
        small = path.stat().st_size <= _MAX_CHECKED_SIZE
        if small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise StoreError("the file is damaged")
        upgrade(connection)
    with closing(engine.raw_connection()) as raw:
        cursor = raw.cursor()
        cursor.execute("PRAGMA journal_mode = WAL")
        cursor.execute("UPDATE tables SET restless = restless WHERE restless")  # fails now if the file is read-only


def _prepare_postgres(engine: sa.Engine) -> None:
    from startable.store import postgres

    with engine.begin() as connection:
        postgres.begin_long_transaction(connection)
        if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StoreError("its encoding is not UTF8")
        upgrade(connection)
        connection.exec_driver_sql(
            "UPDATE tables SET restless = restless WHERE false"
        )  # fails now without the right to write
