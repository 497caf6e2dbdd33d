"""Finding and pruning tables through a running server."""

import random

import pytest

import startable
from startable.server.operator import stored_tables
from tests.absences.tables import DAY, ask
from tests.club.rivals import beat, rating_of
from tests.databases import sql
from tests.players.people import Program, bearer
from tests.serving import Table, closing_code, on_one_database


def operate(http, route, **body):
    return http.post(f"/ui/operator/{route}", json=body, headers=bearer(http.app.state.config.key))


def find(http, order="newest", **search):
    return [each["id"] for each in operate(http, "tables", search=search, order=order).json()["tables"]]


def finished(http, **more):
    table = Table(http, **more)
    table.command(0, "resign").raise_for_status()
    return table


def make_idle(place, table, days):
    sql(place, "UPDATE steps SET made_at = made_at - :seconds WHERE table_id = :id", seconds=days * DAY, id=table.id)


def test_tables_are_found_by_game_name_state_age_size_and_link(http, place):
    over, waiting = finished(http, names=["Émile 100%"]), Table(http, ["human", "open"], "aristeia")
    paused, playing = Table(http, names=["Emil_"]), Table(http)
    paused.command(0, "pause")
    make_idle(place, over, 10)
    ask(Program(http), playing.path, 0).raise_for_status()
    assert find(http) == [playing.id, paused.id, waiting.id, over.id] == find(http, "oldest")[::-1]
    for state, table in (("over", over), ("waiting", waiting), ("paused", paused), ("playing", playing)):
        assert find(http, state=state) == [table.id]
    assert find(http, game="aristeia") == [waiting.id]
    assert find(http, name="éMILE") == find(http, name="%") == find(http, older_than=9 * DAY) == [over.id]
    assert find(http, older_than=11 * DAY) == find(http, name="_", state="over") == []
    assert find(http, asked=True) == find(http, ids=[f"http://club.example/tables/{playing.id}#x"]) == [playing.id]

    for _ in range(10):
        playing.move().raise_for_status()
    largest, second = operate(http, "tables", order="largest").json()["tables"][:2]
    lengths = "length(state) + length(ledger) + length(lines) + length(chance) + length(text) + 150"
    assert [(largest["size"],)] == sql(place, f"SELECT sum({lengths}) FROM steps WHERE table_id = :id", id=playing.id)
    assert find(http, larger_than=second["size"] + 1) == [playing.id]


@pytest.mark.parametrize("order", ["newest", "oldest", "largest"])
def test_pages_hold_each_table_once_even_where_they_tie(http, place, order):
    ids, seen, page = {Table(http, seed=1).id for _ in range(5)}, [], {"next": None}
    sql(place, "UPDATE steps SET made_at = 1234.5678")
    for length in (2, 2, 1):
        page = operate(http, "tables", order=order, limit=2, after=page["next"]).json()
        assert (len(page["tables"]), page["count"]) == (length, None if seen else 5)
        seen += [each["id"] for each in page["tables"]]
    assert (sorted(seen), page["next"]) == (sorted(ids), None)


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_game_that_is_not_over_always_asks_a_seat_or_runs_a_clock(game_id):
    """The summaries tell a finished game by that."""
    state, chooser = startable.load(game_id).new(seed=1), random.Random(1)
    for _ in range(500):
        if state.over:
            break
        if state.to_act:
            state.apply(seat := state.to_act[0], chooser.choice(state.legal(seat)))
        else:
            assert state.deadline is not None
            state.advance(state.deadline)
    assert bool(state.to_act or state.deadline is not None) != state.over


def test_pruning_takes_only_what_was_shown_and_spares_a_table_that_has_changed_since(http, place, monkeypatch):
    monkeypatch.setattr(stored_tables, "_PRUNING_SECONDS", -1)
    monkeypatch.setattr(stored_tables, "_DELETED_AT_ONCE", 1)
    revived, old, older, recent, unfinished = *(finished(http) for _ in range(4)), Table(http)
    for table in (revived, old, older, unfinished):
        make_idle(place, table, 100)
    wanted = {"state": "over", "older_than": 90 * DAY}
    shown = operate(http, "tables", search=wanted).json()
    assert shown["count"] == 3
    revived.command(0, "say", text="Remember this one?").raise_for_status()
    with old.socket() as socket:
        socket.receive_json()
        replies = [operate(http, "prune", search=wanted, as_of=shown["as_of"]).json() for _ in range(2)]
        assert closing_code(socket) == 4404
    assert [(each["count"], each["more"]) for each in replies] == [(1, True), (1, False)]
    assert set(find(http)) == {revived.id, recent.id, unfinished.id}
    assert (http.get(older.path).status_code, unfinished.move().status_code) == (404, 200)
    assert operate(http, "prune", search={"state": "over"}, as_of=shown["as_of"]).status_code == 422


def test_ratings_outlast_pruning_and_unused_contents_and_pictures_do_not(http, place):
    ada, bo = Program(http, "Ada"), Program(http, "Bo")
    beat(ada, bo)
    kept, before = Table(http, game="aristeia"), rating_of(ada)
    sql(place, "INSERT INTO pictures SELECT id, body FROM contents")
    sql(place, "INSERT INTO picture_holders SELECT id, id FROM contents")
    wanted = {"state": "over", "older_than": 0}
    as_of = operate(http, "tables", search=wanted).json()["as_of"]
    assert operate(http, "prune", search=wanted, as_of=as_of).json()["count"] == 1
    assert before is not None
    assert (rating_of(ada), ada.tables()) == (before, [])
    for name in ("contents", "pictures"):
        assert sql(place, f"SELECT id FROM {name}") == sql(place, "SELECT content_id FROM tables")
    assert kept.move().status_code == 200


def test_a_table_that_cannot_be_opened_is_listed_and_can_be_deleted(http, place):
    table = Table(http)
    sql(place, "UPDATE steps SET ledger = :junk", junk=b"junk")
    shown = operate(http, "tables", search={"state": "damaged"}).json()
    assert (
        operate(http, "prune", search={"ids": [table.id]}, as_of=shown["as_of"]).json()["count"] == shown["count"] == 1
    )


@on_one_database
def test_a_server_shrinks_its_file_and_plays_on_unless_too_much_remains(http, place, tmp_path, monkeypatch):
    kept, gone = Table(http), Table(http)
    while gone.look()["step"] < 150:
        gone.command(0, "say" if gone.look()["step"] < 20 else "pace", text="x", pace="fast").raise_for_status()
    size = operate(http, "tables", order="largest").json()["tables"][0]["size"]
    http.delete(gone.path, headers=gone.headers(0)).raise_for_status()
    with monkeypatch.context() as patch:
        patch.setattr(stored_tables, "MAX_KEPT_WHILE_SERVING", 1000)
        assert "stop the server" in operate(http, "shrink").json()["advice"]
    before = (tmp_path / "tables.db").stat().st_size
    after = operate(http, "shrink").json()["after"]
    assert after == (tmp_path / "tables.db").stat().st_size < before - 0.9 * size
    assert kept.move().status_code == http.get("/healthz").status_code == 200


@on_one_database
def test_only_the_key_itself_opens_the_operators_routes(http):
    table, config = Table(http), http.app.state.config
    paths = [f"/ui/operator/{route}" for route in ("tables", "prune", "shrink", f"tables/{table.id}/seats/0")]
    routes = [*(("POST", path) for path in paths), ("POST", "/ui/operator/rows")]
    for method, path in [*routes, ("GET", f"/ui/operator/tables/{table.id}")]:
        for headers in ({}, table.headers(0), Program(http).headers, bearer(config.lab_pass)):
            assert http.request(method, path, json={}, headers=headers).status_code == 401
    assert table.id not in http.get("/operator", headers=bearer(config.key)).text


@on_one_database
def test_names_stay_text_on_the_page(http):
    table, key = Table(http, names=['"><b>Ada</b>']), bearer(http.app.state.config.key)
    rows = http.post("/ui/operator/rows", json={}, headers=key).json()["rows"]
    for markup in (rows, http.get(f"/ui/operator/tables/{table.id}", headers=key).text):
        assert "&lt;b&gt;Ada" in markup
        assert "<b>" not in markup
