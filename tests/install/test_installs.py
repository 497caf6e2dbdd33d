"""Installed outside the checkout, from a wheel and from git, with and without a C compiler, it serves a game.

These build the last commit, not the working tree. Compiling takes minutes, so one build serves for both sources.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import startable
from tests.serving import Server, Table

pytestmark = [pytest.mark.install, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[2]
CONFORMANCE = "tests/games/test_conformance.py"
COMPILED_CONFORMANCE = [
    "test_games_end_and_someone_is_always_due_with_a_known_action",
    "test_a_duplicate_continues_identically",
    "test_bots_choose_by_what_their_seat_knows_and_leave_the_state_alone",
    "test_every_event_has_words_and_watching_changes_nothing",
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
    pip(folder, "install", "-c", ROOT / "constraints.txt", folder / "clone", env={"STARTABLE_PLAIN": "1"})
    assert not is_compiled(folder)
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


@pytest.mark.parametrize(("source", "compiler"), [("wheel", False), ("git", False), ("wheel from git", True)])
def test_it_serves_a_game(home, tmp_path, source, compiler):
    # Optimising the C takes minutes, and changes no behaviour. The benchmark builds it in full.
    env = {"MYPYC_OPT_LEVEL": "0"} if compiler else {"PATH": str(home / "only-git"), "CC": "cc"}
    pip(home, "uninstall", "--yes", "startable")
    project = f"git+{(home / 'clone').as_uri()}" if "git" in source else home / "clone"
    if "wheel" in source:
        pip(home, "wheel", "--no-deps", "--wheel-dir", tmp_path, project, env=env)
        (project,) = tmp_path.glob("*.whl")
    pip(home, "install", project, env=env)
    assert is_compiled(home) == compiler

    with Server(tmp_path / "tables.db", command=[home / "venv/bin/startable"]) as server:
        table = Table(server.http, ["greedy", "greedy"], seed=1)
        assert table.finished()["result"]["ending"] == "technology"
        pages = [f"/games/{game}/{page}" for game in startable.game_ids() for page in ("guide", "scene.css")]
        for path in ("/", "/static/table.js", *pages):
            assert server.http.get(path).status_code == 200
        assert "Technology" in server.http.get(f"/ui/tables/{table.id}/frames/5?seat=0").text

    if compiler:
        # Compiled code checks types as it runs, so these play every game with every bot, and replay the records.
        suites = [
            "tests/engine",
            "tests/lab/test_simulate.py",
            "tests/server/test_undo.py",
            "tests/packs/test_exporting.py",
        ]
        suites += [f"tests/games/{game}/test_foresight.py" for game in startable.game_ids()]
        suites += [f"{CONFORMANCE}::test_the_recorded_game_for_each_ending_plays_again"]
        classes = [*(f"Test_{game}" for game in startable.game_ids()), "TestToy"]
        suites += [f"{CONFORMANCE}::{checks}::{name}" for checks in classes for name in COMPILED_CONFORMANCE]
        # The test tools and the extras are lent by this environment, behind what that one holds.
        lent = next((home / "venv/lib").glob("*/site-packages")) / "lent.pth"
        lent.write_text(sysconfig.get_path("purelib"))
        expect = {"STARTABLE_EXPECT_COMPILED": "1"}
        try:
            run(home / "venv/bin/python", "-m", "pytest", "-q", *suites, env=expect, cwd=home / "clone")
        finally:
            lent.unlink()
