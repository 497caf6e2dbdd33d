"""The lab's runs in the server."""

import csv
import io
import zipfile

import msgspec
import pytest

from startable.engine import records
from startable.server import runs
from tests.server.test_packs import TOY, upload
from tests.serving import Table, on_one_database

RUN = {"game": "toy", "players": 2, "bots": ["random"], "games": 12}
LONG_RUN = RUN | {"game": "void", "bots": ["search"], "games": 100_000}


@pytest.fixture
def operator(http):
    return {"Authorization": f"Bearer {http.app.state.site.key}"}


def start(http, headers, run):
    return http.post("/ui/lab/runs", json=run, headers=headers)


def test_only_the_key_starts_lists_and_cancels_runs_and_tables_play_on(http, operator, monkeypatch):
    key = http.app.state.site.key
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

    monkeypatch.setattr(runs, "KEPT_RUNS", 1)
    monkeypatch.setattr(runs, "MOST_HOURS", 0)
    folder = http.app.state.hall.runs.find(run).folder
    second = start(http, operator, LONG_RUN).json()["id"]
    assert (http.get(f"/lab/runs/{run}").status_code, folder.exists()) == (404, False)
    http.portal.call(http.app.state.hall.runs.cancel_overdue)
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
def test_a_finished_run_gives_its_report_rows_and_records_and_no_other_file(open_server):
    with open_server() as http:
        lab = http.app.state.hall.runs
        pack = upload(http, {"a.toml": TOY + 'name = "<b>Short"\nrounds = 1'}).json()["name"]
        run = start(http, {"Authorization": f"Bearer {http.app.state.site.key}"}, RUN | {"packs": [pack]}).json()["id"]
        assert lab.find(run).job.wait(200).state == "finished"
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
        folder = lab.find(run).folder
        (folder.parent / "beside.txt").write_text("not a result")
        assert http.get(f"{path}/..%2Fbeside.txt").status_code == 404
    assert not folder.parent.exists()
