"""A database of every revision opens whole, where it lies and restored into PostgreSQL, and its tables play on."""

import json
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from startable.engine import records
from startable.server.app import create_app
from startable.server.services import Services
from startable.store import database, schema
from startable.store.restore import restore
from startable.store.store import Store
from tests.databases import sql
from tests.formats import files, sittings
from tests.formats.files import WORKED_OUT, losses
from tests.replays.sittings import ending
from tests.serving import FakeClock, Table, eventually

REVISIONS = files.versions("database")
SETS = files.sets("database")


class StoredTable(Table):
    def __init__(self, http, kept):
        self.http, self.id, self.tokens, self.path = http, kept["id"], kept["tokens"], f"/api/tables/{kept['id']}"


def services_at(place):
    return Services(Store(str(place)), clock=FakeClock())


def serving(services):
    return TestClient(create_app(services), base_url="http://127.0.0.1", client=("127.0.0.1", 1))


def rows(place):
    engine = database.connect(str(place))
    with engine.connect() as connection:
        found = {
            table.name: set(connection.execute(sa.select(*(column for column in table.c if column.name != "keeper"))))
            for table in schema.metadata.sorted_tables
        }
    engine.dispose()
    return found


def assert_sequels_and_links_hold(http, tables, links):
    """What no snapshot shows."""
    pages = {name: http.get(f"/tables/{tables[name].id}").text for name in ("played-on", "rematch")}
    assert ["played on from a replay" in page for page in pages.values()] == [True, False]
    assert "李 &lt;b&gt;" in ending(tables["challenge"], 1)
    assert "A bot stood in" in http.get(links["challenge"]).text
    seat, code = links["handover"]
    assert tables["resigned"].post(None, f"seats/{seat}", {"code": code}).status_code == 200


def assert_whole_and_playable(table, kept, timed):
    if timed:  # its timer starts again unasked, in a step of its own
        eventually(lambda: table.look()["step"] > kept["snapshots"][0]["step"])
        assert table.look(table.due())["time_to_move"] == 3600
    assert not losses(sittings.snapshots(table), kept["snapshots"], WORKED_OUT | ({"step"} if timed else set()))
    if kept["undoer"] is not None:
        # A real clock was running when these views were taken.
        assert not losses(sittings.undo(table, kept["undoer"]), kept["undone"], {*WORKED_OUT, "clock"})
        seen = table.look(seat := kept["undoer"])
        assert table.act(seat, seen["legal"][0], seen["prompt"]).json()["step"] > seen["step"]
    record = sittings.record(table)
    history = files.history(json.loads(record))
    del history["steps"][len(kept["history"]["steps"]) :]
    assert not losses(history, kept["history"])
    assert files.states_of(records.read(record))[-1].over


@pytest.mark.parametrize(
    ("stored", "moved"),
    [*(pytest.param(each, False, id=each.name) for each in SETS), pytest.param(SETS[-1], True, id="into-postgres")],
)
def test_every_table_is_as_it_was_and_plays_on(request, tmp_path, stored, moved):
    place = file = files.copy_of(stored, tmp_path)
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE steps SET made_at = 0")  # long ago, whatever this computer's clock says
    kept, before = files.expected(stored), file.read_bytes()
    if moved:
        place = request.getfixturevalue("postgres")
        assert restore(file, place).added == len(kept["tables"])
        assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])
    with serving(services_at(place)) as http:
        tables = {name: StoredTable(http, each) for name, each in kept["tables"].items()}
        for name, table in tables.items():
            assert_whole_and_playable(table, kept["tables"][name], timed=name == "timed")
        if "links" in kept:
            assert_sequels_and_links_hold(http, tables, kept["links"])
        assert "First shift" in http.get(f"/tables/{kept['tables']['ether3d6']['id']}/pack").text
        if kept["upload"]:  # the first revision had no uploads
            table = Table(http, game="void", packs=[kept["upload"]])
            assert "energy.head_start is [0, 4]" in http.get(f"/tables/{table.id}/pack").text


@pytest.mark.parametrize("stored", SETS[:-1], ids=lambda stored: stored.name)
def test_an_older_database_gives_postgres_the_very_rows_that_it_has_when_upgraded_in_place(tmp_path, postgres, stored):
    file = files.copy_of(stored, tmp_path)
    before = file.read_bytes()
    assert restore(file, postgres).added == len(files.expected(stored)["tables"])
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])
    assert rows(postgres) == rows(file)


def test_a_server_on_postgres_hears_of_the_steps_that_a_restore_adds(tmp_path, postgres):
    file = files.database_file(REVISIONS[-1], tmp_path)
    kept = files.expected(files.folder("database", REVISIONS[-1]))["tables"]["void"]
    restore(file, postgres)
    sql(postgres, "DELETE FROM steps WHERE table_id = :id AND step > 4", id=kept["id"])
    with serving(services_at(postgres)) as http, http.websocket_connect(f"/api/tables/{kept['id']}/live") as socket:
        socket.send_json({"token": None})
        assert socket.receive_json()["step"] == 4
        assert restore(file, postgres).extended == 1
        while (pushed := socket.receive_json())["step"] < kept["snapshots"][0]["step"]:
            pass
        assert not losses(pushed, kept["snapshots"][0], WORKED_OUT)


def test_a_campaigns_code_starts_a_table_of_its_own_and_replaces_none(tmp_path):
    code = (files.folder("campaign", 1) / "mass-effect-campaign.txt").read_text()
    with serving(services_at(tmp_path / "tables.db")) as http:
        newer = Table(http, ["human"], "masseffect", options={"code": code})
        start = newer.look(0)
        later = newer.play(0, start["legal"][0])
        again = Table(http, ["human"], "masseffect", options={"code": code})
        assert again.id != newer.id
        assert (again.look(0)["view"], newer.look(0)) == (start["view"], later)
