"""run.py, in a folder of its own. Its environments are real but have no pip, and pip's part is played here."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import typer

from autobuild import builds
from startable.cli.app import app

ROOT = Path(__file__).parents[1]
NO_WHEEL = "ERROR: No matching distribution found for open-spiel"


class FakePip:
    def __init__(self):
        self.installed = []
        self.builds = []
        """What `autobuild` was told, which tests/test_autobuild.py takes further."""
        self.failures = {}
        """What it says when one of its arguments begins with one of these."""

    def __call__(self, command):
        failure = next((said for start, said in self.failures.items() if f" {start}" in " ".join(command)), "")
        if "install" in command and not failure:
            self.installed.append(command[-1])
        return subprocess.CompletedProcess(command, int(bool(failure)), "", failure)


@pytest.fixture
def pip(monkeypatch):
    fake, really_run = FakePip(), subprocess.run

    def run(command, **options):
        if "autobuild" in command:
            return fake.builds.append(command[-1])
        if list(command[1:3]) in (["-m", "pip"], ["-m", "uv"]) and Path(command[0]).exists():
            return fake(command)
        return really_run([*command, *["--without-pip"] * ("venv" in command)], **options)

    monkeypatch.setattr(subprocess, "run", run)
    return fake


@pytest.fixture
def launcher(tmp_path, monkeypatch, pip):
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.started = []
    module.become = lambda *arguments: module.started.append(arguments)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("STARTABLE_PLAIN", "1")
    return module


@pytest.mark.parametrize("arguments", [["--help"], ["-h"], ["install", "--help"], ["build", "--help"]])
def test_help_lists_every_command_and_installs_nothing(launcher, pip, capsys, arguments):
    launcher.main(arguments)
    listed = re.findall(r"(?m)^(\w+)  ", capsys.readouterr().out)
    assert set(listed) == {*typer.main.get_command(app).commands, "test", "install", "build"}
    assert pip.installed == launcher.started == []


def test_it_installs_once_and_passes_flags_to_serve(launcher, pip):
    launcher.main(["--lan"])
    launcher.main(["serve", "--help"])
    assert pip.installed == [".[lab,print,push]"]
    assert launcher.started == [("-m", "startable", "serve", "--lan"), ("-m", "startable", "serve", "--help")]


@pytest.mark.parametrize(
    ("command", "plain", "is_built", "started"),
    [
        ("serve", "", False, ["start"]),
        ("simulate", "0", False, ["start"]),
        ("simulate", "", True, []),
        ("simulate", "1", False, []),
        ("install", "", False, []),
        ("test", "", False, []),
    ],
)
def test_only_a_command_that_plays_starts_a_build(launcher, pip, monkeypatch, command, plain, is_built, started):
    monkeypatch.setenv("STARTABLE_PLAIN", plain)
    monkeypatch.setattr(builds, "current", lambda root: root if is_built else None)
    launcher.main([command])
    assert pip.builds == started


def test_training_gets_its_extra_when_it_is_first_asked_for(launcher, pip):
    launcher.main(["train", "void"])
    assert pip.installed == [".[lab,print,push,train]"]


def test_the_tests_run_plain(launcher, monkeypatch):
    monkeypatch.delenv("STARTABLE_PLAIN")
    launcher.main(["test"])
    assert builds.turned_off()


@pytest.mark.parametrize("old_python", ["replaced", "removed"])
def test_after_pythons_upgrade_the_environment_is_made_anew_with_its_extras(launcher, pip, old_python):
    launcher.main(["install", "lab,postgres,print,push"])
    settings, stale = launcher.VENV / "pyvenv.cfg", launcher.VENV / "built-for-the-old-python"
    stale.touch()
    if old_python == "replaced":
        settings.write_text(re.sub(r"version = \S+", "version = 3.10.0", settings.read_text()))
    else:
        Path(launcher.PYTHON).unlink()
    for _ in range(2):
        launcher.main([])
    assert pip.installed == [".[lab,postgres,print,push]"] * 2
    assert not stale.exists()


def test_the_advice_to_install_an_extra_works_even_if_it_was_installed_before(launcher, pip):
    for _ in range(2):
        launcher.main(["install", "rl"])
    assert pip.installed == [".[rl]"] * 2


@pytest.mark.parametrize(
    ("system", "failures", "first"),
    [("linux", {}, ["torch"]), ("linux", {"--no-index": NO_WHEEL}, ["uv", "torch"]), ("darwin", {}, [])],
)
def test_on_linux_pytorch_is_there_before_pip_can_fetch_its_cuda_build(
    launcher, pip, monkeypatch, system, failures, first
):
    monkeypatch.setattr(sys, "platform", system)
    pip.failures = failures
    launcher.main(["install", "ppo"])
    assert pip.installed == [*first, ".[ppo]"]


def test_without_pytorchs_cpu_build_the_installation_stops(launcher, pip, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    pip.failures = {"--no-index": NO_WHEEL, "--torch-backend=cpu": "offline"}
    with pytest.raises(SystemExit, match="PyTorch could not be fetched"):
        launcher.main(["install", "ppo"])
    assert pip.installed == ["uv"]


def test_the_tests_do_not_install_pytorch(launcher):
    assert not [each for each in launcher.requirements_of(["test"]) if each.startswith(("torch", "sb3", "stable"))]


def test_an_unknown_extra_is_refused(launcher):
    with pytest.raises(SystemExit, match=r"no extra named labs\. There are: lab, "):
        launcher.main(["install", "labs"])


def test_a_package_without_a_wheel_is_left_out_and_named_to_the_tests(launcher, pip, capsys):
    pip.failures = {".[": NO_WHEEL, "open-spiel": NO_WHEEL}
    for _ in range(2):
        launcher.main(["test"])
    assert "for this computer and Python: open-spiel." in capsys.readouterr().err
    assert {".", "pettingzoo", "pytest"} <= {requirement.partition(">")[0] for requirement in pip.installed}
    assert [arguments[-2:] for arguments in launcher.started] == [
        ("-ptests.missing_wheels", "--without=open-spiel")
    ] * 2


@pytest.mark.parametrize("said", [f"WARNING: Retrying after connection broken\n{NO_WHEEL}", "No space left on device"])
def test_another_failure_is_not_taken_for_a_missing_wheel(launcher, pip, said):
    pip.failures = {".[": said}
    with pytest.raises(SystemExit, match=said):
        launcher.main(["test"])
    assert not launcher.STAMP.exists()


SAMPLE_TESTS = {
    "test_module.py": "import absent_package",
    "folder/conftest.py": "import absent_package.part",
    "folder/test_inside.py": "def test_it(): pass",
    "test_functions.py": """
import pytest
from startable.engine import extras
def test_import(): import absent_package
def test_extra(): extras.require("lab", "A report", "absent_package")
@pytest.mark.needs("absent-package")
def test_marked(): assert False
def test_that_needs_nothing(): pass
def test_another_import(): import misspelt
""",
}


def test_only_the_tests_of_a_package_that_was_left_out_are_skipped(tmp_path):
    for name, text in SAMPLE_TESTS.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", "-rs", "-ptests.missing_wheels", "--without=absent-package", tmp_path]
    environment = os.environ | {"CI": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    said = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed, 5 skipped" in said
    assert "absent-package has no wheel for this computer" in said


def test_what_users_install_has_a_lower_bound_and_uvicorn_an_upper_one():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [each for name, each in project["optional-dependencies"].items() if name not in ("test", "lint", "bench")]
    requirements = [requirement for group in (project["dependencies"], *extras) for requirement in group]
    assert [requirement for requirement in requirements if ">=" not in requirement] == []
    assert "<" in next(requirement for requirement in requirements if requirement.startswith("uvicorn"))
