"""What is left of a player who has asked to be forgotten, in the database and after a restore."""

import zlib

import pytest
import sqlalchemy as sa

from startable.store import database, schema
from startable.store.backup import back_up
from startable.store.restore import restore
from tests.formats.test_databases import services_at, serving
from tests.players.people import Browser, Program, bearer

NAME, SECRET = "Adalind", "I live at number nine"


def traces(place):
    """The SQL tables that hold her name or her words."""

    def text(value):
        return str(zlib.decompress(value) if isinstance(value, bytes) else value)

    with database.disposing(database.engine_at(str(place))) as engine, engine.connect() as connection:
        stored = {table.name: connection.execute(sa.select(table)).all() for table in schema.metadata.sorted_tables}
    values = ((name, text(value)) for name, rows in stored.items() for row in rows for value in row)
    return {name for name, value in values if NAME in value or SECRET in value}


def command(player, table, name, **more):
    player.post(f"{table}/commands", {"command": name, **more}).raise_for_status()


def chat(ada, bo):
    """A table of Bo's, at which each has said something."""
    table, _ = bo.create()
    ada.claim(table, 1)
    command(ada, table, "say", text=SECRET)
    command(bo, table, "say", text="Good luck")
    return table


def page_of(browser, table):
    """The first frame that a page gets, with its log."""
    url = f"ws://127.0.0.1{table.replace('/api/', '/ui/')}/frames?seat=0"
    with browser.http.websocket_connect(url, headers=browser.headers) as socket:
        socket.send_json({"token": None})
        return socket.receive_text()


def test_the_name_and_the_chat_go_from_every_table_that_had_them(http, place, clock, monkeypatch):
    monkeypatch.setattr("startable.server.players.erasing._STEPS_AT_A_TIME", 2)
    ada, bo, cy = Program(http, NAME), Browser(http, "Bo"), Program(http, "Cy")
    resigned, freed, given_away, vouched = (chat(ada, bo) for _ in range(4))
    command(bo, freed, "free-seat", seat=1)
    cy.claim(freed, 1)
    cy.claim(given_away, 1, code=ada.post(f"{given_away}/handover").json()["code"])
    command(cy, given_away, "say", text="Now it is me")
    cy.post(f"{vouched}/seats/0/request").raise_for_status()
    command(ada, vouched, "let-in", seat=0)
    clock.time += 3600
    cy.claim(vouched, 0)
    http.portal.call(http.app.state.services.stored_tables.refresh)
    assert traces(place) == {"players", "steps", "table_summaries"}
    assert SECRET in page_of(bo, freed)

    ada.post("/ui/me/forget").raise_for_status()
    command(bo, freed, "say", text="On we go")
    assert traces(place) == set()
    for table, kept in ((resigned, "Good luck"), (freed, "On we go"), (given_away, "Now it is me")):
        shown = page_of(bo, table)
        assert (NAME in shown, SECRET in shown, shown.count(kept)) == (False, False, 1)


@pytest.mark.parametrize("into", ["the same database", "a standby"])
def test_a_restore_keeps_a_player_forgotten(place, tmp_path, into):
    early, late, standby = (tmp_path / f"{name}.db" for name in ("early", "late", "standby"))
    with serving(services_at(place)) as http:
        ada, bo = Program(http, NAME), Program(http, "Bo")
        shared, _ = chat(ada, bo), ada.create(["human", "human"])
        back_up(place, early)
        ada.post("/ui/me/forget").raise_for_status()
    assert back_up(place, late).kept_because is None
    if into == "a standby":
        place = str(standby)
        restore(early, place)
        done = restore(late, place)
        assert (done.forgotten_players, done.extended) == (1, 1)
    done = restore(early, place)
    assert (done.withheld, done.ahead, traces(place)) == (1, 1, set())
    with serving(services_at(place)) as http:
        assert [http.get(shared, headers=bearer(each.key)).status_code for each in (ada, bo)] == [401, 200]


def test_a_backup_with_more_changes_does_not_undo_a_later_renewal(place, tmp_path):
    """The disk was lost, an old backup was served, and only then a newer one was found."""
    old, newer = tmp_path / "old.db", tmp_path / "newer.db"
    with serving(services_at(str(tmp_path / "lost.db"))) as http:
        ada = Browser(http)
        stolen = ada.second_device()
        back_up(str(tmp_path / "lost.db"), old)
        ada.link(), ada.link()
        back_up(str(tmp_path / "lost.db"), newer)
    restore(old, place)
    with serving(services_at(place)) as ada.http:
        ada.post("/ui/me/renew").raise_for_status()
    restore(newer, place)
    with serving(services_at(place)) as http:
        assert [http.get("/api/me/tables", headers=bearer(each.key)).status_code for each in (ada, stolen)] == [
            200,
            401,
        ]
