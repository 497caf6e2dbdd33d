"""Runs a benchmark's functions on another build of startable: a commit, a wheel, or a folder that is already built."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from shutil import unpack_archive

import platformdirs

ROOT = Path(__file__).resolve().parents[1]
HELP = "a folder that holds the package `startable`, used as it is; a wheel; or a checkout or commit, to be compiled"


def folder_of(build: str | Path, cleanup: ExitStack, compiled: bool = True) -> Path:
    """A folder to import `startable` from. `build` is as `HELP` says, and is built plain unless `compiled`.

    A commit's build is kept in the user's cache. Whatever else is made goes with `cleanup`.
    """
    source = Path(build).resolve()
    if (source / "startable" / "__init__.py").is_file():
        return source
    if not source.exists():
        return _commit_folder(str(build), compiled)
    if source.is_dir() and not compiled:
        return source / "src"
    return _install(source, Path(cleanup.enter_context(tempfile.TemporaryDirectory())), str(build))


def _commit_folder(name: str, compiled: bool) -> Path:
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    commit = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True).stdout.strip()
    if not commit:
        sys.exit(f"{name} is no folder, wheel or commit.")
    cache = platformdirs.user_cache_path("startable", appauthor=False) / "commits"
    folder = cache / f"{commit}-{sysconfig.get_config_var('SOABI') if compiled else 'plain'}"
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as place:
            scratch = Path(place)
            subprocess.run(["git", "archive", "--output", scratch / "source.zip", commit], cwd=ROOT, check=True)
            unpack_archive(scratch / "source.zip", scratch / "source")
            (_install(scratch / "source", scratch, name) if compiled else scratch / "source" / "src").rename(folder)
    return folder


def _install(source: Path, scratch: Path, name: str) -> Path:
    print(f"Compiling {name}, which takes minutes..." if source.is_dir() else f"Installing {name}...", file=sys.stderr)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([*install, "--target", scratch / "built", source], check=True)
    return scratch / "built"


def process_on(folder: Path, cleanup: ExitStack, compiled: bool = True) -> ProcessPoolExecutor:
    """A fresh process that imports `startable` from the folder. The calling script must not import it at its top.

    A checkout's src/ gets the build that run.py has made of it, if there is one and `compiled` is true.
    """
    process = cleanup.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
    process.submit(_import_from, folder, compiled).result()
    return process


def is_compiled() -> bool:
    """Whether this process's build is."""
    from startable.engine import state

    return not state.__file__.endswith(".py")


def _import_from(folder: Path, compiled: bool) -> None:
    if not compiled:
        os.environ["STARTABLE_PLAIN"] = "1"
    sys.path.insert(0, str(folder))
    import startable

    if not Path(startable.__file__).is_relative_to(folder):
        raise RuntimeError(f"startable came from {startable.__file__}, not from {folder}.")
