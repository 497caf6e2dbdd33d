"""The cookie, signing in and out, renewing the key, and being forgotten."""

import zlib

import pytest
import sqlalchemy as sa
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient

from startable.server.app import create_app
from startable.server.players.directory import LINK_SECONDS
from startable.server.services import Services
from startable.store import database, schema
from startable.store.store import Store
from tests.databases import sql
from tests.players.people import Browser, Program, bearer
from tests.serving import Table, closing_code, on_one_database

on_postgres = pytest.mark.parametrize("place", ["postgres"], indirect=True)


def device_of(browser):
    return browser.get("/account").text.partition('data-sign-out="')[2].partition('"')[0]


def everything_in(place):
    with database.disposing(database.engine_at(place)) as engine, engine.connect() as connection:
        rows = [row for table in schema.metadata.sorted_tables for row in connection.execute(sa.select(table))]
        ledgers = map(zlib.decompress, connection.scalars(sa.select(schema.steps.c.ledger)))
        return repr([rows, *ledgers])


@on_one_database
def test_the_cookie_is_hidden_from_scripts_secure_only_over_https_and_renewed_as_it_is_used(http, clock):
    ada = Browser(http, None)
    attributes = ada.post("/ui/me").headers["set-cookie"].split("; ")[1:]
    assert sorted(attributes) == ["HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=lax"]
    assert "set-cookie" not in ada.get("/ui/me").headers
    clock.time += 3600
    assert "set-cookie" not in http.get("/ui/me", headers={"Cookie": ada.cookie}).headers  # as another site's picture
    renewed = http.get("/ui/me", headers=ada.headers | {"Origin": "https://127.0.0.1"}).headers["set-cookie"]
    assert renewed.startswith(f"{ada.cookie};") and renewed.endswith("; Secure")


@on_one_database
def test_each_database_has_its_own_cookie(http, tmp_path):
    with TestClient(create_app(Services(Store(str(tmp_path / "other.db")))), base_url="http://127.0.0.1") as other:
        ada, bo = Browser(http), Browser(other, "Bo")
        assert ada.cookie.partition("=")[0] != bo.cookie.partition("=")[0]
        assert other.get("/ui/me", headers=ada.headers).json() is None
        both = {"Cookie": f"{ada.cookie}; {bo.cookie}"}
        assert [each.get("/ui/me", headers=both).json()["name"] for each in (http, other)] == ["Ada", "Bo"]


def test_the_cookie_acts_only_for_our_own_pages(http):
    ada = Browser(http)
    table, tokens = ada.create()
    assert tokens == [None, None]
    say, bare = {"command": "say", "text": "Hi"}, {"Cookie": ada.cookie}
    assert http.post(f"{table}/commands", json=say, headers=bare).status_code == 401
    assert http.delete(table, headers=bare).status_code == http.post("/ui/me/forget", headers=bare).status_code == 401
    assert http.post("/ui/me", json={}, headers=bare).status_code == 403
    assert http.get(table, headers=bare).json() == http.get(table).json()
    for origin in ("http://127.0.0.1:8000", "https://other.example", "null"):
        assert http.post(f"{table}/commands", json=say, headers=ada.headers | {"Origin": origin}).status_code == 403
        with pytest.raises(WebSocketDisconnect), ada.socket(table, origin=origin):
            pass
    with ada.socket(table, origin=None) as socket:
        assert closing_code(socket) == 4401
    with ada.socket(table) as socket:
        assert socket.receive_json()["view"] == ada.get(table).json()["view"] != http.get(table).json()["view"]
    assert ada.post(f"{table}/commands", say).status_code == 200


def test_a_link_adds_many_devices_for_a_day_and_the_database_holds_no_secret(http, clock, place):
    ada, bo = Browser(http), Browser(http, "Bo")
    table, _ = ada.create()
    bo.claim(table, 1)
    old, link, code = ada.link(), ada.link(), ada.recovery_code()
    devices = [Browser(http, None) for _ in range(3)]
    assert devices[0].sign_in(old).status_code == 403
    assert [device.sign_in(link).status_code for device in devices[:2]] == [200, 200]
    clock.time += LINK_SECONDS
    assert devices[2].sign_in(link).status_code == 403
    assert devices[2].sign_in(f" {code.upper().replace('-', ' – ')}\n").status_code == 200
    for device in devices:
        assert (device.get(table).json(), device.get(table, seat=1).status_code) == (ada.get(table).json(), 403)
    stored = everything_in(place)
    secrets = [link, code, code.replace("-", ""), *(each.key.partition(".")[2] for each in (ada, *devices))]
    assert not [secret for secret in secrets if secret in stored]
    assert [http.get(table, headers=bearer(each)).status_code for each in (link, code, device_of(ada))] == [401] * 3


@on_one_database
def test_guessing_codes_is_limited(http):
    code, guesser = Browser(http).recovery_code(), Browser(http, None)
    assert [guesser.sign_in(f"guess {number}").status_code for number in range(40)] == [403] * 40
    assert guesser.sign_in(code).status_code == 429


def assert_signing_out_shuts_a_device_out(here, there):
    ada = Browser(here)
    lost = ada.second_device(there)
    link, as_program = lost.link(), bearer(lost.key)
    made = there.post("/api/tables", json={"game": "void", "seats": ["human", "open"]}, headers=as_program).json()
    table, token = f"/api/tables/{made['id']}", made["tokens"][0]
    offer = lost.post(f"{table}/handover").json()["code"]
    assert there.get(table, headers=bearer(token)).status_code == 200
    with (
        lost.socket(table) as by_cookie,
        there.websocket_connect(f"ws://127.0.0.1{table}/live") as by_token,
        ada.socket(table) as own,
    ):
        by_token.send_json({"token": token})
        (step,) = {socket.receive_json()["step"] for socket in (by_cookie, by_token, own)}
        ada.post("/ui/me/sign-out", {"device": device_of(lost)}).raise_for_status()
        for headers in (lost.headers, as_program, bearer(token)):
            assert [there.get(path, headers=headers).status_code for path in (table, "/api/me/tables")] == [401, 401]
        ada.post(f"{table}/commands", {"command": "say", "text": "Alone"}).raise_for_status()
        assert [socket.receive().get("code") for socket in (by_cookie, by_token)] == [4401, 4401]
        assert own.receive_json()["step"] == step + 1
    assert there.post(f"{table}/seats/0", json={"code": offer}).status_code == 403
    assert lost.sign_in(link).status_code == 403
    thief = Browser(there, "Thief")
    thief.post("/ui/me/takeover", {"tables": {made["id"]: [token]}}).raise_for_status()
    assert (thief.tables(), len(ada.tables())) == ([], 1)


def test_a_signed_out_device_keeps_no_seat_token_socket_handover_or_link(http):
    assert_signing_out_shuts_a_device_out(http, http)


@on_postgres
def test_a_sign_out_counts_at_once_at_another_server_even_if_its_notice_is_lost(http, open_server, monkeypatch):
    with open_server() as other:
        monkeypatch.setattr(other.app.state.services.store, "_topics", {})
        assert_signing_out_shuts_a_device_out(http, other)


@on_postgres
def test_a_sign_out_closes_an_idle_socket_at_another_server(http, open_server):
    ada = Browser(http)
    table, _ = ada.create()
    with open_server() as other, (lost := ada.second_device(other)).socket(table) as socket:
        socket.receive_json()
        ada.post("/ui/me/sign-out", {"device": device_of(lost)}).raise_for_status()
        assert closing_code(socket) == 4401


def test_nobody_signs_out_another_players_device(http):
    ada, bo = Browser(http), Browser(http, "Bo")
    bo.post("/ui/me/sign-out", {"device": device_of(ada)})
    assert ada.get("/ui/me").json()["name"] == "Ada"


def test_renewing_the_key_voids_every_earlier_secret(http):
    table = Table(http, ["human", "open"])
    ada = Browser(http).take_over(table)
    other, old_key, old_code, link = ada.second_device(), ada.key, ada.recovery_code(), ada.link()
    code = ada.post("/ui/me/renew").json()["code"]
    assert [http.get(table.path, headers=bearer(old)).status_code for old in (old_key, other.key, table.tokens[0])] == [
        401
    ] * 3
    assert [other.sign_in(each).status_code for each in (old_code, link, code)] == [403, 403, 200]
    assert ada.get(table.path, seat=0).status_code == other.get(table.path, seat=0).status_code == 200


@pytest.mark.parametrize("bring", [True, False])
def test_a_browser_that_is_another_player_is_asked_about_its_tables(http, bring):
    ada, phone = Browser(http), Browser(http, "<b>Phone")
    table, _ = phone.create()
    link, old_key = ada.link(), phone.key
    preview = phone.post("/ui/sign-in/preview", {"code": link}).json()
    assert preview["leaves_something"] and "&lt;b&gt;Phone, with 1 table" in preview["dialog"]
    assert "It will be lost" in preview["dialog"]
    assert phone.get("/ui/me").json()["name"] == "<b>Phone"
    phone.sign_in(link, bring=bring).raise_for_status()
    assert (phone.get("/ui/me").json()["name"], len(ada.tables())) == ("Ada", int(bring))
    assert http.get(table, headers=bearer(old_key)).status_code == 401


def test_a_forgotten_player_leaves_no_name_no_key_and_no_stranded_table(http, place):
    ada, bo, cy = Program(http, "Adalind"), Program(http, "Bo"), Program(http, "Cy")
    alone, _ = ada.create(["human", "human"])
    (duel, tokens), (three, _), (lobby, _) = ada.create(), *(ada.create(["human", "open", "open"]) for _ in range(2))
    for table in (duel, three, lobby):
        bo.claim(table, 1)
    cy.claim(three, 2)
    ada.post(f"{three}/commands", {"command": "pause"}).raise_for_status()
    with ada.socket(duel) as socket:
        socket.receive_json()
        ada.post("/ui/me/forget").raise_for_status()
        assert closing_code(socket) == 4401
    assert [http.get(duel, headers=bearer(each)).status_code for each in (ada.key, tokens[0])] == [401, 401]
    assert (http.get(alone).status_code, http.get(duel).json()["result"]["winners"]) == (404, [1])
    assert "Adalind" not in http.get(f"{duel}/record").text + str(bo.tables())
    assert bo.post(f"{three}/commands", {"command": "resume"}).status_code == 200
    cy.claim(lobby, 0)
    cy.claim(f"/api/tables/{bo.post(f'{duel}/commands', {'command': 'rematch'}).json()['rematch']}", 0)
    for table, column in (("players", "id"), ("devices", "player_id"), ("seatings", "player_id")):
        assert sql(place, f"SELECT 1 FROM {table} WHERE {column} = :id", id=ada.id) == []


@on_one_database
def test_one_device_too_many_signs_out_the_one_that_has_been_idle_longest(http, clock, monkeypatch):
    monkeypatch.setattr("startable.store.players.MAX_DEVICES", 2)
    ada = Browser(http)
    idle = ada.second_device()
    clock.time += 3600
    ada.get("/ui/me")
    newest = ada.second_device()
    assert [each.get("/api/me/tables").status_code for each in (ada, idle, newest)] == [200, 401, 200]
