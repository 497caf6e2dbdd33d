"""The finished builds in .venv/compiled: which is of this source, and which may be deleted.

A build is a folder that appears whole, by a rename. It lists the files that it was made from, and its name is their
digest. If the compiler failed, it holds a log in place of the modules.
"""

import glob
import hashlib
import json
import os
import shutil
import sys
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

if sys.platform != "win32":
    import fcntl

FOLDER = ".venv/compiled"
INPUTS = "inputs.json"
MODULES = "lib"
LOG = "build.log"
KEPT = 3
"""More than one, so that undoing an edit or going back to a branch needs no new build."""


def turned_off() -> bool:
    return os.environ.get("STARTABLE_PLAIN", "0") not in ("", "0")


def matching_files(root: Path, patterns: list[str]) -> list[str]:
    """A pattern with no star is taken as it is, whether or not its file exists."""
    found = {pattern for pattern in patterns if "*" not in pattern}
    for pattern in set(patterns) - found:
        found.update(name.replace(os.sep, "/") for name in glob.glob(pattern, root_dir=root, recursive=True))  # noqa: PTH207
    return sorted(found)


def digest(root: Path, inputs: list[str]) -> str:
    """Of the names and bytes of these files, since times and sizes could miss an edit.

    Every start does this, and `pathlib` would double its time.
    """
    found = hashlib.sha256(os.environ.get("MYPYC_OPT_LEVEL", "").encode())
    for name in matching_files(root, inputs):
        with open(f"{root}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
            content = file.read()
        found.update(os.fsencode(f"\0{name}\0{len(content)}\0"))
        found.update(content)
    return found.hexdigest()[:16]


def is_current(root: Path, build: Path) -> bool:
    try:
        return digest(root, json.loads((build / INPUTS).read_bytes())) == build.name
    except (OSError, ValueError):
        return False


def newest_first(root: Path) -> list[Path]:
    try:
        lists = root.glob(f"{FOLDER}/*/{INPUTS}")
        return [file.parent for file in sorted(lists, key=lambda file: -file.stat().st_mtime_ns)]
    except OSError:
        return []


def current(root: Path) -> Path | None:
    """The build of the source as it is now."""
    return next((build for build in newest_first(root) if (build / MODULES).is_dir() and is_current(root, build)), None)


def current_failure(root: Path) -> Path | None:
    return next((build for build in newest_first(root) if (build / LOG).exists() and is_current(root, build)), None)


def extension_files(build: Path) -> dict[str, str]:
    """By module name, those that this Python can load."""
    top, suffix = str(build / MODULES), EXTENSION_SUFFIXES[0]
    files = [f"{folder}{os.sep}{name}" for folder, _, names in os.walk(top) for name in names if name.endswith(suffix)]
    return {file[len(top) + 1 : -len(suffix)].replace(os.sep, "."): file for file in files}


def hold(build: Path) -> bool:
    """Keeps a build from being deleted until this process ends. False if it is too late for that."""
    try:
        descriptor = os.open(build / INPUTS, os.O_RDONLY)
        if sys.platform != "win32":
            fcntl.flock(descriptor, fcntl.LOCK_SH)
    except OSError:
        return False
    return (build / INPUTS).exists()


def delete_unless_held(build: Path) -> None:
    """It is first renamed, so that nothing finds a part of it. Windows refuses that while a file in it is open."""
    bin_folder = build.parent / "deleted"
    shutil.rmtree(bin_folder, ignore_errors=True)
    with suppress(OSError):
        if sys.platform == "win32":
            build.rename(bin_folder)
        else:
            with (build / INPUTS).open("r+") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                build.rename(bin_folder)
    shutil.rmtree(bin_folder, ignore_errors=True)


def prune(root: Path) -> None:
    """Keeps the newest few that worked, and the newest that failed."""
    builds = newest_first(root)
    worked = [build for build in builds if (build / MODULES).is_dir()]
    failed = [build for build in builds if build not in worked]
    for build in worked[KEPT:] + failed[1:]:
        delete_unless_held(build)
