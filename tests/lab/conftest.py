import json
import signal
import sys
from dataclasses import dataclass
from importlib.metadata import EntryPoint

import pytest

from startable.cli.app import main
from startable.engine import registry
from startable.lab.running.session import Session
from startable.lab.spec import Study
from startable.lab.summary import summarise


def summary_of(run):
    (totals,) = Session().play(Study((run,)))
    return summarise(run, totals, seconds=0)


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def figures(self):
        return {key: value for key, value in self.json.items() if key != "seconds"}

    @property
    def words(self):
        return " ".join(self.out.split())


@pytest.fixture
def coin(monkeypatch):
    point = EntryPoint("coin", "benchmarks.known_odds.title:CallTheCoin", "startable.games")
    monkeypatch.setitem(registry.installed(), "coin", point)


@pytest.fixture
def lab(toy, coin, tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in an empty folder, with one worker unless it says otherwise."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    handler = signal.getsignal(signal.SIGTERM)

    def run(line, *more):
        executor = [] if "--workers" in line or "--scheduler" in line else ["--workers", "1"]
        monkeypatch.setattr(sys, "argv", ["startable", *line.split(), *more, *executor])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Done(stopped.value.code or 0, *capsys.readouterr())

    yield run
    signal.signal(signal.SIGTERM, handler)
