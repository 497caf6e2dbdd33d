"""The advice for a missing extra, in environments laid out as each installer does it."""

import json
import sys
from types import SimpleNamespace

import pytest

from startable.engine import extras
from startable.engine.errors import MissingExtra

CLONE = {"url": "file:///games/startable", "dir_info": {}}
PROJECT = '"startable[lab,postgres] @ file:///games/startable"'


@pytest.fixture
def advice(tmp_path, monkeypatch):
    """For the lab extra, where the postgres extra is installed."""

    def advise(folder, mark="pyvenv.cfg", origin=CLONE, pip=False):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / mark).touch()
        recorded = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
        with monkeypatch.context() as patch, pytest.raises(MissingExtra) as refusal:
            patch.setattr(sys, "prefix", str(tmp_path / folder))
            patch.setattr(sys, "executable", "/my games/python")
            patch.setattr(extras, "_LAUNCHER", tmp_path / "clone/run.py")
            patch.setattr(extras, "distribution", lambda _: recorded, raising=False)
            patch.setattr(extras, "find_spec", {"psycopg": True, "pip": pip or None}.get)
            extras.require("lab", "A report")
        return str(refusal.value)

    return advise


@pytest.mark.parametrize(
    ("folder", "mark", "command"),
    [
        ("clone/.venv", "pyvenv.cfg", "run.py install lab"),
        ("cache/uv/archive-v0/a1b2", "pyvenv.cfg", f"uvx --from {PROJECT} startable ..."),
        ("uv/tools/startable", "uv-receipt.toml", f"uv tool install {PROJECT}"),
        ("pipx/venvs/startable", "pipx_metadata.json", f"pipx install --force {PROJECT}"),
        ("cache/pipx/a1b2", "pipx_metadata.json", f"pipx run --spec {PROJECT} startable ..."),
        ("made-by-uv", "pyvenv.cfg", f'uv pip install --python "/my games/python" {PROJECT}'),
    ],
)
def test_the_command_is_the_installers_own_and_keeps_the_other_extras(advice, folder, mark, command):
    assert advice(folder, mark).endswith(command)


@pytest.mark.parametrize(
    ("origin", "project"),
    [
        (CLONE, PROJECT),
        (
            {"url": "https://git.example/startable", "vcs_info": {"vcs": "git", "commit_id": "abc123"}},
            '"startable[lab,postgres] @ git+https://git.example/startable@abc123"',
        ),
        (None, '".[lab,postgres]"'),
    ],
)
def test_the_project_is_named_by_its_source_and_never_left_to_an_index(advice, origin, project):
    assert advice("venv", origin=origin, pip=True).endswith(f'"/my games/python" -m pip install {project}')
