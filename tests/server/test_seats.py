"""A seat's token, moving it to another device, and what only the host may do."""

import zlib

from tests.databases import sql
from tests.serving import Table, closing_code


def with_guest(http, game="void"):
    table = Table(http, ["human", "open"], game)
    table.claim(1)
    return table


def code_for(table, seat):
    return table.post(seat, "handover", {}).json()["code"]


def test_tokens_and_codes_are_stored_only_as_hashes(http, place):
    table = with_guest(http)
    secrets = [*table.tokens, code_for(table, 1)]
    ledgers = [zlib.decompress(meta).decode() for (meta,) in sql(place, "SELECT ledger FROM steps ORDER BY step")]
    assert "token_hash" in ledgers[-1]
    assert "code_hash" in ledgers[-1]
    stored = repr([ledgers, sql(place, "SELECT * FROM tables"), sql(place, "SELECT text, lines FROM steps")])
    assert not any(secret in stored for secret in secrets)


def test_a_seat_moves_to_another_device_once_and_the_old_one_is_shut_out(http):
    table = with_guest(http)
    before, old, code = table.look(1), table.headers(1), code_for(table, 1)
    assert table.post(None, "seats/0", {"code": code}).status_code == 403
    assert table.post(None, "seats/1", {"code": table.tokens[1]}).status_code == 403
    with table.socket(1) as socket:
        socket.receive_json()
        table.tokens[1] = table.post(None, "seats/1", {"code": code}).json()["token"]
        assert closing_code(socket) == 4401
    assert http.get(table.path, headers=old).status_code == 401
    assert table.look(1) | {"step": 0, "disclosures": []} == before | {"step": 0}
    assert table.post(None, "seats/1", {"code": code}).status_code == 403


def test_a_code_ends_after_ten_minutes_or_with_the_next_one_or_with_its_seat(http, clock):
    table = with_guest(http)
    first, second = code_for(table, 1), code_for(table, 1)
    assert table.post(None, "seats/1", {"code": first}).status_code == 403
    clock.time += 601
    assert table.post(None, "seats/1", {"code": second}).status_code == 403
    second = code_for(table, 1)
    table.command(0, "free-seat", seat=1)
    assert table.post(None, "seats/1", {"code": second}).status_code == 403


def test_the_host_is_still_the_host_on_another_device(http):
    table = with_guest(http)
    table.tokens[0] = table.post(None, "seats/0", {"code": code_for(table, 0)}).json()["token"]
    assert table.command(0, "free-seat", seat=1).status_code == 200


def test_no_link_that_a_page_shows_holds_a_token(http):
    table = with_guest(http)
    with table.socket(0, page=True) as socket:
        shown = socket.receive_text()
    shown += http.post(f"/ui/tables/{table.id}/handover", headers=table.headers(0)).text
    assert f"/tables/{table.id}#seat=0&amp;code=" in shown
    assert not any(token in shown for token in table.tokens)


def test_without_a_clock_only_the_host_pauses_and_resumes(http):
    table = with_guest(http)
    asked = [(1, "pause"), (0, "pause"), (1, "resume"), (0, "resume")]
    assert [table.command(seat, command).status_code for seat, command in asked] == [403, 200, 403, 200]
    assert with_guest(http, "toy").command(1, "pause").status_code == 200


def test_where_the_maker_takes_no_seat_the_first_to_sit_is_the_host(http):
    table = Table(http, ["open", "open"])
    table.claim(1)
    table.claim(0)
    assert [table.command(seat, "pause").status_code for seat in (0, 1)] == [403, 200]


def test_the_host_deletes_a_table_with_all_that_only_it_used(http, place):
    table, other = with_guest(http), Table(http, game="toy")
    refused = [http.delete(table.path, headers=table.headers(seat)).status_code for seat in (None, 1)]
    assert refused == [401, 403]
    with table.socket(1) as socket:
        socket.receive_json()
        assert http.delete(table.path, headers=table.headers(0)).status_code == 200
        assert closing_code(socket) == 4404
    assert http.get(table.path).status_code == 404
    assert [sql(place, f"SELECT count(*) FROM {name}") for name in ("tables", "steps", "contents")] == [[(1,)]] * 3
    assert other.move().status_code == 200


def test_the_operator_can_delete_a_table_at_which_bots_are_playing(http, place):
    table, twin = Table(http, ["random", "random"], options={"round_limit": 0}), Table(http)
    assert http.delete(table.path, headers={"Authorization": f"Bearer {http.app.state.config.key}"}).status_code == 200
    assert twin.move().status_code == 200
    assert sql(place, "SELECT DISTINCT table_id FROM steps") == [(twin.id,)]


def test_tables_are_unlisted(table, http):
    assert http.get("/api/tables").status_code == 405
    key = {"Authorization": f"Bearer {http.app.state.config.key}"}
    assert not any(table.id in http.get(page, headers=key).text for page in ("/", "/lab", "/metrics"))
    assert not http.get("/ui/my-tables", headers=table.headers(0)).text
    assert http.get(f"/tables/{table.id}").headers["x-robots-tag"] == "noindex"
