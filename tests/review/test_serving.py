"""Reviews on the server and in the terminal."""

import json
import os
import signal
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from startable.cli.app import main
from startable.review import analysis
from startable.server.replays import review_job
from tests.replays.sittings import finish, text_of, upload
from tests.review.games import half_a_win_thrown_away, record_of
from tests.serving import Table, eventually

MARKUP = "<img src=x>"
REVIEW = review_job.review


@pytest.fixture(autouse=True)
def brief(monkeypatch, toy):
    monkeypatch.setattr(analysis, "EFFORT", 0.03)


def opened(http, course, **more):
    return f"/ui/records/{upload(http, record_of(course, **more)).raise_for_status().json()['id']}"


def outcome(http, path):
    return eventually(lambda: (now := http.get(f"{path}/review").json())["state"] in ("done", "failed") and now)


def test_a_table_is_reviewed_only_when_it_is_over_and_only_when_asked(http):
    table = Table(http, game="toy", options={"clock": False})
    path = f"/ui/tables/{table.id}"
    assert http.post(f"{path}/review").status_code == http.get(f"{path}/review").status_code == 409
    finish(table)
    assert http.get(f"{path}/review").json() == {"state": "unasked"}
    assert http.post(f"{path}/review").json()["state"] in ("waiting", "working")
    done = outcome(http, path)
    assert done["chart"]["title"] == "Chance of winning"
    assert http.post(f"{path}/review").json() == done


def dying_once(flag, *arguments):
    if not Path(flag).exists():
        Path(flag).touch()
        os.kill(os.getpid(), signal.SIGTERM)
    return REVIEW(*arguments)


def test_a_records_review_outlives_its_worker_and_keeps_names_as_text(http, monkeypatch, tmp_path):
    monkeypatch.setattr(review_job, "review", partial(dying_once, tmp_path / "died"))
    course = half_a_win_thrown_away()
    path = opened(http, course, names=[MARKUP, "Bo"])
    http.post(f"{path}/review")
    done = outcome(http, path)
    assert (tmp_path / "died").exists()
    (mistake,) = done["mistakes"]
    assert text_of(mistake["card"]) == f"{MARKUP} gave away 50% from 100% to 50% Played pass. Better cash in."
    assert (mistake["step"], mistake["played"], mistake["better"]) == (0, ["pass"], ["cash in"])
    assert done["chart"]["readings"] == [[0, ["99%", "1%"]], [1, ["50%", "50%"]]]
    assert "<img" not in json.dumps(done)
    offered = [http.get(f"{path}/frames/0?seat=0{more}").json()["regions"]["buttons"] for more in ("", "&choices=1")]
    assert [buttons["order"] for buttons in offered] == [[], ["cash in", "pass"]]


def for_ever(*arguments):
    threading.Event().wait()


def test_slow_reviews_queue_within_a_limit_and_hold_up_neither_bots_nor_replays(http, monkeypatch):
    monkeypatch.setattr(review_job, "review", for_ever)
    paths = [opened(http, half_a_win_thrown_away(), names=[name, "Bo"]) for name in "ABC"]
    assert [http.post(f"{path}/review").status_code for path in paths] == [200, 200, 429]
    assert [http.get(f"{path}/review").json()["state"] for path in paths] == ["working", "waiting", "unasked"]
    assert http.get(f"{paths[0]}/frames/0").status_code == 200
    bots = Table(http, ["greedy", "greedy"], "toy", options={"clock": False})
    assert eventually(lambda: bots.look()["over"])


def test_an_unfinished_record_fails_and_an_address_may_try_only_so_often(open_server):
    with open_server(client="192.0.2.1") as http:
        path = opened(http, half_a_win_thrown_away().until(0))
        for _ in range(10):
            http.post(f"{path}/review").raise_for_status()
            assert "stops before the end" in outcome(http, path)["failure"]
        assert http.post(f"{path}/review").status_code == 429


def test_the_command_prints_a_review_in_words_or_as_json(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["startable", "review", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    (file := tmp_path / "game.json").write_text(json.dumps(record_of(half_a_win_thrown_away())))
    assert [seat["lost"] for seat in json.loads(run(file, "--json")[1])["seats"]] == [0.5, 0]
    assert "Step 0 gave away 50%, from 100% to 50%.\n    Played: pass.\n    Better: cash in.\n" in run(file)[1]
    missing = tmp_path / "none.json"
    assert run(missing) == (2, "", f"Error: {missing}: It cannot be read: No such file or directory.\n")
