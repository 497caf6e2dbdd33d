"""Real worker processes: local ones, a server's job, and a Dask cluster on 127.0.0.1."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import startable
from startable.lab.background import Job
from startable.lab.running import cluster, executors
from startable.lab.running.session import Listener, Session
from startable.lab.spec import Run, Study
from startable.testing.secrecy import random_weights
from startable.training.selfplay import SelfPlay

ROOT = Path(__file__).parents[2]


def until(condition, seconds=200):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_runs_at_low_priority_and_leaves_no_worker_when_cancelled(toy, tmp_path):
    job = Job(startable.load("toy"), ("random",), 10_000_000, 0, tmp_path, workers=2)
    try:
        until(lambda: job.status.done)
        until(lambda: len(psutil.Process(job.pid).children()) == 2)
        family = [psutil.Process(job.pid), *psutil.Process(job.pid).children(recursive=True)]
        assert {process.nice() for process in family} == {19}
    finally:
        job.cancel()
    assert job.wait(30).state == "cancelled"
    until(lambda: all(map(is_gone, family)))


def test_a_job_loads_a_users_bot_only_in_its_own_process_and_says_why_it_failed(toy, tmp_path):
    (tmp_path / "bot.py").write_text("import os\nraise ValueError(f'in process {os.getpid()}')")
    job = Job(startable.load("toy"), (str(tmp_path / "bot.py"),), 5, 0, tmp_path)
    status = job.wait(90)
    assert status.state == "failed"
    assert status.error == f"The bot could not be loaded: bot.py, line 2: ValueError: in process {job.pid}"


def test_a_job_has_no_input_pipe_of_its_own_to_wait_on_which_would_hang_its_workers_on_windows(toy, tmp_path):
    (tmp_path / "bot.py").write_text("import os\nraise ValueError(f'input {os.fstat(0).st_ino}')")
    error = Job(startable.load("toy"), (str(tmp_path / "bot.py"),), 5, 0, tmp_path).wait(90).error
    assert error.endswith(f"input {os.fstat(0).st_ino}")


@pytest.fixture
def dask(tmp_path):
    """The address of a scheduler, and its two workers' processes."""
    file, started = tmp_path / "scheduler.json", []
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    paths = os.pathsep.join([str(ROOT), str(Path(startable.__file__).parents[1])])
    settings = {"PYTHONPATH": paths, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}

    def start(program, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *private, *flags]
        started.append(subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for threads in "12":
            start("worker", "--no-nanny", "--nthreads", threads)
        address = json.loads(
            until(lambda: file.exists() and file.read_text().strip().endswith("}") and file.read_text())
        )
        for process in map(psutil.Process, (each.pid for each in started)):
            # Each has its own port and an HTTP one. A worker's next connection is to the scheduler.
            until(lambda process=process: len(process.net_connections()) > 2)
            assert {connection.laddr.ip for connection in process.net_connections()} == {"127.0.0.1"}
        yield address["address"], started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_one_worker_two_workers_and_dask_with_a_worker_killed_give_the_same(toy, dask, tmp_path):
    address, workers = dask
    runs = [Run(startable.load("toy", clock=clock), ("greedy", "random"), 100, 7) for clock in (True, False)]
    study = Study(tuple(runs), tracked=True, rows=True)

    class Saboteur(Listener):
        def progress(self, done, total, seconds_left):
            if done >= total / 2:
                workers[1].kill()

    def outcome(executor, listener=None):
        with executor as playing:
            session = Session(playing, listener)
            totals = session.play(study, csv=tmp_path / "rows.csv")
            session.checkpoints.clear()
        return totals, (tmp_path / "rows.csv").read_bytes()

    alone = outcome(executors.local(1))
    assert alone[0][0].games == 100
    assert outcome(executors.local(2)) == alone
    with cluster.connect(address, print) as on_dask:
        job = SelfPlay([runs[0].game], random_weights(runs[0].game), 4, seed=0)
        assert list(on_dask(job, [range(2)])) == [job.play(range(2))]
    assert outcome(cluster.connect(address, print), Saboteur()) == alone
    assert workers[1].wait(10) < 0
