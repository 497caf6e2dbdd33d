"""Crashed games and interrupted runs."""

import csv

import htpy
import msgspec
import pytest

import startable
from startable.engine import records
from startable.lab.background import Job
from startable.lab.running import batch
from startable.server.lab_runs.folders import Details, LabRun
from startable.server.pages.lab import progress
from tests.toy.title import Block

FICKLE = """
class Bot:
    def __init__(self, seed):
        self.fails = seed % 4 == 0
        print("thinking aloud")

    def choose(self, state, seat):
        if self.fails and state.view(seat)["round"] == 2:
            return {failure}
        return state.legal(seat)[0]
"""


def read(path):
    return msgspec.json.decode(path.read_bytes(), type=records.Record)


@pytest.mark.parametrize(("failure", "told"), [("1 / 0", "line 9: ZeroDivisionError"), ("'fly'", "chose 'fly'")])
def test_a_bots_crash_costs_one_game_and_is_kept_with_its_seed(lab, tmp_path, failure, told):
    (tmp_path / "fickle.py").write_text(FICKLE.format(failure=failure))
    done = lab("simulate toy --bots fickle.py,greedy --games 24 --csv rows.csv --json")
    count, first = done.json["crashes"].values()
    assert 0 < count == 24 - done.json["games"] < 24
    assert told in first[0]["error"]
    assert first[0]["seed"] in done.err
    (path,) = (tmp_path / "startable-crashes").glob(f"crash-{first[0]['game']}-*.json")
    record = read(path)
    assert (int(record.seed), record.result) == (int(first[0]["seed"], 16), None)
    assert records.replay(record).view(None)["round"] == 2
    rows = list(csv.DictReader((tmp_path / "rows.csv").open(encoding="utf-8-sig")))
    assert (len(rows), sum(bool(row["error"]) for row in rows)) == (24, count)


def test_a_crash_in_the_rules_is_recorded_up_to_the_action_that_fails(lab, tmp_path, monkeypatch):
    choose = Block.choose
    monkeypatch.setattr(Block, "choose", lambda *them: [][0] if them[2] == "block" else choose(*them))
    done = lab("simulate toy --bots random --games 12 --records kept")
    assert "of 12 crashed" in done.words
    record = read(next((tmp_path / "kept").glob("crash-*")))
    assert "IndexError in test_crashes_and_resuming.py" in record.note
    assert "'block'" in record.note
    state = records.replay(record)
    assert "block" in state.legal(state.to_act[0])


def test_a_run_in_which_every_game_crashes_stops_early(lab, tmp_path):
    (tmp_path / "broken.py").write_text(FICKLE.format(failure="None").replace("seed % 4 == 0", "True"))
    done = lab("simulate toy --bots broken.py --games 1000000 --json")
    assert (done.status, done.out) == (2, "")
    assert "Every game crashed" in done.err
    assert len(list((tmp_path / "startable-crashes").iterdir())) == 1


@pytest.fixture
def batches(monkeypatch):
    """Counts the batches played, and presses Ctrl-C at the one numbered `stop_at`."""
    play = batch.play_batch

    def counting(study, deals):
        counting.played += 1
        if counting.played == counting.stop_at:
            raise KeyboardInterrupt
        return play(study, deals)

    counting.played = counting.stop_at = 0
    monkeypatch.setattr(batch, "play_batch", counting)
    return counting


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("simulate coin --bots greedy,random --games 90 --csv out.csv", "out.csv"),
        ("compare coin --sweep gift=0,9 --games 40 --csv out.csv", "out.csv"),
        ("tune coin --vary gift=0..50 --target even=seats --games 10 --trials 6 --check-games 10", "tuned.toml"),
    ],
)
def test_a_resumed_run_plays_only_the_rest_and_gives_the_same(lab, batches, tmp_path, line, file):
    whole, written = lab(f"{line} --json").figures, (tmp_path / file).read_bytes()
    (tmp_path / file).unlink()
    count, batches.played, batches.stop_at = batches.played, 0, batches.played * 2 // 3
    stopped = lab(f"{line} --json")
    assert (stopped.status, stopped.out, (tmp_path / file).exists()) == (130, "", False)
    assert "--resume" in stopped.err
    assert lab(f"{line} --json --resume").figures == whole
    assert (batches.played, (tmp_path / file).read_bytes()) == (count + 1, written)
    assert list((tmp_path / "cache" / "runs").iterdir()) == []


def test_another_command_or_a_damaged_checkpoint_starts_anew(lab, batches, tmp_path):
    batches.stop_at = 10
    lab("simulate coin --games 20")
    assert "all was played anew" in lab("simulate coin --games 20 --set gift=1 --resume").err
    (checkpoint,) = (tmp_path / "cache" / "runs").iterdir()
    checkpoint.write_bytes(checkpoint.read_bytes()[:100])
    assert "20 games" in lab("simulate coin --games 20 --resume").out


def test_forgetting_resume_does_not_cost_the_interrupted_run(lab, batches, tmp_path):
    line = "simulate coin --games 20 --csv out.csv"
    batches.stop_at = 16
    lab(line)
    batches.played, batches.stop_at = 0, 3
    assert "stop this and add --resume" in lab(line).err
    batches.played = batches.stop_at = 0
    assert lab(f"{line} --resume").status == 0
    assert (batches.played, len((tmp_path / "out.csv").read_bytes().splitlines())) == (20 - 15, 1 + 20)


def test_the_lab_page_tells_of_crashes_once_a_run_has_finished_and_no_result_tells_where_a_bot_is(toy, tmp_path):
    (tmp_path / "fickle.py").write_text(FICKLE.format(failure="None"))
    job = Job(startable.load("toy"), (str(tmp_path / "fickle.py"), "greedy"), 24, 0, tmp_path)
    assert job.wait(120).state == "finished"
    run = LabRun(tmp_path, Details("toy", "Toy", 2, {}, "", ("fickle",), (), 24, 0, 0.0, job.status))
    assert "of 24 crashed" in str(htpy.div[progress(run)])
    results = {name: (tmp_path / name).read_text("utf-8") for name in run.files()}
    assert "The bot in fickle.py chose None" in results["report.html"]
    assert [name for name, text in results.items() if tmp_path.name in text or "fickle.py" not in text] == []


def test_a_crash_of_the_skill_games_does_not_cost_the_report(lab, tmp_path, monkeypatch):
    monkeypatch.setattr("startable.lab.report.balance.page", lambda _, __, curve, *___: f"ladder: {curve}")
    (tmp_path / "broken.py").write_text("class Bot:\n    def __init__(self, seed): ...\n    def choose(self, *_): ...")
    done = lab("simulate reynoldsworld --players 1 --bots broken.py,random --games 2 --report out.html")
    assert (done.status, (tmp_path / "out.html").read_text()) == (0, "ladder: None")


def test_checking_the_outputs_spoils_nothing(lab, tmp_path):
    assert "takes a folder" in lab("simulate coin --csv out.csv --records out.csv").err
    (tmp_path / "link.csv").symlink_to("rows.csv")
    lab("simulate coin --games 2 --csv link.csv")
    assert len((tmp_path / "rows.csv").read_bytes().splitlines()) == 3
