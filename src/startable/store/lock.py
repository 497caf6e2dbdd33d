"""Lets one process at a time write to a SQLite file. The system drops the lock when that process ends in any way."""

from contextlib import suppress

import sqlalchemy as sa
from filelock import FileLock, Timeout

from startable.store import database
from startable.store.rows import StoreError


class InUse(StoreError):
    """Another process holds the file's lock."""


def connect_locked(place: str) -> tuple[sa.Engine, FileLock]:
    """Locks the file, and then does what `database.connect` does. Release the lock after disposing of the engine."""
    path = database.path_of(place)
    lock_file = database.side_file(path, "lock")
    lock = FileLock(lock_file, mode=0o600, thread_local=False)
    try:
        is_new = not lock_file.exists()
        lock.acquire(timeout=0)
    except Timeout:
        raise InUse(
            f"Cannot use the database {path}: another startable is using it. Stop that one, or choose another "
            "database with --db."
        ) from None
    except OSError as error:
        raise StoreError(
            f"Cannot use the database {path}: {database.reason(error)} for {lock_file}. Choose another with --db."
        ) from error
    try:
        return database.connect(place), lock
    except BaseException:
        if is_new:  # nothing is left beside a file that was refused
            with suppress(OSError):
                lock_file.unlink()
        lock.release()
        raise
