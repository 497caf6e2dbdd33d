"""Building in the background, on a small stand-in for the project. Its environment is real, and its pip does nothing.

Its setup.py "compiles" by copying an extension that is installed anyway, whose name the stand-in module must share.
"""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from markupsafe import _speedups

from autobuild import builds, modules

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not Path(sysconfig.get_path("include"), "Python.h").exists(),
    reason="The stand-in needs POSIX and Python's headers.",
)

ROOT = Path(__file__).parents[1]
RULES = "src/startable/rules/_speedups.py"
SETUP = f"""
import os, pathlib, shutil, sys, sysconfig, time
COMPILED = ["rules/*.py"]
orders = pathlib.Path(os.environ["ORDERS"])
with (orders / "compilers").open("a") as compilers:
    print(os.getpid(), file=compilers)
os.makedirs("build/lib/startable/rules")
made = "build/lib/startable/rules/_speedups" + sysconfig.get_config_var("EXT_SUFFIX")
shutil.copy(__file__ if (orders / "garble").exists() else {_speedups.__file__!r}, made)
while (orders / "wait").exists():
    time.sleep(0.01)
sys.exit("The compiler's own words" if (orders / "fail").exists() else 0)
"""
FILES = {
    "setup.py": SETUP,
    "constraints.txt": "",
    "pyproject.toml": "build-system.requires = []",
    "src/startable/__init__.py": "",
    "src/startable/limits.py": "from startable.deep import LIMIT",
    "src/startable/deep.py": "LIMIT = 1",
    "src/startable/page.py": "",
    "src/startable/rules/__init__.py": "",
    RULES: "from startable import limits",
}
PIP = "import os, sys; sys.exit(os.path.exists(os.environ['ORDERS'] + '/offline'))"
# At a low priority the tests would starve on a busy machine, so it is only noted.
NICE = "import os; os.nice = lambda steps, os=os: os.environ.update(NICENESS=str(steps))"
IMPORT = "import startable.rules._speedups as rules; print('plain' if rules.__file__.endswith('.py') else 'compiled')"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Checkout:
    def __init__(self, folder):
        self.root, self.orders = folder / "a clone [é]", folder / "orders"
        self.orders.mkdir()
        for name, text in FILES.items():
            self.write(name, text)
        shutil.copytree(ROOT / "autobuild", self.root / "autobuild")
        venv.create(self.root / ".venv", symlinks=True)
        (site,) = self.root.glob(".venv/lib/*/site-packages")
        (site / "pip.py").write_text(PIP)
        (site / "lent.pth").write_text(f"../../../../src\n{sysconfig.get_path('purelib')}\n{NICE}")
        self.environment = os.environ | {"ORDERS": str(self.orders), "CC": sys.executable}
        self.environment |= {"STARTABLE_PLAIN": "", "PYTHONPATH": ""}

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def order(self, name):
        (self.orders / name).touch()

    def cancel(self, name):
        (self.orders / name).unlink()

    def process(self, *arguments, **variables):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [self.root / ".venv/bin/python", *arguments]
        return subprocess.Popen(command, cwd=self.root, env=self.environment | variables, text=True, **pipes)

    def python(self, *arguments, **variables):
        return "".join(self.process(*arguments, **variables).communicate()).strip()

    def start(self, **variables):
        return self.python("-m", "autobuild", "start", **variables)

    def build(self, **variables):
        return self.python("-m", "autobuild", "now", **variables)

    def runs(self, **variables):
        return self.python("-c", IMPORT, **variables)

    def compilers(self):
        file = self.orders / "compilers"
        return [int(word) for word in file.read_text().split()] if file.exists() else []

    def an_hour_passes(self):
        os.utime(self.root / builds.FOLDER / "last-end.txt", (time.time() - 3600,) * 2)

    @contextmanager
    def building(self):
        """Starts a build and holds its compiler. Gives the builder's process, and at the end waits for it."""
        before = len(self.compilers())
        self.order("wait")
        try:
            assert "in the background" in self.start()
            wait_until(lambda: len(self.compilers()) > before)
            builder = psutil.Process(self.compilers()[-1]).parent()
            yield builder
        finally:
            self.cancel("wait")
        wait_until(lambda: has_ended(builder))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_one_build_runs_behind_at_low_priority_and_serves_from_then_on(checkout):
    with checkout.building() as builder:
        assert builder.children()[0].environ()["NICENESS"] == "19"
        assert os.getpgid(builder.pid) != os.getpgid(0), "Ctrl-C would reach it."
        assert checkout.runs() == "plain"
        assert "still being compiled" in checkout.start()
        waiting = checkout.process("-m", "autobuild", "now")
        assert "Compiling" in waiting.stderr.readline()
    assert "is compiled" in waiting.communicate()[1]
    assert checkout.runs() == "compiled"
    assert len(checkout.compilers()) == 1
    assert [file for file in checkout.root.glob("src/**/*.*") if file.suffix not in (".py", ".pyc")] == []

    assert checkout.runs(STARTABLE_PLAIN="1") == "plain"
    assert "turns compiling off" in checkout.build(STARTABLE_PLAIN="1")
    assert checkout.runs(MYPYC_OPT_LEVEL="0") == "plain"
    another = shutil.copytree(checkout.root / "src", checkout.orders / "another/src")
    assert checkout.runs(PYTHONPATH=str(another)) == "plain"
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    assert checkout.runs() == "compiled"


def test_a_change_to_anything_that_was_built_in_puts_the_build_aside_until_it_is_undone(checkout):
    checkout.build()
    for name in (RULES, "src/startable/deep.py", "setup.py", "constraints.txt", ".venv/pyvenv.cfg"):
        file = checkout.root / name
        before = file.read_text()
        file.write_text(before + "\n")
        assert builds.current(checkout.root) is None, name
        file.unlink()
        assert builds.current(checkout.root) is None, name
        file.write_text(before)
        assert builds.current(checkout.root), name

    checkout.write("src/startable/page.py", "TITLE = 'Nothing compiled imports this.'")
    assert checkout.runs() == "compiled"
    checkout.write("src/startable/rules/added.py", "")
    assert checkout.runs() == "plain"


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("import json", []),
        ("from game import schema", ["__init__", "limits", "schema"]),
        ("if TYPE_CHECKING:\n    from .limits import LIMIT", ["__init__", "limits"]),
        ("def late():\n    from . import limits as few", ["__init__", "limits"]),
        ("from game import Scene", ["__init__", "scene"]),
        ("import game.limits", ["__init__", "limits", "scene"]),
    ],
)
def test_a_build_depends_on_what_it_imports_and_on_a_scene_only_if_it_can_reach_it(tmp_path, line, files):
    texts = {"__init__": "from .scene import Scene", "scene": "", "schema": "from .limits import *", "limits": ""}
    (tmp_path / "src/game").mkdir(parents=True)
    for name, text in (texts | {"rules": line}).items():
        (tmp_path / f"src/game/{name}.py").write_text(text)
    assert modules.imported_files(tmp_path, ["game.rules"]) == sorted(
        f"src/game/{name}.py" for name in [*files, "rules"]
    )


def test_an_edit_that_keeps_a_files_size_and_time_is_seen(checkout):
    checkout.build()
    file = checkout.root / "src/startable/deep.py"
    before = file.stat()
    file.write_text("LIMIT = 2")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert checkout.runs() == "plain"


def test_an_edit_during_a_build_is_not_shadowed_and_the_next_build_waits(checkout):
    with checkout.building():
        checkout.write(RULES, "EDITED = True")
    assert checkout.runs() == "plain"
    assert "has changed since the last build" in checkout.start()
    assert checkout.start() == ""
    checkout.an_hour_passes()
    with checkout.building():
        pass
    assert checkout.runs() == "compiled"
    checkout.write(RULES, FILES[RULES])
    assert checkout.runs() == "compiled", "The first build was of the source before the edit."


def test_a_killed_build_leaves_nothing_in_use_and_the_next_start_begins_anew(checkout):
    with checkout.building() as builder:
        os.killpg(builder.pid, signal.SIGKILL)
    assert checkout.runs() == "plain"
    with checkout.building():
        pass
    assert checkout.runs() == "compiled"
    assert list(checkout.root.glob(f"{builds.FOLDER}/work-*")) == []


@pytest.mark.parametrize(("fault", "logged"), [("fail", "The compiler's own words"), ("garble", "ImportError")])
def test_a_failed_build_is_told_once_and_tried_again_only_on_request(checkout, fault, logged):
    checkout.order(fault)
    assert logged in checkout.build()
    assert checkout.runs() == "plain"
    checkout.an_hour_passes()
    log = builds.current_failure(checkout.root) / builds.LOG
    assert str(log) in checkout.start()
    assert logged in log.read_text()
    assert checkout.start() == ""
    checkout.cancel(fault)
    checkout.build()
    assert checkout.runs() == "compiled"


def test_a_build_that_was_offline_is_tried_again_later(checkout):
    checkout.order("offline")
    assert "could not be downloaded" in checkout.build()
    checkout.cancel("offline")
    assert "could not be downloaded" in checkout.start()
    checkout.an_hour_passes()
    with checkout.building():
        pass
    assert checkout.runs() == "compiled"


def test_without_a_compiler_it_says_so_once_and_without_a_place_to_write_nothing(checkout):
    assert "needs a C compiler" in checkout.start(CC="no-such-compiler")
    assert checkout.start(CC="no-such-compiler") == ""
    shutil.rmtree(checkout.root / builds.FOLDER)
    checkout.write(builds.FOLDER, "A file in the folder's place, since root can write to a read-only one.")
    assert checkout.start() == ""
    assert checkout.runs() == "plain"
    assert "Nothing was compiled" in checkout.build()


def test_old_builds_are_deleted_but_not_from_under_a_running_program(checkout):
    checkout.build()
    first = builds.current(checkout.root)
    hurry = "import sys; sys.meta_path[0]._next_check = 0"
    server = checkout.process("-c", f"import startable.page; print(flush=True); input(); {hurry}; {IMPORT}")
    server.stdout.readline()
    checkout.write(RULES, "EDITED = True")
    for number in range(builds.KEPT + 1):
        shutil.copytree(first, first.with_name(f"newer-{number}"), copy_function=shutil.copyfile)
    checkout.build()
    assert len(builds.newest_first(checkout.root)) == builds.KEPT + 1

    printed, warned = server.communicate("\n")
    assert printed == "compiled\n"
    assert "Restart this program" in warned
    builds.prune(checkout.root)
    assert not first.exists()
    assert checkout.runs() == "compiled"
