"""A player's key at table routes, and the list of their tables."""

import asyncio

import sqlalchemy as sa

from startable.store.rows import StoreError
from tests.databases import sql
from tests.players.people import Program, bearer
from tests.serving import closing_code, on_one_database


def test_a_key_acts_for_the_seats_that_it_took_and_their_tokens_work_too(http):
    ada, bo = Program(http, "Ada"), Program(http, "Bo")
    table, tokens = ada.create()
    token = bo.claim(table, 1)
    assert ada.get(table).json() == http.get(table, headers=bearer(tokens[0])).json()
    assert bo.get(table).json() == http.get(table, headers=bearer(token)).json() != ada.get(table).json()
    (listed,) = bo.tables()
    assert (listed["names"], listed["seats"], listed["round"]) == (["Ada", "Bo"], [1], "Round 1")
    due, waiting = (bo, ada) if listed["my_turn"] else (ada, bo)
    assert (due.tables()[0]["my_turn"], waiting.tables()[0]["my_turn"]) == (True, False)
    with due.socket(table) as socket:
        assert socket.receive_json()["prompt"]
        assert due.move(table).json()["step"] == socket.receive_json()["step"]


def test_a_player_with_several_seats_names_one(http):
    ada = Program(http)
    table, tokens = ada.create(["human", "human"])
    assert ada.get(table).status_code == 422
    for seat in (0, 1):
        assert ada.get(table, seat=seat).json() == http.get(table, headers=bearer(tokens[seat])).json()
    assert [ada.get(table, seat=wrong).status_code for wrong in (2, -1, "x", "")] == [403] * 4
    assert http.delete(table, headers=ada.headers).status_code == 200
    assert ada.tables() == []


def test_no_key_or_id_opens_another_players_seat_or_list(http):
    ada, bo, stranger = Program(http), Program(http, "Bo"), Program(http, "Cy")
    table, tokens = ada.create()
    bo.claim(table, 1)
    assert stranger.get(table).json() == http.get(table).json()
    assert stranger.tables() == []
    for other, query in ((bo, {"seat": 0}), (stranger, {"seat": 0}), (stranger, {})):
        for route, body in (("actions", {"action": "x", "prompt": "p"}), ("commands", {"command": "resign"})):
            assert other.post(f"{table}/{route}", body, **query).status_code == 403
        assert [other.post(f"{table}/{route}", **query).status_code for route in ("hint", "handover")] == [403, 403]
    for other in (bo, stranger):
        assert other.get(table, seat=0).status_code == http.delete(table, headers=other.headers).status_code == 403
        with other.socket(table, "?seat=0") as socket:
            assert closing_code(socket) == 4403
    for wrong in (ada.id, f"player.{ada.id}", ada.key[:-1]):
        assert [http.get(path, headers=bearer(wrong)).status_code for path in (table, "/api/me/tables")] == [401, 401]
    assert http.get("/api/me/tables", headers=bearer(tokens[0])).status_code == 401
    assert (
        http.post("/api/tables", json={"game": "void", "seats": ["human"]}, headers=bearer("player.x")).status_code
        == 401
    )


def test_the_list_follows_seats_that_are_freed_handed_over_and_taken_into_a_rematch(http):
    ada, bo, cy = Program(http), Program(http, "Bo"), Program(http, "Cy")
    table, _ = ada.create()
    bo.claim(table, 1)
    with bo.socket(table) as socket:
        socket.receive_json()
        cy.claim(table, 1, code=bo.post(f"{table}/handover").json()["code"])
        assert closing_code(socket) == 4401
    assert (len(bo.tables()), len(cy.tables()), bo.get(table, seat=1).status_code) == (0, 1, 403)
    ada.post(f"{table}/commands", {"command": "free-seat", "seat": 1}).raise_for_status()
    assert cy.tables() == []
    bo.claim(table, 1)
    bo.post(f"{table}/commands", {"command": "resign"}).raise_for_status()
    rematch = ada.post(f"{table}/commands", {"command": "rematch"}).json()["rematch"]
    playing, over = bo.tables()
    assert (playing["id"], playing["over"], playing["result"]) == (rematch, False, None)
    assert (over["over"], over["my_turn"], over["headline"]) == (True, False, "Ada wins.")
    assert (over["result"]["ending"], over["result"]["winners"]) == ("resigned", [0])


def test_the_list_is_paged_with_games_in_play_first(http):
    ada = Program(http)
    tables = [ada.create(["human", "human"])[0] for _ in range(5)]
    for table in (tables[4], tables[1]):
        ada.post(f"{table}/commands", {"command": "resign"}, seat=0).raise_for_status()
    pages = [ada.get("/api/me/tables", limit=2).json()]
    while pages[-1]["next"]:
        pages.append(ada.get("/api/me/tables", limit=2, after=pages[-1]["next"]).json())
    assert [len(page["tables"]) for page in pages] == [2, 2, 1]
    listed = [f"/api/tables/{each['id']}" for page in pages for each in page["tables"]]
    assert listed == [tables[number] for number in (3, 2, 0, 1, 4)]
    assert [len(ada.tables(over=over)) for over in (False, True)] == [3, 2]
    assert [ada.get("/api/me/tables", **bad).status_code for bad in ({"after": "x"}, {"limit": 0})] == [422, 422]


def test_a_move_by_key_runs_the_same_statements_as_a_move_by_an_unbound_token(http):
    ada = Program(http)
    bound, _ = ada.create(["human", "human"])
    plain = http.post("/api/tables", json={"game": "void", "seats": ["human", "human"], "seed": 1}).json()
    seat = ada.tables()[0]["due"][0]
    seen, runs = ada.get(bound, seat=seat).json(), []

    def note(_connection, _cursor, statement, *_):
        runs[-1].append(statement)

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        for table, token in ((bound, ada.key), (f"/api/tables/{plain['id']}", plain["tokens"][seat])):
            runs.append([])
            move = {"action": seen["legal"][0], "prompt": seen["prompt"]}
            http.post(f"{table}/actions?seat={seat}", json=move, headers=bearer(token)).raise_for_status()
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert runs[0] == runs[1]
    assert sum(statement.startswith("INSERT") for statement in runs[0]) == 1


@on_one_database
def test_a_table_that_cannot_be_read_does_not_hide_the_others(http, place):
    ada = Program(http)
    broken, sound = (ada.create()[0].rpartition("/")[2] for _ in range(2))
    sql(place, "UPDATE tables SET game = 'uninstalled' WHERE id = :id", id=broken)
    assert [each["id"] for each in ada.tables()] == [sound]


@on_one_database
def test_one_address_can_make_only_so_many_players(open_server):
    with open_server(client="192.0.2.7") as http:
        assert http.post("/api/players", json={"name": "x" * 41}).status_code == 422
        statuses = [http.post("/api/players", json={}).status_code for _ in range(120)]
    assert (statuses[:99], statuses[-1]) == ([200] * 99, 429)


def test_a_milestone_is_stored_with_its_step_or_neither_is_and_a_move_is_none(http):
    seen = []

    def hook(milestone):
        seen.append((milestone.started, milestone.ended, milestone.changed_players))
        return (lambda connection: connection.execute(sa.text("no such statement"))) if milestone.ended else None

    http.app.state.services.tables.milestones.add(hook)
    ada, bo = Program(http), Program(http, "Bo")
    table, _ = ada.create()
    bo.claim(table, 1)
    (ada if ada.tables()[0]["my_turn"] else bo).move(table).raise_for_status()
    assert ada.post(f"{table}/commands", {"command": "resign"}).status_code == 503
    assert seen == [(False, False, True), (True, False, True), (False, True, False)]
    assert [each["over"] for each in ada.tables(over=False)] == [False]


def test_a_write_that_fails_does_not_take_those_beside_it_along(http):
    store = http.app.state.services.store

    async def together():
        writes = store.write(lambda _: 1 / 0), store.write(lambda connection: connection.scalar(sa.select(7)))
        return await asyncio.gather(*writes, return_exceptions=True)

    failure, result = http.portal.call(together)
    assert (type(failure), result) == (StoreError, 7)
