"""An error in a game's code, a full disk and a lost database."""

import json
import logging
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

import startable
from startable.engine import internal
from startable.server import logs
from startable.server.tables import scheduler
from startable.store import database
from tests.databases import sql
from tests.serving import Table, eventually
from tests.toy import title as toy_title

GAMES = [game_id for game_id in startable.game_ids() if game_id != "toy"]


def table_of(http, game_id):
    return Table(http, ["human"] * startable.load(game_id).players, game_id, seed=1)


def logged(caplog):
    return [json.loads(logs.Formatter(as_json=True).format(r)) for r in caplog.records if r.levelno >= logging.ERROR]


def failing(*_):
    raise KeyError("planted")


@pytest.mark.parametrize("game_id", GAMES)
def test_an_error_in_the_rules_stops_only_that_move_and_the_log_reproduces_it(http, game_id, monkeypatch, caplog):
    def break_halfway(state, seat, action):
        state.apply(seat, action)
        failing()

    table = table_of(http, game_id)
    seat = table.due()
    before = table.look(seat)
    with table.socket(page=True) as page, table.socket() as program:
        assert program.receive_json()["fault"] is None
        with monkeypatch.context() as patch:
            patch.setattr(internal, "play", break_halfway)
            assert [table.move().status_code for _ in range(2)] == [500, 500]
        assert "a move was not made" in program.receive_json()["fault"]
        while "a move was not made" not in page.receive_text():
            pass
    assert table.look(seat) | {"fault": None} == before
    after = table.move().json()
    assert (after["step"] > 0, after["fault"]) == (True, None)

    (entry,) = logged(caplog)
    assert "KeyError: 'planted'" in entry["error"]
    assert (entry["table"], entry["step"]) == (logs.alias(table.id), 0)
    state = startable.load(entry["game"], players=entry["players"], **entry["options"]).from_json(entry["state"])
    state.apply(entry["seat"], entry["action"])
    assert json.loads(json.dumps(state.view(seat))) == after["view"]


@pytest.mark.parametrize("part", ["set_up", "view"])
def test_an_error_in_the_deal_makes_no_table_and_the_log_has_its_seed(http, place, monkeypatch, caplog, part):
    monkeypatch.setattr(toy_title.BidRules, part, failing)
    assert http.post("/api/tables", json={"game": "toy", "seats": ["human"] * 2, "seed": 7}).status_code == 500
    (entry,) = logged(caplog)
    assert (entry["game"], entry["seed"], "KeyError: 'planted'" in entry["error"]) == ("toy", "7", True)
    assert not sql(place, "SELECT id FROM tables")


def test_a_state_that_cannot_be_shown_to_another_seat_is_not_stored(http, monkeypatch):
    table = Table(http, game="toy")
    prompt, rules = table.look(0)["prompt"], type(internal.rules(startable.load("toy")))
    view = rules.view
    monkeypatch.setattr(
        rules, "view", lambda self, room, seat: failing() if seat == 1 and room.bids[0] else view(self, room, seat)
    )
    assert table.act(0, "bid 1", prompt).status_code == 500
    assert table.look(1)["step"] == 0


def test_a_bot_whose_move_fails_makes_another(http, monkeypatch):
    choose = toy_title.Bid.choose
    monkeypatch.setattr(toy_title.Bid, "choose", lambda *given: choose(*given) if given[2] == "bid 2" else failing())
    table = Table(http, ["random", "random"], "toy")
    assert table.finished()["result"]["ending"] == "rounds"
    steps = http.get(f"{table.path}/record").json()["steps"]
    assert {step["text"] for step in steps[1:] if step["text"].startswith("bid")} == {"bid 2"}


def test_a_bot_whose_every_move_fails_pauses_the_table(http, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(toy_title.Bid, "choose", failing)
        table = Table(http, ["human", "random"], "toy")
        assert eventually(lambda: (seen := table.look())["paused"] and seen)["fault"]
    table.command(0, "resume")
    eventually(lambda: table.look()["fault"] is None)


def test_a_timed_event_that_fails_pauses_the_table_and_it_can_still_be_ended(http, clock, monkeypatch, caplog):
    monkeypatch.setattr(toy_title.TimeIsUp, "run", failing)
    table = Table(http, game="toy")
    clock.time += 30
    assert eventually(lambda: (seen := table.look())["paused"] and seen)["fault"]
    assert [entry["seconds"] for entry in logged(caplog)] == [30]
    assert table.command(0, "resign").json()["over"]


def test_a_scene_that_cannot_be_drawn_is_played_by_plain_buttons(http, monkeypatch, caplog):
    monkeypatch.setattr(type(internal.artist(startable.load("toy"))), "scene", failing)
    with Table(http, game="toy").socket(0, page=True) as page:
        frame = page.receive_json()
    assert "cannot be drawn" in frame["headline"]
    assert 'data-act="bid 3"' in frame["regions"]["panels"]["changed"]["moves"]
    assert len(logged(caplog)) == 1


@contextmanager
def full_disk(http, place):
    """SQLite is held to the pages that it has, and its own error follows. PostgreSQL's is raised by a trigger."""
    if database.is_postgres(place):
        sql(place, "CREATE FUNCTION jam() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
        for name in ("steps", "uploads"):
            sql(place, f"CREATE TRIGGER jam BEFORE INSERT ON {name} EXECUTE FUNCTION jam()")
        yield
        sql(place, "DROP FUNCTION jam CASCADE")
        return

    def limit(pages):
        return lambda connection, *_: connection.execute(f"PRAGMA max_page_count = {pages}")

    engine = http.app.state.services.store._engine  # noqa: SLF001  (the limit is set on each of its connections)
    sa.event.listen(engine, "checkout", limit(1))
    yield
    sa.event.listen(engine, "checkout", limit(10**9))


@pytest.mark.parametrize("game_id", GAMES)
def test_a_full_disk_refuses_moves_and_acknowledges_none(http, place, game_id):
    table, acknowledged = table_of(http, game_id), 0
    with full_disk(http, place):
        while (reply := table.move()).status_code == 200:  # until the last page is full
            acknowledged = reply.json()["step"]
        assert (reply.status_code, "full" in reply.json()["detail"]) == (503, True)
        assert sql(place, "SELECT max(step) FROM steps") == [(acknowledged,)]
        assert table.look()["step"] == acknowledged
    assert table.move().json()["step"] > acknowledged


def test_a_server_that_cannot_store_a_move_is_unhealthy_until_it_can_though_nobody_tries(http, place, monkeypatch):
    monkeypatch.setattr("startable.store.store.TRIAL_SECONDS", 0)
    table = table_of(http, "void")
    with full_disk(http, place):
        while table.move().status_code == 200:
            pass
        assert [http.get("/healthz").status_code for _ in range(2)] == [503, 503]
    assert http.get("/healthz").status_code == 200
    assert not sql(place, "SELECT id FROM uploads")


@pytest.mark.parametrize("place", ["postgres"], indirect=True)
def test_a_lost_database_refuses_moves_and_play_goes_on_when_it_is_back(http, cluster, clock, monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY_SECONDS", 0.05)
    tables, timed = [table_of(http, game_id) for game_id in GAMES], Table(http, game="toy")
    bots = Table(http, ["random", "random"], options={"round_limit": 0}, pace="fast")
    moves = [(table, seat := table.due(), table.look(seat)) for table in tables]
    cluster.stop()
    try:
        clock.time += 100
        refusals = [table.act(seat, seen["legal"][0], seen["prompt"]) for table, seat, seen in moves]
        assert {reply.status_code for reply in (*refusals, http.get("/healthz"))} == {503}
        assert str(cluster.port) not in refusals[0].text
    finally:
        cluster.start()
    for table, seat, seen in moves:
        assert table.act(seat, seen["legal"][0], seen["prompt"]).status_code == 200
    step = bots.look()["step"]
    eventually(lambda: bots.look()["step"] > step + 2)
    eventually(lambda: timed.look()["paused"])
    assert timed.command(0, "resume").json()["deadline"] == 30
