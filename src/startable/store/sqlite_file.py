"""A SQLite file while a server has it open: its lock, its checkpoints, and noticing that it is gone.

One connection commits and checkpoints, on one thread, and all others are read-only. Up to 3.51.2, SQLite can corrupt
a file if one connection checkpoints while another commits (https://sqlite.org/wal.html#walresetbug).
"""

import logging
import os
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from startable.store import backup, database, shrinking, snapshot
from startable.store.lock import connect_locked
from startable.store.reserve import Reserve
from startable.store.rows import StoreError

logger = logging.getLogger(__name__)

_HEADER_BYTES = 100


class SqliteFile:
    """Any thread may use `reader` and `check`. The rest is for the committing thread only."""

    def __init__(self, place: str) -> None:
        self.writer, self._lock = connect_locked(place)
        self._path = database.path_of(place)
        self.reader = database.read_only_engine(self._path.resolve())
        self._wal, self._shm, self._lock_file = (database.side_file(self._path, end) for end in ("wal", "shm", "lock"))
        self.reserve = Reserve(database.side_file(self._path, "reserve"), self._execute)
        self._identities = {path: _identity(path) for path in (self._path, self._wal, self._shm, self._lock_file)}
        # Closing any handle on the file would drop SQLite's locks on it, so this one stays open to the end.
        self._handle = self._path.open("rb", buffering=0)
        self._checkpointing = threading.Lock()
        self._written = self._header_and_size()
        self._reported = False

    def check(self) -> None:
        """Raises StoreError if a restart would not find what is committed now."""
        if self._missing():
            raise StoreError("its file was deleted, moved or replaced while the server ran")
        if self._overwritten():
            raise StoreError("another program has written over its file")

    def prepare_to_write(self) -> None:
        """Like `check`, but at the first failure it also saves what can be saved."""
        try:
            self.check()
        except StoreError as error:
            if not self._reported:
                self._reported = True
                logger.error("The database %s takes no more changes: %s. %s", self._path, error, self._rescue())
            raise
        self._reported = False
        self.reserve.acquire()

    def checkpoint(self) -> None:
        """Copies the log into the file. A failure loses nothing, and the next one tries again."""
        with suppress(*snapshot.FAILURES):
            self.check()
            self._checkpoint("PASSIVE")

    def shrink(self, most_kept: int | None) -> shrinking.Shrunk:
        self.prepare_to_write()
        return shrinking.shrink(self.writer, self._path, self._checkpoint, most_kept)

    def close(self) -> None:
        with suppress(*snapshot.FAILURES):
            self.prepare_to_write()
        self.reader.dispose()
        self.writer.dispose()  # the last connection folds the log into the file, under an exclusive lock
        self._handle.close()
        if self._lock_file not in self._missing():
            self.reserve.remove()
        self._lock.release()

    def _execute(self, statement: str) -> None:
        with closing(self.writer.raw_connection()) as connection:
            connection.cursor().execute(statement).fetchall()

    def _checkpoint(self, mode: str) -> None:
        with self._checkpointing:
            try:
                self._execute(f"PRAGMA wal_checkpoint({mode})")
            finally:
                self._written = self._header_and_size()

    def _header_and_size(self) -> tuple[bytes, int]:
        self._handle.seek(0)
        return self._handle.read(_HEADER_BYTES), self._handle.seek(0, os.SEEK_END)

    def _missing(self) -> list[Path]:
        return [path for path, identity in self._identities.items() if _identity(path) != identity]

    def _overwritten(self) -> bool:
        """Whether another program wrote the file, which only our checkpoints may do. `cp` over it keeps its inode."""
        with self._checkpointing:
            return self._header_and_size() != self._written

    def _rescue(self) -> str:
        """Saves the tables through the connection that still has the lost files open. Returns the operator's advice."""
        missing = self._missing()
        if self._overwritten():
            return "Stop the server. If a copy was put over the file, restore that copy into a new database."
        if self._path not in missing and self._wal not in missing:
            return "Nothing is lost. Restart the server."
        if self._lock_file not in missing:  # else another server may have the file by now
            with suppress(*snapshot.FAILURES):
                self._checkpoint("TRUNCATE")  # a log with steps in it would be laid over whatever file has the name
        rescued = self._path.with_name(f"{self._path.stem}-rescued-{time.strftime('%Y%m%d-%H%M%S')}.db")
        try:
            rescued.parent.mkdir(parents=True, exist_ok=True)
            with self.writer.connect() as connection:
                backup.save(connection, rescued)
        except snapshot.FAILURES as error:
            return f"Its tables could not be saved: {snapshot.cause(error)}. Stop the server, and restore a backup."
        return f"Its tables were saved. Stop the server, and run: startable restore {rescued} --db {self._path}"


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
