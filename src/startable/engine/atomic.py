"""Writes a file so that a full disk, Ctrl-C or a crash leaves the earlier one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yields a temporary file that replaces `path`, keeping its permissions, once it is complete and on disk."""
    if path.exists() and not path.is_file():  # a pipe or a device has nothing to lose
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".startable-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # there is no earlier file, or its disk has no permissions
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
