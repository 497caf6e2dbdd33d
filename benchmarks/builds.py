"""Runs a benchmark's functions on another build of startable: a commit, a wheel, or a folder that is already built."""

import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from shutil import unpack_archive

ROOT = Path(__file__).resolve().parents[1]
HELP = "a folder that holds the package `startable`, used as it is; a wheel; or a checkout or commit, to be compiled"


def folder_of(build: str | Path, cleanup: ExitStack) -> Path:
    """A folder to import `startable` from. `build` is as `HELP` says, and what is made for it goes with `cleanup`."""
    source = Path(build).resolve()
    if (source / "startable" / "__init__.py").is_file():
        return source
    scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    if not source.exists():
        source, archive = scratch / "source", scratch / "source.zip"
        if subprocess.run(["git", "archive", "--output", archive, "--end-of-options", build], cwd=ROOT).returncode:
            sys.exit(f"{build} is no folder, wheel or commit.")
        unpack_archive(archive, source)
    print(
        f"Compiling {build}, which takes minutes..." if source.is_dir() else f"Installing {build}...", file=sys.stderr
    )
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([*install, "--target", scratch / "built", source], check=True)
    return scratch / "built"


def process_on(folder: Path, cleanup: ExitStack) -> ProcessPoolExecutor:
    """A fresh process that imports `startable` from the folder. The calling script must not import it at its top."""
    process = cleanup.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
    process.submit(_import_from, folder).result()
    return process


def is_compiled() -> bool:
    """Whether this process's build is."""
    from startable.engine import state

    return not state.__file__.endswith(".py")


def _import_from(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    import startable

    if not Path(startable.__file__).is_relative_to(folder):
        raise RuntimeError(f"startable came from {startable.__file__}, not from {folder}.")
