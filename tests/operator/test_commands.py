"""`startable tables`, on the first release's database and beside a running server."""

import json
import zlib

import pytest

from startable.store import database
from tests.absences.tables import DAY
from tests.databases import sql
from tests.formats import files
from tests.operator.test_tables import finished, make_idle
from tests.serving import Server, Table
from tests.store.test_backup import KEPT, SIX_TABLES, run

__all__ = ["run"]


@pytest.fixture
def released(tmp_path):
    return files.database_file(SIX_TABLES, tmp_path)


def test_listing_and_a_preview_leave_the_releases_file_as_it_is(run, released):
    before = released.read_bytes()
    listed = json.loads(run("tables", "list", "--db", released, "--json")[1])["tables"]
    over = {each["id"]: each["snapshots"][0]["over"] for each in KEPT.values()}
    assert {each["id"]: each["state"] == "over" for each in listed} == over
    status, said = run("tables", "prune", "--db", released, "--older-than", "0", "--state", "any", "--limit", 2)
    assert (status, "and 4 more" in said, "would delete 6 tables" in said) == (0, True, True)
    assert released.read_bytes() == before


def test_pruning_gives_a_files_space_back(run, released):
    database.connect(str(released)).dispose()
    listed, before = json.loads(run("tables", "list", "--db", released, "--json")[1]), released.stat().st_size
    status, said = run("tables", "prune", "--db", released, "--older-than", "0 days", "--state", "any", "--yes")
    assert (status, "Deleted 6 tables" in said, "The file shrank" in said) == (0, True, True)
    assert released.stat().st_size < before - listed["size"]
    assert sql(released, "SELECT count(*) FROM contents") == [(0,)]


def test_beside_a_running_server(run, place, tmp_path, monkeypatch):
    with Server(tmp_path / "tables.db", place=place) as server:
        old, recent, unfinished = finished(server.http), finished(server.http), Table(server.http)
        if database.is_postgres(place):
            make_idle(place, old, 15)
        pruning = "tables", "prune", *(("--older-than", "2w") if database.is_postgres(place) else (old.id,))
        assert "3 tables" in run("tables", "list", "--db", place)[1]
        status, said = run(*pruning, "--db", place)
        assert (status, old.id in said, recent.id in said, "would delete 1 table " in said) == (0, True, False, True)
        assert old.look()["over"]

        status, said = run(*pruning, "--db", place, "--yes")
        if database.is_postgres(place):
            assert (status, "VACUUM FULL" in said) == (0, True)
        else:
            assert (status, "nothing was deleted" in said, "--server" in said) == (2, True, True)
            monkeypatch.setenv("STARTABLE_KEY", "not-the-operators-key")
            assert "not the operator's key" in run(*pruning, "--server", server.url, "--yes")[1]
            monkeypatch.setenv("STARTABLE_KEY", server.key)
            assert "Deleted 1 table " in run(*pruning, "--server", server.url, "--yes")[1]
        assert [server.http.get(each.path).status_code for each in (old, recent)] == [404, 200]
        assert unfinished.move().status_code == 200


def test_by_default_only_finished_games_are_pruned(run, open_server, place):
    with open_server() as http:
        over, unfinished = finished(http), Table(http)
    sql(place, "UPDATE steps SET made_at = made_at - :seconds", seconds=2 * DAY)
    assert "Deleted 0 tables" in run("tables", "prune", "--db", place, "--older-than", "49h", "--yes")[1]
    assert over.id in run("tables", "prune", "--db", place, "--older-than", "47h", "--yes")[1]
    assert sql(place, "SELECT id FROM tables") == [(unfinished.id,)]


def test_a_name_cannot_command_the_terminal(run, released):
    table_id, step, ledger = sql(released, "SELECT table_id, step, ledger FROM steps ORDER BY step DESC LIMIT 1")[0]
    meta = json.loads(zlib.decompress(ledger))
    meta["seats"][0]["name"] = "[red]\x1b[2J\n\u202eÉ"
    changing = "UPDATE steps SET ledger = :ledger WHERE table_id = :id AND step = :step"
    sql(released, changing, ledger=zlib.compress(json.dumps(meta).encode()), id=table_id, step=step)
    assert r"[red]\x1b[2J\n\u202eÉ" in run("tables", "list", "--db", released)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("prune --yes", "Say how long"),
        ("prune --older-than 3m", "such as 12h"),
        ("prune nonsense", "not a table's id"),
        ("list --larger-than 5", "such as 500kB"),
        ("list --state done", "state"),
        ("list --server somewhere", "--server takes an address"),
        ("list --server http://127.0.0.1:1", "STARTABLE_KEY"),
        ("list", "there is no file"),
        ("prune --older-than 1d --yes", "there is no file"),
    ],
)
def test_a_mistake_is_refused_in_a_line_and_makes_no_database(run, tmp_path, monkeypatch, words, message):
    monkeypatch.delenv("STARTABLE_KEY", raising=False)
    status, said = run("tables", *words.split(), "--db", tmp_path / "missing.db")
    assert (status, len(said.splitlines()), message in said) == (2, 1, True), said
    assert list(tmp_path.iterdir()) == []
