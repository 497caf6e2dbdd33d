"""Sets disk space aside, because SQLite needs room in its log even to delete a table."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

RESERVE_BYTES = 32 * 2**20
MIN_FREE_BYTES = 2**20
"""A disk with less counts as full."""
_MAX_PAGES = 2**32 - 2
"""SQLite's own limit."""


class Reserve:
    """While the space is not set aside, the database may only reuse its own free pages, which leaves it for the log."""

    def __init__(self, file: Path, execute: Callable[[str], object]) -> None:
        self._file = file
        self._execute = execute
        self.spent = False
        self._held = False

    def disk_is_full(self) -> bool:
        return shutil.disk_usage(self._file.parent).free < MIN_FREE_BYTES

    def take(self) -> None:
        """Sets the space aside, if it is not yet and there is room."""
        if self._held:
            return
        with suppress(OSError):
            self._file.unlink(missing_ok=True)  # a killed server's
            if shutil.disk_usage(self._file.parent).free >= RESERVE_BYTES + 2 * MIN_FREE_BYTES:
                _allocate(self._file)
                self._held = True
        if not self._held:
            self.spend()
        elif self.spent:
            self._execute(f"PRAGMA max_page_count = {_MAX_PAGES}")
            self.spent = False

    def spend(self) -> None:
        self.remove()
        if not self.spent:
            self._execute("PRAGMA max_page_count = 1")  # SQLite raises this to the pages that it has
            self.spent = True

    def remove(self) -> None:
        self._held = False
        with suppress(OSError):
            self._file.unlink()


def _allocate(path: Path) -> None:
    with path.open("wb") as file:
        if hasattr(os, "posix_fallocate"):
            os.posix_fallocate(file.fileno(), 0, RESERVE_BYTES)
        else:
            file.write(os.urandom(RESERVE_BYTES))  # zeros could be compressed away
