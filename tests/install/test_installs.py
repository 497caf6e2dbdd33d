"""Installed outside the checkout, from a wheel and from git, with and without a C compiler, it serves a game.

A clone compiles itself too, though only a module or two. tests/test_autobuild.py has the rest of that.
The plain wheel and the compiled one also take the example game, as a package of its own.
These build the last commit, not the working tree. Compiling takes minutes, so one build serves for both sources.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest

import startable
from tests.serving import Server, Table

pytestmark = [pytest.mark.install, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[2]
PINS = ["-c", ROOT / "constraints.txt"]
EXAMPLE = "examples/claim-jumpers"
# Optimising the C takes minutes, and changes no behaviour. The benchmark builds it in full.
# Clang is much quicker at it than GCC. CC names another compiler.
QUICK_BUILD = {
    "STARTABLE_PLAIN": "0",
    "MYPYC_OPT_LEVEL": "0",
    "CC": os.environ.get("CC") or shutil.which("clang") or "cc",
}
CONFORMANCE = "tests/games/test_conformance.py"
COMPILED_CONFORMANCE = [
    "test_games_end_and_someone_is_always_due_with_a_known_action",
    "test_a_duplicate_continues_identically",
    "test_bots_choose_by_what_their_seat_knows_and_leave_the_state_alone",
    "test_each_part_of_a_scene_is_one_element_with_no_inline_style",
    "test_every_event_has_words_and_watching_changes_nothing",
]
COMPILED_ADAPTERS = [
    "test_encoders.py",
    "test_gymnasium.py::test_a_pickled_environment_goes_on_alike",
    "test_gymnasium.py::test_numpys_integers_serve_as_any_others",
    "test_openspiel.py::test_an_observer_takes_numpys_integers",
    "test_vector.py",
]


def run(*command, env=None, cwd=None):
    done = subprocess.run(command, env=os.environ | (env or {}), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a clone, and an environment that holds the project's dependencies and no extra."""
    folder = tmp_path_factory.mktemp("install")
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    run(sys.executable, "-m", "venv", folder / "venv")
    # uv links the dependencies from its cache in a moment. pip fetches whatever it could not.
    if uv := shutil.which("uv", path=sysconfig.get_path("scripts")) or shutil.which("uv"):
        command = [uv, "pip", "install", "--python", folder / "venv", *PINS, "-r", folder / "clone/pyproject.toml"]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, env={"UV_SYSTEM_CERTS": "1", **os.environ}, capture_output=True, timeout=120)
    (folder / "only-git").mkdir()
    (folder / "only-git" / "git").symlink_to(shutil.which("git"))
    return folder


def pip(home, *arguments, env=None):
    env = {"PIP_COMPILE": "false"} | (env or {})  # no bytecode, in the build's own environment either
    return run(home / "venv/bin/python", "-m", "pip", *arguments, env=env, cwd=home)


def is_compiled(home):
    file = run(home / "venv/bin/python", "-c", "import startable.engine.state as s; print(s.__file__)", cwd=home)
    assert file.startswith(str(home / "venv"))
    return not file.strip().endswith(".py")


@pytest.fixture(scope="module")
def example(home):
    """The wheel of the sixth game."""
    pip(home, "wheel", "--no-deps", "--wheel-dir", home / "example", home / "clone" / EXAMPLE)
    (wheel,) = home.glob("example/*.whl")
    return wheel


def run_tests(home, *arguments, cwd, env=None):
    """The test tools and the extras are lent by this environment, behind what that one holds."""
    lent = next((home / "venv/lib").glob("*/site-packages")) / "lent.pth"
    lent.write_text(sysconfig.get_path("purelib"))
    try:
        return run(home / "venv/bin/python", "-m", "pytest", "-q", *arguments, env=env, cwd=cwd)
    finally:
        lent.unlink()


def try_the_example(home, server, folder):
    """As its author would: its tests run far from its source, and from ours."""
    assert "Claim Jumpers" in server.http.get("/").text
    for page in ("/lab?game=jumpers", "/games/jumpers/guide", "/games/jumpers/scene.css"):
        assert server.http.get(page).status_code == 200
    assert Table(server.http, ["easy", "hard"], "jumpers", seed=1).finished()["result"]["ending"] == "mined"
    printed = run(home / "venv/bin/startable", "simulate", "jumpers", "--games", "20", "--json", cwd=folder)
    assert json.loads(printed)["endings"] == {"mined": 20}
    shutil.copytree(home / "clone" / EXAMPLE / "tests", folder / "its-tests")
    assert "skipped" not in run_tests(home, "its-tests", cwd=folder)


@pytest.mark.parametrize(
    ("source", "build"), [("wheel from git", "compiled"), ("wheel", "plain"), ("git", "no compiler")]
)
def test_it_serves_a_game(home, example, tmp_path, source, build):
    env = {
        "compiled": QUICK_BUILD,
        "plain": {"STARTABLE_PLAIN": "1"},
        "no compiler": {"STARTABLE_PLAIN": "0", "PATH": str(home / "only-git"), "CC": "cc"},
    }[build]
    pip(home, "uninstall", "--yes", "startable")
    project = f"git+{(home / 'clone').as_uri()}" if "git" in source else home / "clone"
    if "wheel" in source:
        pip(home, "wheel", "--no-deps", "--wheel-dir", tmp_path, project, env=env)
        (project,) = tmp_path.glob("*.whl")
    pip(home, "install", *PINS, project, example, env=env)
    assert is_compiled(home) == (build == "compiled")

    with Server(tmp_path / "tables.db", command=[home / "venv/bin/startable"]) as server:
        table = Table(server.http, ["greedy", "greedy"], seed=1)
        assert table.finished()["result"]["ending"] == "technology"
        pages = [f"/games/{game}/{page}" for game in startable.game_ids() for page in ("guide", "scene.css")]
        for path in ("/", "/assets/0/table/table.js", *pages):
            assert server.http.get(path).status_code == 200
        assert "Technology" in server.http.get(f"/ui/tables/{table.id}/frames/5?seat=0").text
        if "wheel" in source:
            try_the_example(home, server, tmp_path)

    if build == "compiled":
        # Compiled code checks types as it runs, so these play every game with every bot, and replay the records.
        suites = [
            "tests/engine",
            "tests/lab/test_simulate.py",
            "tests/server/test_undo.py",
            "tests/packs/test_exporting.py",
        ]
        suites += [f"tests/adapters/{name}" for name in COMPILED_ADAPTERS]
        suites += [f"tests/games/{game}/test_search.py" for game in startable.game_ids()]
        suites += [f"{CONFORMANCE}::test_the_recorded_game_for_each_ending_plays_again"]
        classes = [*(f"Test_{game}" for game in startable.game_ids()), "TestToy"]
        suites += [f"{CONFORMANCE}::{checks}::{name}" for checks in classes for name in COMPILED_CONFORMANCE]
        run_tests(home, *suites, env={"STARTABLE_EXPECT_COMPILED": "1"}, cwd=home / "clone")


def test_a_clone_compiles_itself_and_an_edit_shows_at_once(tmp_path):
    clone = tmp_path / "a clone"
    python, setup, chance = clone / ".venv/bin/python", clone / "setup.py", clone / "src/startable/engine/chance.py"
    run("git", "clone", "--quiet", ROOT, clone)
    few = 'COMPILED = ["engine/chance.py", "games/void/rules/grid.py"]'
    setup.write_text(re.sub(r"(?s)COMPILED = \[.*?\]", few, setup.read_text()))
    run(sys.executable, "-m", "venv", "--without-pip", clone / ".venv")
    (next(clone.glob(".venv/lib/*/site-packages")) / "lent.pth").write_text(sysconfig.get_path("purelib"))
    env = {"STARTABLE_PLAIN": "0", "PYTHONPATH": ""}  # with the usual compiler and flags

    def simulate(env):
        arguments = ["simulate", "void", "--games", "4", "--workers", "2", "--json"]
        return json.loads(run(sys.executable, clone / "run.py", *arguments, env=env)) | {"seconds": 0}

    def module_file():
        return Path(run(python, "-c", "from startable.engine import chance; print(chance.__file__)", env=env).strip())

    run(sys.executable, clone / "run.py", "build", env=env)
    assert module_file().suffix == ".so"
    assert simulate(env) == simulate(env | {"STARTABLE_PLAIN": "1"})
    assert run("git", "status", "--porcelain", cwd=clone).split() == ["M", "setup.py"]
    chance.write_text(chance.read_text() + "# edited\n")
    assert module_file() == chance
