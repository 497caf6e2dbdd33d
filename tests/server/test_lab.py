"""The lab's runs in the server."""

import csv
import io
import time
import zipfile

import msgspec
import pytest

from startable.engine import records
from startable.processes import spare_cores
from startable.server.lab_runs import runner
from tests.server.test_packs import TOY, upload
from tests.serving import Server, Table, eventually, on_one_database

RUN = {"game": "toy", "players": 2, "bots": ["random"], "games": 12}
LONG_RUN = RUN | {"game": "void", "bots": ["search"], "games": 100_000}


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Where the runs of a PostgreSQL database go."""
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))


@pytest.fixture
def operator(http):
    return {"Authorization": f"Bearer {http.app.state.config.key}"}


def start(http, headers, run):
    return http.post("/ui/lab/runs", json=run, headers=headers)


def start_as_operator(http, run):
    return start(http, {"Authorization": f"Bearer {http.app.state.config.key}"}, run).json()["id"]


def ending(http, run):
    """Its state once it has ended. The report alone can take a minute on a busy machine."""
    for _ in range(2000):
        if not (now := http.get(f"/ui/lab/runs/{run}").json())["going"]:
            return now["state"]
        time.sleep(0.1)
    return None


def test_only_the_key_starts_lists_and_cancels_runs_and_tables_play_on(http, operator, monkeypatch):
    key = http.app.state.config.key
    table = Table(http)
    strangers = [{}, table.headers(0), {"Authorization": f"Bearer {key[:-1]}"}, {"Authorization": b"Bearer \xe9"}]
    assert [start(http, headers, LONG_RUN).status_code for headers in strangers] == [401] * 4
    assert http.post(f"/ui/lab/runs?key={key}", json=LONG_RUN).status_code == 401

    run = start(http, operator, LONG_RUN).json()["id"]
    assert start(http, operator, RUN).status_code == 409
    assert http.post(f"/ui/lab/runs/{run}/cancel").status_code == http.get("/ui/lab/runs").status_code == 401
    assert run in http.get("/ui/lab/runs", headers=operator).text
    assert not any(
        text in http.get(page).text for text, page in [(run, "/lab"), (key, "/lab"), (key, f"/lab/runs/{run}")]
    )
    assert table.play(table.due(), "end")["step"] == 1
    assert http.get(f"/ui/lab/runs/{run}").json()["going"]
    assert http.post(f"/ui/lab/runs/{run}/cancel", headers=operator).json()["state"] == "Cancelled"
    assert http.get(f"/lab/runs/{run}/report.html").status_code == http.get(f"/lab/runs/{run}.zip").status_code == 404

    http.app.state.services.runs.allowance = runner.FOR_OPERATOR._replace(kept=1, seconds=0)
    folder = http.app.state.services.runs.find(run).folder
    second = start(http, operator, LONG_RUN).json()["id"]
    assert (http.get(f"/lab/runs/{run}").status_code, folder.exists()) == (404, False)
    http.portal.call(http.app.state.services.runs.tend)
    assert http.get(f"/ui/lab/runs/{second}").json()["state"] == "Cancelled"


def test_a_bad_run_gets_one_clear_message(http, operator):
    for change, message in [
        ({"games": 100_001}, "10 to 100,000 games"),
        ({"bots": ["run.py"]}, "Choose from: greedy, random, search"),
        ({"players": 9}, "2 to 3 players"),
        ({"packs": ["/etc"]}, "Unknown pack"),
    ]:
        refused = start(http, operator, RUN | change)
        assert refused.status_code == 422
        assert message in refused.json()["detail"]


@on_one_database
def test_a_finished_run_outlives_the_server_with_its_report_rows_and_records_and_gives_no_other_file(open_server):
    with open_server() as http:
        pack = upload(http, {"a.toml": TOY + 'name = "<b>Short"\nrounds = 1'}).json()["name"]
        run = start_as_operator(http, RUN | {"packs": [pack]})
        assert ending(http, run) == "Finished"
    with open_server() as http:
        assert "Read the report" in http.get(f"/ui/lab/runs/{run}").json()["progress"]
        path = f"/lab/runs/{run}"
        assert "&lt;b&gt;Short" in http.get(path).text
        report = http.get(f"{path}/report.html")
        assert "Sealed bids" in report.text
        assert "sandbox" in report.headers["content-security-policy"]
        assert len(list(csv.DictReader(io.StringIO(http.get(f"{path}/games.csv").text)))) == 12
        names = zipfile.ZipFile(io.BytesIO(http.get(f"{path}.zip").content)).namelist()
        assert names[:2] == ["report.html", "games.csv"]
        assert f'href="{names[2]}"' in report.text
        assert msgspec.json.decode(http.get(f"{path}/{names[2]}").content, type=records.Record).content["rounds"] == 1
        folder = http.app.state.services.runs.find(run).folder
        (folder.parent / "beside.txt").write_text("not a result")
        assert http.get(f"{path}/..%2Fbeside.txt").status_code == 404
        assert http.get(f"{path}/run.json").status_code == 404


@on_one_database
def test_a_run_that_was_stored_in_format_1_opens(http, tmp_path):
    folder = tmp_path / "tables.db-lab" / ("0" * 24)
    folder.mkdir(parents=True)
    (folder / "report.html").write_text("Findings")
    (folder / "run.json").write_text(
        """{"game": "void", "title": "The Void", "players": 2, "options": {"round_limit": 50}, "pack": "Mine",
        "bots": ["greedy"], "recipes": ["greedy"], "games": 400, "seed": 7, "made_at": 1.0, "seconds": 2.0, "format": 1,
        "status": {"state": "finished", "done": 400, "total": 400, "seconds_left": null, "notes": [], "error": ""}}"""
    )
    page = http.get(f"/lab/runs/{folder.name}").text
    assert all(words in page for words in ("400, from seed 7", "round_limit = 50", "Mine", "Read the report"))
    assert http.get(f"/lab/runs/{folder.name}/report.html").text == "Findings"


SLOW_BOT = f"""
import pathlib, time
class Bot:
    def __init__(self, seed):
        time.sleep(0 if pathlib.Path(__file__).with_name("hurry").exists() else {0.2 * spare_cores()})
    def choose(self, state, seat):
        return state.legal(seat)[0]
"""


@pytest.mark.needs("vl-convert-python")
def test_a_run_goes_on_from_its_checkpoint_after_the_server_is_killed(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    wanted = RUN | {"game": "reynoldsworld", "players": 1, "bots": ["slow.py"], "games": 200}
    with Server(tmp_path / "tables.db", "--bot", str(tmp_path / "slow.py")) as server:
        run = start(server.http, {"Authorization": f"Bearer {server.key}"}, wanted).json()["id"]
        folder = tmp_path / "tables.db-lab" / run
        eventually(lambda: list(folder.glob("scratch/*.json")))
        server.kill()
        server.start()
        eventually(lambda: "Going on from where" in server.http.get(f"/ui/lab/runs/{run}").text)
        assert "The server restarted" in server.http.get(f"/lab/runs/{run}").text
        (tmp_path / "hurry").touch()
        eventually((folder / "games.csv").exists)
    rows = list(csv.DictReader(io.StringIO((folder / "games.csv").read_text("utf-8-sig"))))
    assert len({row["seed"] for row in rows}) == len(rows) == 200


@on_one_database
def test_a_run_is_not_cancelled_by_stopping_the_server_but_by_the_operator_for_good(open_server):
    with open_server() as http:
        run = start_as_operator(http, LONG_RUN)
    with open_server() as http:
        eventually(lambda: "The server restarted" in http.get(f"/ui/lab/runs/{run}").text)
        http.post(f"/ui/lab/runs/{run}/cancel", headers={"Authorization": f"Bearer {http.app.state.config.key}"})
    with open_server() as http:
        assert ending(http, run) == "Cancelled"


@on_one_database
def test_a_run_that_cannot_go_on_says_so(open_server):
    with open_server() as http:
        run = start_as_operator(http, LONG_RUN)
        folder = http.app.state.services.runs.find(run).folder
    (folder / "content.json").write_text("{")
    with open_server() as http:
        assert ending(http, run) == "Failed"
        assert "It cannot go on" in http.get(f"/lab/runs/{run}").text


@pytest.mark.parametrize("place", ["postgres"], indirect=True)
def test_of_two_servers_that_share_their_runs_one_plays_and_the_other_takes_over(http, operator, open_server):
    lab = http.app.state.services.runs
    with open_server() as first:
        run = start_as_operator(first, LONG_RUN)
        http.portal.call(lab.tend)
        assert http.get(f"/ui/lab/runs/{run}").json()["going"]
        assert http.post(f"/ui/lab/runs/{run}/cancel", headers=operator).status_code == 409
        assert start(http, operator, RUN).status_code == 409
    http.portal.call(lab.tend)
    assert "The server restarted" in http.get(f"/ui/lab/runs/{run}").text
