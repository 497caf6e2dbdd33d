"""Makes one build, from a copy of the source, so that an edit in the meantime cannot get into it."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import traceback
import venv
from importlib.util import find_spec
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import TextIO

from autobuild import builds, modules

SETTINGS = ["setup.py", "constraints.txt", ".venv/pyvenv.cfg", "autobuild/*.py"]
"""They hold the compiler's flags, and the versions of mypyc and of Python."""
_FINDER_PACKAGE = "_startable_autobuild"


class Unfinished(Exception):
    """The build stopped for a reason that is not in the source, so it is worth trying again."""


def build(root: Path, log: TextIO) -> bool:
    """Stores a build of the source, or its failure. The caller holds the lock."""
    folder = root / builds.FOLDER
    for left_over in folder.glob("work-*"):
        shutil.rmtree(left_over, ignore_errors=True)
    # A new name each time, since a killed build's compilers may still be writing into the last.
    with tempfile.TemporaryDirectory(prefix="work-", dir=folder, ignore_cleanup_errors=True) as work:
        copy = Path(work)
        _copy_source(root, copy)
        tools = _install_tools(copy, folder / "tools", log)
        inputs, worked = [*SETTINGS, "src/startable/**/*.py"], False
        try:
            patterns = modules.compiled_patterns(copy)
            names = modules.names(copy, patterns)
            inputs = [*SETTINGS, *patterns, *modules.imported_files(copy, names)]
        except (SyntaxError, ImportError):
            traceback.print_exc(file=log)
        else:
            worked = _run([tools, "setup.py", "build_ext"], copy, log) and _can_import(copy, names, log)
        _store(root, copy, inputs, worked, log)
    builds.prune(root)
    if worked and os.environ.get("PYTHONDONTWRITEBYTECODE"):
        # pip gives a wheel its bytecode even so. Without it, each start takes a fifth longer.
        compileall.compile_dir(root / "src/startable", quiet=2, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
    return worked


def _copy_source(root: Path, copy: Path) -> None:
    shutil.copytree(root / "src/startable", copy / "src/startable", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for name in builds.matching_files(root, [*SETTINGS, "pyproject.toml"]):
        (copy / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(root / name, copy / name)


def _run(command: list[str], folder: Path, log: TextIO) -> bool:
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "MYPYPATH")}
    log.flush()
    code = subprocess.run(command, cwd=folder, env=environment, stdout=log, stderr=log).returncode
    if code < 0:
        raise Unfinished("it was interrupted")
    return code == 0


def _install_tools(copy: Path, tools: Path, log: TextIO) -> str:
    """Returns the Python of an environment with mypyc. It is kept, so that later builds work offline."""
    python, whole = str(tools / ("Scripts/python.exe" if os.name == "nt" else "bin/python")), tools / "made-for.cfg"
    made_for = (copy / ".venv/pyvenv.cfg").read_bytes()
    if not whole.exists() or whole.read_bytes() != made_for:
        venv.create(tools, clear=True, symlinks=os.name != "nt")
    whole.unlink(missing_ok=True)
    wanted = tomllib.loads((copy / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    has_pip = sys.executable if find_spec("pip") else getattr(sys, "_base_executable", sys.executable)
    flags = ["--quiet", "--disable-pip-version-check", "--no-input", "--no-compile", "-c", "constraints.txt"]
    if not _run([has_pip, "-m", "pip", "--python", python, "install", *flags, *wanted], copy, log):
        raise Unfinished("its tools could not be downloaded")
    whole.write_bytes(made_for)
    return python


def _can_import(copy: Path, names: list[str], log: TextIO) -> bool:
    """Some code compiles and then fails as it is imported, where plain Python would have run it."""
    library = copy / "build/lib"
    if not library.is_dir():
        return False
    shutil.copytree(library, copy / "src", dirs_exist_ok=True)
    check = "import sys; sys.path.insert(0, 'src'); [__import__(name) for name in sys.argv[1:]]"
    return _run([sys.executable, "-B", "-c", check, *names], copy, log)


def _store(root: Path, copy: Path, inputs: list[str], worked: bool, log: TextIO) -> None:
    made, place = copy / "made", root / builds.FOLDER / builds.digest(copy, inputs)
    made.mkdir()
    (made / builds.INPUTS).write_text(json.dumps(inputs, indent=0))
    if worked:
        (copy / "build/lib").rename(made / builds.MODULES)
        _install_finder(copy)
    else:
        log.flush()
        shutil.copyfile(log.name, made / builds.LOG)
    if not (place / builds.MODULES).is_dir():  # it is there if an edit was undone just as this build began
        shutil.rmtree(place, ignore_errors=True)
        made.rename(place)


def _install_finder(copy: Path) -> None:
    """As a copy, so that the environment still starts if the checkout moves, or goes back to a commit without it."""
    site = Path(sysconfig.get_path("purelib"))
    (site / _FINDER_PACKAGE).mkdir(exist_ok=True)
    for name in ("__init__.py", "builds.py", "finder.py"):
        shutil.copyfile(copy / "autobuild" / name, copy / name)
        (copy / name).replace(site / _FINDER_PACKAGE / name)
    (copy / "finder.pth").write_text(f"import {_FINDER_PACKAGE}.finder\n")
    (copy / "finder.pth").replace(site / f"{_FINDER_PACKAGE}.pth")
