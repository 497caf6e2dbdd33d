"""What PostgreSQL adds: several servers hear of each other's steps, and take over the tables of one that dies.

Each server holds an advisory lock on its own number for as long as its listening connection lives. A table that runs
unattended (`restless`) names its server in `keeper`, and any other that finds that lock free adopts the table.
"""

import logging
import threading
from collections.abc import Callable
from typing import Any

import msgspec
import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict

from startable.store.rows import News, StoreError

logger = logging.getLogger(__name__)

OLDEST_VERSION = 14
SWEEP_SECONDS = 1.0
SILENCE_SECONDS = 10
"""PostgreSQL drops a server that hangs for this long, with its locks, and the others go on."""

_CHANNEL = "startable"
_SCHEMA_LOCK = 0
"""The advisory lock for migrations and restores. No server has this number."""
_CONNECT_DEFAULTS = {
    "application_name": "startable",
    "client_encoding": "UTF8",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": SILENCE_SECONDS * 1000,
}
_SETTINGS = f"""
    SET statement_timeout = '{SILENCE_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_ADOPT = """
    UPDATE tables SET keeper = %(me)s WHERE id IN (
        SELECT id FROM tables
        WHERE restless AND CASE WHEN keeper IS NULL THEN true
                                WHEN keeper = %(me)s THEN false
                                ELSE pg_try_advisory_xact_lock(keeper) END
        FOR NO KEY UPDATE SKIP LOCKED
    )
"""
_KEPT = "SELECT id FROM tables WHERE restless AND keeper = %(me)s"
_NOTIFY = sa.text(f"SELECT pg_notify('{_CHANNEL}', payload) FROM unnest(CAST(:payloads AS text[])) AS payload")


def engine_at(address: str) -> sa.Engine:
    """An engine for the part of a URL after its scheme. libpq parses it, so it means what it does to psql."""
    try:
        parameters: dict[str, Any] = _CONNECT_DEFAULTS | conninfo_to_dict(f"postgresql://{address}")
    except (psycopg.Error, UnicodeError):
        # libpq's own message would quote the password.
        raise StoreError(
            "The database's URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with any @ / : or % in the password percent-encoded."
        ) from None

    def connect() -> psycopg.Connection[Any]:
        connection = psycopg.connect(**parameters)
        if connection.info.server_version < OLDEST_VERSION * 10_000:
            connection.close()
            raise StoreError(f"it needs PostgreSQL {OLDEST_VERSION} or later")
        connection.execute(_SETTINGS)
        connection.commit()
        return connection

    return sa.create_engine("postgresql+psycopg://", creator=connect, hide_parameters=True, use_native_hstore=False)


def begin_long_transaction(connection: sa.Connection) -> None:
    """Lifts the timeouts for a transaction that may take minutes, and waits until it is the only such one."""
    connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")


def notify(connection: sa.Connection, server: int, news: list[News]) -> None:
    """Sends news to the other servers, which get it when the transaction commits."""
    connection.execute(_NOTIFY, {"payloads": [msgspec.json.encode((server, each)).decode() for each in news]})


class Listener(threading.Thread):
    """Listens for news and adopts tables, calling back from its thread. `on_news` gets None if some may be missed."""

    def __init__(
        self,
        engine: sa.Engine,
        server: int,
        on_news: Callable[[News | None], object],
        on_kept: Callable[[set[str]], object],
    ) -> None:
        super().__init__(name="listener", daemon=True)
        self._engine = engine
        self._server = server
        self._on_news = on_news
        self._on_kept = on_kept
        self._stopping = threading.Event()
        self._lost = False

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                pooled = self._engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with connection:
                    self._listen(connection)
            except Exception as error:
                if not self._lost and not self._stopping.is_set():
                    logger.error("The database was lost, and is tried every second: %s", error)
                self._lost = True
                self._stopping.wait(SWEEP_SECONDS)

    def _listen(self, connection: psycopg.Connection[Any]) -> None:
        connection.autocommit = True
        connection.execute(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'")
        connection.execute("SELECT pg_advisory_lock(%s)", [self._server])
        connection.execute(f"LISTEN {_CHANNEL}")
        if self._lost:
            logger.warning("The database is back.")
        self._lost = False
        self._on_news(None)
        me = {"me": self._server}
        while not self._stopping.is_set():
            connection.execute(_ADOPT, me)
            self._on_kept({table_id for (table_id,) in connection.execute(_KEPT, me)})
            for notice in connection.notifies(timeout=SWEEP_SECONDS):
                if self._stopping.is_set():
                    return
                sender, news = msgspec.json.decode(notice.payload, type=tuple[int, News])
                if sender != self._server:
                    self._on_news(news)
