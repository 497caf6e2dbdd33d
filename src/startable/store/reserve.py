"""Sets disk space aside, because SQLite needs room in its log even to delete a table."""

import errno
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_MAX_RESERVE_BYTES = 32 * 2**20
_MAX_PAGES = 2**32 - 2
"""SQLite's own limit."""


class Reserve:
    """A file that holds the space. While it is released, the database cannot grow, so the log gets the space."""

    def __init__(self, file: Path, execute: Callable[[str], object]) -> None:
        self._file = file
        self._execute = execute
        self._bytes = min(_MAX_RESERVE_BYTES, shutil.disk_usage(file.parent).total // 4)
        self._min_free = self._bytes // 32
        self._held = False
        self.released = False

    def disk_is_full(self) -> bool:
        return self._free() < self._min_free

    def acquire(self) -> None:
        """Sets the space aside, if it is not yet and there is room."""
        if self._held:
            return
        self.remove()  # a killed server may have left one
        self._held = self._free() >= self._bytes + 2 * self._min_free and self._allocate()
        if not self._held:
            self.release()
        elif self.released:
            self._execute(f"PRAGMA max_page_count = {_MAX_PAGES}")
            self.released = False

    def release(self) -> None:
        self.remove()
        if not self.released:
            self._execute("PRAGMA max_page_count = 1")  # SQLite raises this to the pages that it has
            self.released = True

    def remove(self) -> None:
        self._held = False
        with suppress(OSError):
            self._file.unlink()

    def _free(self) -> int:
        return shutil.disk_usage(self._file.parent).free

    def _allocate(self) -> bool:
        """Creates the file, or returns False if there is no room. After any other failure, there is just no reserve."""
        try:
            with self._file.open("wb") as file:
                if sys.platform == "linux":
                    os.posix_fallocate(file.fileno(), 0, self._bytes)
                else:
                    file.write(os.urandom(self._bytes))  # zeros could be compressed away
        except OSError as error:
            return error.errno not in (errno.ENOSPC, errno.EDQUOT)
        return True
