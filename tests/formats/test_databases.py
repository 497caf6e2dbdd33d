"""A database of every revision opens whole, where it lies and restored into PostgreSQL, and its tables play on."""

import json

import pytest
from fastapi.testclient import TestClient

from startable.engine import packs, records
from startable.server.app import create_app
from startable.server.hall import Hall
from startable.store.restoring import restore
from startable.store.store import Store
from tests.databases import sql
from tests.formats import files, sittings
from tests.formats.files import WORKED_OUT, losses
from tests.serving import FakeClock, Table

REVISIONS = files.versions("database")


class StoredTable(Table):
    def __init__(self, http, kept):
        self.http, self.id, self.tokens, self.path = http, kept["id"], kept["tokens"], f"/api/tables/{kept['id']}"


def hall_at(place):
    return Hall(Store(str(place)), clock=FakeClock())


def serving(hall):
    return TestClient(create_app(hall), base_url="http://127.0.0.1", client=("127.0.0.1", 1))


def assert_whole_and_playable(table, kept):
    assert not losses(sittings.snapshots(table), kept["snapshots"], WORKED_OUT)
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


@pytest.mark.parametrize("moved", [False, True], ids=["in-place", "into-postgres"])
@pytest.mark.parametrize("revision", REVISIONS)
def test_every_table_is_as_it_was_and_plays_on(request, tmp_path, revision, moved):
    place = file = files.database_file(revision, tmp_path)
    kept, before = files.expected(files.folder("database", revision)), file.read_bytes()
    if moved:
        place = request.getfixturevalue("postgres")
        assert restore(file, place).added == len(kept["tables"])
        assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])
    with serving(hall := hall_at(place)) as http:
        for stored in kept["tables"].values():
            assert_whole_and_playable(StoredTable(http, stored), stored)
        assert "First shift" in http.get(f"/tables/{kept['tables']['ether3d6']['id']}/pack").text
        if kept["upload"]:  # the first revision had no uploads
            source = http.portal.call(hall.shelf._source, "void", kept["upload"])
            assert packs.read_upload(source.files).changes == {"energy": {"head_start": [0, 4]}}


def test_a_server_on_postgres_hears_of_the_steps_that_a_restore_adds(tmp_path, postgres):
    file = files.database_file(REVISIONS[-1], tmp_path)
    kept = files.expected(files.folder("database", REVISIONS[-1]))["tables"]["void"]
    restore(file, postgres)
    sql(postgres, "DELETE FROM steps WHERE table_id = :id AND step > 4", id=kept["id"])
    with serving(hall_at(postgres)) as http, http.websocket_connect(f"/api/tables/{kept['id']}/live") as socket:
        socket.send_json({"token": None})
        assert socket.receive_json()["step"] == 4
        assert restore(file, postgres).extended == 1
        while (pushed := socket.receive_json())["step"] < kept["snapshots"][0]["step"]:
            pass
        assert not losses(pushed, kept["snapshots"][0], WORKED_OUT)


def test_a_campaigns_code_starts_a_table_of_its_own_and_replaces_none(tmp_path):
    code = (files.folder("campaign", 1) / "mass-effect-campaign.txt").read_text()
    with serving(hall_at(tmp_path / "tables.db")) as http:
        newer = Table(http, ["human"], "masseffect", options={"code": code})
        start = newer.look(0)
        later = newer.play(0, start["legal"][0])
        again = Table(http, ["human"], "masseffect", options={"code": code})
        assert again.id != newer.id
        assert (again.look(0)["view"], newer.look(0)) == (start["view"], later)
