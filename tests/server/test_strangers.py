"""Other sites, the password, a proxy's prefix, and the limits that the app itself keeps."""

import json
import re

import pytest
from starlette.websockets import WebSocketDisconnect

from startable.engine.errors import BadInput
from startable.server import limits
from startable.server.config import Config, public_url
from startable.server.limits import RateLimit, address_key
from startable.server.tables import registry, subscribers
from tests.serving import Table, closing_code

WANTED = {"game": "toy", "seats": ["human", "human"]}
PUBLIC = "https://club.example/table/"


def test_another_sites_page_cannot_use_the_server(table, http):
    for origin in ("http://127.0.0.1:9", "null", "http://["):
        assert http.post("/api/tables", json=WANTED, headers={"Origin": origin}).status_code == 403
        with (
            pytest.raises(WebSocketDisconnect),
            http.websocket_connect(f"{table.path}/live", headers={"Origin": origin}),
        ):
            pass
    assert http.get(table.path, headers={"Origin": "http://127.0.0.1"}).status_code == 200


def test_a_name_that_another_site_has_pointed_here_is_refused(table, http):
    rebound = {"Host": "other.example:8642", "Origin": "http://other.example:8642"}
    assert "--url" in http.get(table.path, headers=rebound).json()["detail"]
    with pytest.raises(WebSocketDisconnect), http.websocket_connect(f"{table.path}/live", headers=rebound):
        pass


def test_the_names_that_a_server_answers_to():
    config = Config(PUBLIC)
    ours = ["club.example", "CLUB.example.:443", "localhost:1", "192.168.1.7:8642", "[::1]:80", "attic", "attic.local"]
    others = ["", "club.example.other.example", "xclub.example", "local.example", "[", "1.2.3.4.example"]
    assert [name for name in ours + others if config.answers_to(name)] == ours


def test_a_public_url_is_read_as_a_browser_would_write_it():
    assert public_url(" HTTPS://Club.Example:443/Table ") == "https://club.example/Table/"
    assert public_url("http://club.example:8000") == "http://club.example:8000/"
    for wrong in ("club.example", "ftp://club.example", "https://club.example/?a", "https://me@club.example/../"):
        with pytest.raises(BadInput, match="--url takes"):
            public_url(wrong)


@pytest.mark.parametrize("passed_on", ["/table", ""])
def test_behind_a_proxy_every_link_has_the_public_address(open_server, passed_on):
    with open_server(network_url=PUBLIC) as http:
        http.headers["Origin"] = "https://club.example"
        table_id = http.post(f"{passed_on}/api/tables", json=WANTED).json()["id"]
        page = http.get(f"{passed_on}/tables/{table_id}").text
        assert '<base href="/table/">' in page
        assert not re.search(r'(src|href)="/(?!table/)', page)
        assert http.get(f"{passed_on}/assets/0/table/table.js").status_code == 200
        assert http.get(passed_on or "/").status_code == 200
        with http.websocket_connect(
            f"{passed_on}/ui/tables/{table_id}/frames", headers={"Host": "club.example"}
        ) as live:
            live.send_json({"token": None})
            assert f"{PUBLIC}tables/{table_id}" in live.receive_text()


def test_a_password_guards_new_tables_and_uploads_but_not_joining(open_server):
    with open_server(password="café door") as http:
        tried = [None, "cafe door", " cafe\u0301 door"]
        made = [http.post("/api/tables", json=WANTED | {"password": password}).status_code for password in tried]
        assert made == [401, 401, 200]
        assert http.post("/ui/games/toy/packs", json={"files": []}).status_code == 401
        assert Table(http, ["human", "open"], password="café door").claim(1).status_code == 200


def test_guessing_the_password_is_rationed(open_server):
    with open_server(password="right") as http:
        guesses = [http.post("/api/tables", json=WANTED | {"password": word}) for word in ["wrong"] * 11 + ["right"]]
        assert [reply.status_code for reply in guesses] == [401] * 10 + [429] * 2


def test_new_tables_are_rationed(http):
    http.app.state.limits.new_tables = RateLimit("new tables", burst=2, per_second=0.001)
    assert [http.post("/api/tables", json=WANTED).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(
    ("client", "behind_proxy", "third"),
    [("192.0.2.1", False, 429), ("127.0.0.1", False, 200), ("127.0.0.1", True, 429)],
)
def test_requests_are_rationed_unless_they_surely_come_from_this_computer(open_server, client, behind_proxy, third):
    with open_server(client=client, behind_proxy=behind_proxy) as http:
        http.app.state.limits.requests = RateLimit("requests", burst=2, per_second=0.001)
        assert [http.get("/healthz").status_code for _ in range(3)] == [200, 200, third]


def test_one_household_is_one_visitor():
    assert address_key("2001:db8:0:1::1") == address_key("2001:db8:0:1:ffff::2") != address_key("2001:db8:0:2::1")
    assert address_key("::ffff:192.0.2.1") == address_key("192.0.2.1") != address_key("192.0.2.2")


def test_nesting_has_a_limit_and_brackets_in_text_do_not_count(table):
    def nested(depth):
        return table.http.post("/api/tables", content='{"game": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}").text

    assert ["nests at most 16" in nested(depth) for depth in (16, 17, 8000)] == [False, True, True]
    assert table.command(0, "say", text='\\"' + "[" * 100).status_code == 200


def test_a_server_keeps_only_so_many_tables(open_server):
    with open_server(max_tables=1) as http:
        table = Table(http)
        assert "at most 1 tables" in http.post("/api/tables", json=WANTED).json()["detail"]
        http.delete(table.path, headers=table.headers(0))
        assert http.post("/api/tables", json=WANTED).status_code == 200


def test_busy_bots_get_no_table_of_their_own_but_people_do(http, monkeypatch):
    monkeypatch.setattr("startable.server.tables.create.MAX_RUNNING", 1)
    Table(http, game="toy")
    seats = (["random", "random"], ["human", "random"])
    assert [http.post("/api/tables", json=WANTED | {"seats": each}).status_code for each in seats] == [429, 200]


def test_a_full_table_takes_no_more_steps_but_can_be_ended(table, monkeypatch):
    monkeypatch.setattr("startable.server.tables.table.MAX_STEPS", 1)
    assert [table.command(0, "say", text="hello").status_code for _ in range(2)] == [200, 409]
    assert table.command(0, "resign").json()["over"]


def test_a_full_table_ends_when_one_of_three_resigns_or_its_time_runs_out(http, clock, monkeypatch):
    monkeypatch.setattr("startable.server.tables.table.MAX_STEPS", 0)
    waiting = Table(http, ["human"] * 3)
    assert waiting.command((waiting.due() + 1) % 3, "resign").json()["over"]
    timed = Table(http, game="toy")
    clock.time += 30
    assert timed.finished()["result"]["ending"] == "resigned"


def test_the_table_that_was_idle_longest_makes_room_but_not_a_watched_one(http, clock, monkeypatch):
    monkeypatch.setattr(registry, "MAX_IN_MEMORY", 2)
    watched = Table(http)
    with watched.socket() as socket:
        socket.receive_json()
        clock.time += 1
        idle, _ = Table(http), Table(http)
        assert len(http.app.state.services.tables) == 2
        assert idle.move().status_code == watched.move().status_code == 200
        assert socket.receive_json()["step"] == 1


def test_spectators_cannot_shut_a_player_out(table, monkeypatch):
    monkeypatch.setattr(subscribers, "MAX_SPECTATORS", 1)
    with table.socket() as first:
        first.receive_json()
        with table.socket() as second, table.socket(0) as player:
            assert closing_code(second) == 4429
            assert player.receive_json()["step"] == 0


@pytest.mark.parametrize("limit", ["MAX_SOCKETS", "MAX_SOCKETS_FROM_ONE"])
@pytest.mark.parametrize("origin", [{"client": "192.0.2.1"}, {"behind_proxy": True}], ids=["afar", "proxy"])
def test_sockets_are_counted_while_they_are_open(open_server, monkeypatch, limit, origin):
    monkeypatch.setattr(limits, limit, 1)
    with open_server(**origin) as http:
        table = Table(http)
        for _ in range(2):
            with table.socket(0) as first:
                assert json.loads(first.receive_text())["step"] == 0
                with table.socket(1) as second:
                    assert closing_code(second) == 4429
