"""Opens the database and brings its schema up to date, or refuses it untouched."""

import os
import sqlite3
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from startable.store.rows import StoreError

_REVISION_PREFIX = "startable_"
_SQLITE_URL = "sqlite:///"


def default_path() -> Path:
    return platformdirs.user_data_path("startable", appauthor=False) / "tables.db"


def connect(place: str) -> sa.Engine:
    """`place` is a file's path or a sqlite:/// URL. A missing file and its folders are made."""
    if "://" in place and not place.startswith(_SQLITE_URL):
        raise StoreError(f"Cannot use a {place.partition('://')[0]} database. Give the path of a SQLite file.")
    path = Path(os.path.expanduser(place.removeprefix(_SQLITE_URL))).absolute()  # noqa: PTH111 - this one never raises
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        if path.is_dir():
            raise StoreError("it is a folder, not a file")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it will hold every hand and seed
        with engine.begin() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise StoreError("the file is damaged")
            _migrate(connection)
        _start_writing(engine)
    except (OSError, sqlite3.Error, sa.exc.SQLAlchemyError, StoreError) as error:
        engine.dispose()
        raise StoreError(
            f"Cannot use the database {path}: {reason(error)}. "
            "Its contents were left as they were. Choose another file with --db."
        ) from error
    return engine


def reason(error: Exception) -> str:
    """The driver's own words, without the SQL."""
    return str(getattr(error, "strerror", None) or getattr(error, "orig", None) or error)


def migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", "startable.store:migrations")
    return config


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    # The driver would not open a transaction for a schema change, so we open all of them ourselves.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _migrate(connection: sa.Connection) -> None:
    config = migrations()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_heads()
    if not known.issuperset(found) and found[0].startswith(_REVISION_PREFIX):
        raise StoreError("a newer version of startable wrote it")
    if not known.issuperset(found) or (not found and sa.inspect(connection).get_table_names()):
        raise StoreError("it belongs to another program")
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _start_writing(engine: sa.Engine) -> None:
    """Turns on the write-ahead log, and finds out now if the file is read-only."""
    connection = engine.raw_connection()
    try:
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode = WAL")
        cursor.execute("UPDATE tables SET restless = restless WHERE restless")
    finally:
        connection.close()
